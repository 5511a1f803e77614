void row_products(int m, int n, int k, const float *a, const float *b, float *c) {
    for (long row = 0; row < m; row++) {
        for (long col = 0; col < n; col++) {
            float sum = 0.0F;
#pragma omp simd reduction(+ : sum)
            for (long i = 0; i < k; i++) {
                sum += a[row * k + i] * b[col * k + i];
            }
            c[row * n + col] = sum;
        }
    }
}
