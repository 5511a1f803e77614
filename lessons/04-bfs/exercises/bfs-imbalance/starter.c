#include <stdint.h>

enum { TRAITS = 8 };

static int likeness(const int *traits, long one, long other) {
    int sum = 0;
    for (int i = 0; i < TRAITS; i++) {
        sum += traits[one * TRAITS + i] * traits[other * TRAITS + i];
    }
    return sum;
}

void neighbour_sums(int n, const int64_t *offsets, const int *targets, const int *traits,
                    int *sums) {
#pragma omp parallel for schedule(dynamic, 256)
    for (int vertex = 0; vertex < n; vertex++) {
        int sum = 0;
        for (int64_t edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
            sum += likeness(traits, vertex, targets[edge]);
        }
        sums[vertex] = sum;
    }
}
