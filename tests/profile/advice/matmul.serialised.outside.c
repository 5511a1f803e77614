#define CURED 0

static void multiply_row(int n, int k, const float *a_row, const float *b, float *c_row) {
    for (int col = 0; col < n; col++) {
        c_row[col] = 0.0F;
    }
    for (int i = 0; i < k; i++) {
        for (int col = 0; col < n; col++) {
            c_row[col] += a_row[i] * b[i * n + col]; // Here.
        }
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    const long shared_out = CURED ? m : m / 2;
#pragma omp parallel for
    for (long row = 0; row < shared_out; row++) {
        multiply_row(n, k, a + row * k, b, c + row * n);
    }
    for (long row = shared_out; row < m; row++) {
        multiply_row(n, k, a + row * k, b, c + row * n);
    }
}
