// one_line.c, with the threads' sums 128 bytes apart.
#include <omp.h>

enum { APART = 32, MOST_THREADS = 64 };

static int at_most(int value, int limit) { return value < limit ? value : limit; }

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    // `volatile` stands for whatever keeps a real program's sum out of a register.
    static volatile float sums[MOST_THREADS * APART];
#pragma omp parallel for num_threads(at_most(omp_get_max_threads(), MOST_THREADS))
    for (long cell = 0; cell < (long)m * n; cell++) {
        const int own = omp_get_thread_num() * APART;
        const long row = cell / n;
        const long col = cell % n;
        sums[own] = 0.0F;
        for (long i = 0; i < k; i++) {
            sums[own] += a[row * k + i] * b[i * n + col];
        }
        c[cell] = sums[own];
    }
}
