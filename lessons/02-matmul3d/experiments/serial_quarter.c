// openmp/loop-over-k, with a quarter of the cells left to one thread.
static void compute_cell(long n, long k, const float *a, const float *b, float *c, long cell) {
    const long row = cell / n;
    const long col = cell % n;
    float sum = 0.0F;
    for (long i = 0; i < k; i++) {
        sum += a[row * k + i] * b[i * n + col];
    }
    c[cell] = sum;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    const long cells = (long)m * n;
    for (long cell = 0; cell < cells / 4; cell++) {
        compute_cell(n, k, a, b, c, cell);
    }
#pragma omp parallel for
    for (long cell = cells / 4; cell < cells; cell++) {
        compute_cell(n, k, a, b, c, cell);
    }
}
