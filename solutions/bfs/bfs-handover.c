// Each thread releases its part as it counts itself, and the last acquires them all.
#include <omp.h>
#include <stdlib.h>

void frontier_edges(int n, const int *mask, const int *degree, int *total) {
    int *parts = malloc(omp_get_max_threads() * sizeof *parts);
    int finished = 0;
#pragma omp parallel
    {
        int own = 0;
#pragma omp for nowait
        for (int vertex = 0; vertex < n; vertex++) {
            own += mask[vertex] * degree[vertex];
        }
        parts[omp_get_thread_num()] = own;
        int place = 0;
#pragma omp atomic capture acq_rel
        place = ++finished;
        if (place == omp_get_num_threads()) {
            *total = 0;
            for (int thread = 0; thread < place; thread++) {
                *total += parts[thread];
            }
        }
    }
    free(parts);
}
