// The threads run the same code, and only their numbers send them to different elements.
#include <omp.h>

void multiply(int n, const int *x, const int *y, int *out) {
#pragma omp parallel
    {
        const int me = omp_get_thread_num();
        const int threads = omp_get_num_threads();
        for (int i = me; i < n; i += threads) {
            out[i] = x[i] * y[i];
        }
    }
}
