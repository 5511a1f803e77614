// Block for the registers: keep a tile of C in vector registers while all its terms are added.
//
// serial/blocked loads and stores a vector of C for every multiply-add. This micro-kernel does MR×2
// of them for MR + 2 loads, and stores nothing until the end. It reads A and B where they lie, so
// it is fast only while they fit in the cache.
#include "matmul.h"
#include "vector.h"

// A multiply-add takes about 4 cycles, and two can start in each. So at least 8 sums must be
// independent, and 6×2 is the most that 16 registers hold beside two of B and one of A.
enum { MR = 6, NR = 2 * WIDTH };

// `a`, `b` and `c` point at the tile's first row and column.
static void whole_tile(int64_t n, int64_t k, const float *a, const float *b, float *c) {
    vector left[MR] = {0};
    vector right[MR] = {0};
    for (int64_t i = 0; i < k; i++) {
        const vector b_left = load(&b[i * n]);
        const vector b_right = load(&b[i * n + WIDTH]);
        for (int64_t row = 0; row < MR; row++) {
            const float a_value = a[row * k + i];
            left[row] += a_value * b_left;
            right[row] += a_value * b_right;
        }
    }
    for (int64_t row = 0; row < MR; row++) {
        store(&c[row * n], left[row]);
        store(&c[row * n + WIDTH], right[row]);
    }
}

// The loops of serial/loop-order, for a tile that the edge of C cuts off.
static void edge_tile(int64_t rows, int64_t cols, int64_t n, int64_t k, const float *a,
                      const float *b, float *c) {
    for (int64_t row = 0; row < rows; row++) {
        float sums[NR] = {0};
        for (int64_t i = 0; i < k; i++) {
            for (int64_t col = 0; col < cols; col++) {
                sums[col] += a[row * k + i] * b[i * n + col];
            }
        }
        for (int64_t col = 0; col < cols; col++) {
            c[row * n + col] = sums[col];
        }
    }
}

static void matmul(int64_t m, int64_t n, int64_t k, const float *a, const float *b, float *c) {
    for (int64_t row = 0; row < m; row += MR) {
        for (int64_t col = 0; col < n; col += NR) {
            const int64_t rows = pl_min(MR, m - row);
            const int64_t cols = pl_min(NR, n - col);
            if (rows == MR && cols == NR) {
                whole_tile(n, k, &a[row * k], &b[col], &c[row * n + col]);
            } else {
                edge_tile(rows, cols, n, k, &a[row * k], &b[col], &c[row * n + col]);
            }
        }
    }
}

static void compute(pl_job *job) {
    const matmul_view p = matmul_view_of(job->problem);
    matmul(p.m, p.n, p.k, p.a, p.b, p.c);
}

PL_VARIANT(.lesson = "matmul", .name = "serial/registers", .rung = 4,
           .idea = "a tile of C stays in vector registers", .arrange = matmul_untranspose,
           .compute = compute, .pace = 1e10);
