#define CURED 0

static void multiply_row(int n, int k, const float *a_row, const float *b, float *c_row) {
    for (int col = 0; col < n; col++) {
        c_row[col] = 0.0F;
    }
    for (int i = 0; i < k; i++) {
        for (int col = 0; col < n; col++) {
            c_row[col] += a_row[i] * b[i * n + col];
        }
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    const int chunk = CURED ? 1 : m - m / 4;
#pragma omp parallel for schedule(static, chunk) // Here.
    for (long row = 0; row < m; row++) {
        multiply_row(n, k, a + row * k, b, c + row * n);
    }
}
