// Threads share out slices of k, each into a private C. Within a slice, a tile of sums stays in
// registers.
#if defined(__AVX512F__)
enum { WIDTH = 16, REGISTERS = 32 };
#elif defined(__AVX__)
enum { WIDTH = 8, REGISTERS = 16 };
#elif defined(__aarch64__)
enum { WIDTH = 4, REGISTERS = 32 };
#else
enum { WIDTH = 4, REGISTERS = 16 };
#endif

// Without `aligned(4)`, a vector's address would have to be a multiple of its size.
typedef float vector __attribute__((vector_size(WIDTH * sizeof(float)), aligned(4)));

static inline vector load(const float *from) { return *(const vector *)from; }
static inline void store(float *to, vector value) { *(vector *)to = value; }

enum { MR = 8, SLICE = 256 };

static void add_tile(long n, long k, long terms, const float *a, const float *b, float *c) {
    vector sums[MR] = {0};
    for (long i = 0; i < terms; i++) {
        const vector b_values = load(&b[i * n]);
        for (long row = 0; row < MR; row++) {
            sums[row] += a[row * k + i] * b_values;
        }
    }
    for (long row = 0; row < MR; row++) {
        store(&c[row * n], load(&c[row * n]) + sums[row]);
    }
}

static void add_slice(long m, long n, long k, long terms, const float *a, const float *b,
                      float *c) {
    const long tiled_rows = m - m % MR;
    const long tiled_cols = n - n % WIDTH;
    for (long row = 0; row < tiled_rows; row += MR) {
        for (long col = 0; col < tiled_cols; col += WIDTH) {
            add_tile(n, k, terms, &a[row * k], &b[col], &c[row * n + col]);
        }
    }
    for (long row = 0; row < m; row++) {
        for (long col = row < tiled_rows ? tiled_cols : 0; col < n; col++) {
            float sum = 0.0F;
            for (long i = 0; i < terms; i++) {
                sum += a[row * k + i] * b[i * n + col];
            }
            c[row * n + col] += sum;
        }
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    // The private copies live on the threads' stacks, so a large C is done a band of rows at a
    // time.
    const long band = n < 4096 ? 32 : 1;
    for (long top = 0; top < m; top += band) {
        const long rows = m - top < band ? m - top : band;
        float *cells = &c[top * n];
        for (long cell = 0; cell < rows * n; cell++) {
            cells[cell] = 0.0F;
        }
#pragma omp parallel for reduction(+ : cells[:rows * n])
        for (long first = 0; first < k; first += SLICE) {
            add_slice(rows, n, k, k - first < SLICE ? k - first : SLICE, &a[top * k + first],
                      &b[first * n], cells);
        }
    }
}
