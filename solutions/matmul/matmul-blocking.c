// A block of rows of b serves every row of a before the next is touched.
enum { BLOCK_FLOATS = 4096 }; // 16 KiB, which leaves room in the cache for a and c.

void row_products(int m, int n, int k, const float *a, const float *b, float *c) {
    const long rows_in_block = k < BLOCK_FLOATS ? BLOCK_FLOATS / k : 1;
    for (long first = 0; first < n; first += rows_in_block) {
        const long end = first + rows_in_block < n ? first + rows_in_block : n;
        for (long row = 0; row < m; row++) {
            for (long col = first; col < end; col++) {
                float sum = 0.0F;
#pragma omp simd reduction(+ : sum)
                for (long i = 0; i < k; i++) {
                    sum += a[row * k + i] * b[col * k + i];
                }
                c[row * n + col] = sum;
            }
        }
    }
}
