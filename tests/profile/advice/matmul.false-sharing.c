#define CURED 0
#include <omp.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    static volatile float sums[64 * 32];
#pragma omp parallel for
    for (int row = 0; row < m; row++) {
        const int own = omp_get_thread_num() * (CURED ? 32 : 1);
        for (int col = 0; col < n; col++) {
            sums[own] = 0.0F;
            for (int i = 0; i < k; i++) {
                sums[own] += a[row * k + i] * b[i * n + col]; // Here.
            }
            c[row * n + col] = sums[own];
        }
    }
}
