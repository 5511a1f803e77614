void compact(int n, const int *mask, int *list, int *count) {
    int size = 0;
    for (int vertex = 0; vertex < n; vertex++) {
        if (mask[vertex]) {
            list[size++] = vertex;
        }
    }
    *count = size;
}
