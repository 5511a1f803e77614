#include <stdint.h>

void edge_sums(int n, const int64_t *offsets, const int *targets, const int *sources,
               const int *value, int *sums) {
    (void)sources;
    for (int vertex = 0; vertex < n; vertex++) {
        int sum = 0;
        for (int64_t edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
            sum += value[targets[edge]];
        }
        sums[vertex] = sum;
    }
}
