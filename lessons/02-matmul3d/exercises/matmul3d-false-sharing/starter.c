#include <omp.h>
#include <stdlib.h>

void agreements(int n, const int *x, const int *y, int *result) {
    const int threads = omp_get_max_threads();
    int *counts = calloc(2 * threads, sizeof *counts);
#pragma omp parallel
    {
        int *own = &counts[2 * omp_get_thread_num()];
#pragma omp for
        for (int i = 0; i < n; i++) {
            own[x[i] * y[i] < 0]++;
        }
    }
    result[0] = result[1] = 0;
    for (int thread = 0; thread < threads; thread++) {
        result[0] += counts[2 * thread];
        result[1] += counts[2 * thread + 1];
    }
    free(counts);
}
