// Eight floats, on any processor: where its vectors are narrower, the compiler uses two.
typedef float vector __attribute__((vector_size(32), aligned(4)));
enum { WIDTH = 8 };

#define load(from) (*(const vector *)(from))
#define store(to, value) (*(vector *)(to) = (value))

// Cells `first` up to n of one row.
static void plain_row(long m, long n, long k, const float *a, const float *b, float *c, long row,
                      long first) {
    long col = first;
    for (; col + WIDTH <= n; col += WIDTH) {
        vector sums = {0};
        for (long i = 0; i < k; i++) {
            sums += a[i * m + row] * load(&b[i * n + col]);
        }
        store(&c[row * n + col], sums);
    }
    for (; col < n; col++) {
        float sum = 0.0F;
        for (long i = 0; i < k; i++) {
            sum += a[i * m + row] * b[i * n + col];
        }
        c[row * n + col] = sum;
    }
}

void column_products(int m, int n, int k, const float *a, const float *b, float *c) {
    for (long row = 0; row < m; row++) {
        plain_row(m, n, k, a, b, c, row, 0);
    }
}
