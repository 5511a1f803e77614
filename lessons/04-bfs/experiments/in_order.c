// openmp/frontier with no shared tail. A prefix sum lists each level's vertices, in rising order.
#include <stdint.h>
#include <stdlib.h>

enum { BLOCKS = 64 };

// Lists the vertices on one level, and returns how many there are.
static int list_level(long n, const int *level, int depth, int *frontier) {
    int starts[BLOCKS + 1] = {0};
#pragma omp parallel
    {
#pragma omp for
        for (long block = 0; block < BLOCKS; block++) {
            int count = 0;
            for (long vertex = n * block / BLOCKS; vertex < n * (block + 1) / BLOCKS; vertex++) {
                count += level[vertex] == depth;
            }
            starts[block + 1] = count;
        }
#pragma omp single
        for (int block = 0; block < BLOCKS; block++) {
            starts[block + 1] += starts[block];
        }
#pragma omp for
        for (long block = 0; block < BLOCKS; block++) {
            int place = starts[block];
            for (long vertex = n * block / BLOCKS; place < starts[block + 1]; vertex++) {
                if (level[vertex] == depth) {
                    frontier[place++] = (int)vertex;
                }
            }
        }
    }
    return starts[BLOCKS];
}

static int claim(uint8_t *flag) {
    uint8_t before = 0;
#pragma omp atomic read
    before = *flag;
    if (!before) {
#pragma omp atomic capture
        {
            before = *flag;
            *flag = 1;
        }
    }
    return !before;
}

void bfs(int n, const int64_t *offsets, const int *targets, int source, int *level, int *parent) {
    int *frontier = calloc(n, sizeof *frontier);
    uint8_t *visited = calloc(n, 1);
    frontier[0] = source;
    visited[source] = 1;
    for (int depth = 0, size = 1; size > 0; size = list_level(n, level, ++depth, frontier)) {
#pragma omp parallel for schedule(dynamic, 64)
        for (int i = 0; i < size; i++) {
            for (int64_t edge = offsets[frontier[i]]; edge < offsets[frontier[i] + 1]; edge++) {
                if (claim(&visited[targets[edge]])) {
                    level[targets[edge]] = depth + 1;
                    parent[targets[edge]] = frontier[i];
                }
            }
        }
    }
    free(visited);
    free(frontier);
}
