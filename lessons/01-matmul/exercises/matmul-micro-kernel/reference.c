// The values are odd quarters, so every sum is exact in any order.
void column_products(int m, int n, int k, const float *a, const float *b, float *c) {
    for (long cell = 0; cell < (long)m * n; cell++) {
        c[cell] = 0.0F;
        for (long i = 0; i < k; i++) {
            c[cell] += a[i * m + cell / n] * b[i * n + cell % n];
        }
    }
}
