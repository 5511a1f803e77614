// A hub is too large to be one piece of work, so the whole team shares its list.
#include <stdint.h>
#include <stdlib.h>

enum { HUB = 1024 };

enum { TRAITS = 8 };

static int likeness(const int *traits, long one, long other) {
    int sum = 0;
    for (int i = 0; i < TRAITS; i++) {
        sum += traits[one * TRAITS + i] * traits[other * TRAITS + i];
    }
    return sum;
}

static void share_hub(const int64_t *offsets, const int *targets, const int *traits, int *sums,
                      int vertex) {
    int sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int64_t edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        sum += likeness(traits, vertex, targets[edge]);
    }
    sums[vertex] = sum;
}

void neighbour_sums(int n, const int64_t *offsets, const int *targets, const int *traits,
                    int *sums) {
    int *hubs = malloc((offsets[n] / HUB + 1) * sizeof *hubs);
    int hub_count = 0;
#pragma omp parallel for schedule(dynamic, 256)
    for (int vertex = 0; vertex < n; vertex++) {
        if (offsets[vertex + 1] - offsets[vertex] > HUB) {
#pragma omp critical
            hubs[hub_count++] = vertex;
            continue;
        }
        int sum = 0;
        for (int64_t edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
            sum += likeness(traits, vertex, targets[edge]);
        }
        sums[vertex] = sum;
    }
    for (int i = 0; i < hub_count; i++) {
        share_hub(offsets, targets, traits, sums, hubs[i]);
    }
    free(hubs);
}
