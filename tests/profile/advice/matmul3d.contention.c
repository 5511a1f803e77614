#define CURED 0

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    for (int row = 0; row < m; row++) {
        for (int col = 0; col < n; col++) {
            float sum = 0.0F;
#if CURED
#pragma omp parallel for reduction(+ : sum)
#else
#pragma omp parallel for
#endif
            for (int i = 0; i < k; i++) {
#if !CURED
#pragma omp atomic
#endif
                sum += a[row * k + i] * b[i * n + col]; // Here.
            }
            c[row * n + col] = sum;
        }
    }
}
