// Count each block, turn the counts into starting places, and let each block write from its own.
enum { BLOCKS = 64 };

void compact(int n, const int *mask, int *list, int *count) {
    int starts[BLOCKS + 1] = {0};
#pragma omp parallel for
    for (long block = 0; block < BLOCKS; block++) {
        int size = 0;
        for (long vertex = n * block / BLOCKS; vertex < n * (block + 1) / BLOCKS; vertex++) {
            size += mask[vertex];
        }
        starts[block + 1] = size;
    }
    for (int block = 0; block < BLOCKS; block++) {
        starts[block + 1] += starts[block];
    }
#pragma omp parallel for
    for (long block = 0; block < BLOCKS; block++) {
        int place = starts[block];
        for (long vertex = n * block / BLOCKS; vertex < n * (block + 1) / BLOCKS; vertex++) {
            if (mask[vertex]) {
                list[place++] = (int)vertex;
            }
        }
    }
    *count = starts[BLOCKS];
}
