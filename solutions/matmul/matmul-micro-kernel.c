// A tile of 4 rows by 2 vectors does 8 multiply-adds for 6 loads.
// Eight floats, on any processor: where its vectors are narrower, the compiler uses two.
typedef float vector __attribute__((vector_size(32), aligned(4)));
enum { WIDTH = 8 };

#define load(from) (*(const vector *)(from))
#define store(to, value) (*(vector *)(to) = (value))

enum { MR = 4, NR = 2 * WIDTH };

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

static void tile(long m, long n, long k, const float *a, const float *b, float *c, long top,
                 long col) {
    vector left[MR] = {0};
    vector right[MR] = {0};
    for (long i = 0; i < k; i++) {
        const vector b_left = load(&b[i * n + col]);
        const vector b_right = load(&b[i * n + col + WIDTH]);
        for (long row = 0; row < MR; row++) {
            const float a_value = a[i * m + top + row];
            left[row] += a_value * b_left;
            right[row] += a_value * b_right;
        }
    }
    for (long row = 0; row < MR; row++) {
        store(&c[(top + row) * n + col], left[row]);
        store(&c[(top + row) * n + col + WIDTH], right[row]);
    }
}

void column_products(int m, int n, int k, const float *a, const float *b, float *c) {
    const long tiled_rows = m - m % MR;
    const long tiled_cols = n - n % NR;
    for (long top = 0; top < tiled_rows; top += MR) {
        for (long col = 0; col < tiled_cols; col += NR) {
            tile(m, n, k, a, b, c, top, col);
        }
    }
    for (long row = 0; row < m; row++) {
        plain_row(m, n, k, a, b, c, row, row < tiled_rows ? tiled_cols : 0);
    }
}
