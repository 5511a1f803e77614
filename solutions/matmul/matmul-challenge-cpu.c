// The five loops of serial/packed. Blocks of C are independent, so the threads share them out, and
// each packs on its own stack.
#include <stdbool.h>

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

enum { MR = 6, VECTORS = REGISTERS / 8, NR = VECTORS * WIDTH, KC = 512, NC = 128, MC = 64 * MR };

static long least(long x, long y) { return x < y ? x : y; }

// A panel is NR columns of B, row after row. Zeros stand for the columns beyond B's edge.
static void pack(long depth, long cols, long n, const float *b, float *panels) {
    for (long i = 0; i < depth; i++) {
        for (long left = 0; left < cols; left += NR) {
            float *to = &panels[left * depth + i * NR];
            const long inside = least(NR, cols - left);
            for (long col = 0; col < NR; col++) {
                to[col] = col < inside ? b[i * n + left + col] : 0.0F;
            }
        }
    }
}

// Always computes a whole tile. Beyond A's edge it repeats the last row, into sums that nobody
// reads.
static void micro_kernel(long rows, long depth, long k, const float *a, const float *panel,
                         float tile[MR][NR]) {
    vector sums[MR][VECTORS] = {0};
    for (long i = 0; i < depth; i++) {
        for (long row = 0; row < MR; row++) {
            const float a_value = a[least(row, rows - 1) * k + i];
            for (long v = 0; v < VECTORS; v++) {
                sums[row][v] += a_value * load(&panel[i * NR + v * WIDTH]);
            }
        }
    }
    for (long row = 0; row < MR; row++) {
        for (long v = 0; v < VECTORS; v++) {
            store(&tile[row][v * WIDTH], sums[row][v]);
        }
    }
}

// The first terms replace what C held, and the later ones add to it.
static void update(long rows, long cols, long n, bool first, float tile[MR][NR], float *c) {
    for (long row = 0; row < rows; row++) {
        for (long col = 0; col < cols; col++) {
            c[row * n + col] = tile[row][col] + (first ? 0.0F : c[row * n + col]);
        }
    }
}

// `a`, `b` and `c` point at the block's first row and column.
static void multiply_block(long rows, long cols, long n, long k, const float *a, const float *b,
                           float *c) {
    _Alignas(64) float panels[KC * NC];
    _Alignas(64) float tile[MR][NR];
    for (long i = 0; i < k; i += KC) {
        const long depth = least(KC, k - i);
        pack(depth, cols, n, &b[i * n], panels);
        for (long row = 0; row < rows; row += MR) {
            for (long col = 0; col < cols; col += NR) {
                micro_kernel(rows - row, depth, k, &a[row * k + i], &panels[col * depth], tile);
                update(least(MR, rows - row), least(NR, cols - col), n, i == 0, tile,
                       &c[row * n + col]);
            }
        }
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
#pragma omp parallel for collapse(2) schedule(dynamic)
    for (long row = 0; row < m; row += MC) {
        for (long col = 0; col < n; col += NC) {
            multiply_block(least(MC, m - row), least(NC, n - col), n, k, &a[row * k], &b[col],
                           &c[row * n + col]);
        }
    }
}
