// Feed the micro-kernel from the cache: cut B into blocks, and pack each in the order of its use.
//
// serial/registers walks down B for every tile, which is slow once B has outgrown the cache. Here
// there is a size of piece for each level of memory, and five loops around the micro-kernel:
//
//     size   is chosen so that
//     MR×NR  the sums, a row of B and a value of A just fill the registers
//     KC     MR×KC of A (12 KiB) stays in the level-1 cache; and is long, since C is updated once
//            for every KC terms
//     NC     KC×NC of B (256 KiB) stays in the level-2 cache; and is wide, since A is read once for
//            every NC columns
//     MC     MC×NC of C stays in the level-3 cache; and is tall, since B is packed once for every
//            MC rows
//
// The method is Goto's and the names are those of BLIS, with the parts of A and B exchanged because
// C is row-major. A needs no packing: the micro-kernel already walks along its rows.
#include "matmul.h"
#include "vector.h"

enum { MR = 6, VECTORS = REGISTERS / 8, NR = VECTORS * WIDTH, KC = 512, NC = 128, MC = 256 * MR };

// A panel is NR columns of B, row after row. Zeros stand for the columns beyond B's edge.
static void pack(int64_t depth, int64_t cols, int64_t n, const float *b, float *panels) {
    for (int64_t i = 0; i < depth; i++) {
        for (int64_t left = 0; left < cols; left += NR) {
            float *to = &panels[left * depth + i * NR];
            const int64_t inside = pl_min(NR, cols - left);
            for (int64_t col = 0; col < NR; col++) {
                to[col] = col < inside ? b[i * n + left + col] : 0.0F;
            }
        }
    }
}

// Always computes a whole tile. Beyond A's edge it repeats the last row, into sums that nobody
// reads.
static void micro_kernel(int64_t rows, int64_t depth, int64_t k, const float *a, const float *panel,
                         float tile[MR][NR]) {
    vector sums[MR][VECTORS] = {0};
    for (int64_t i = 0; i < depth; i++) {
        for (int64_t row = 0; row < MR; row++) {
            const float a_value = a[pl_min(row, rows - 1) * k + i];
            for (int64_t v = 0; v < VECTORS; v++) {
                sums[row][v] += a_value * load(&panel[i * NR + v * WIDTH]);
            }
        }
    }
    for (int64_t row = 0; row < MR; row++) {
        for (int64_t v = 0; v < VECTORS; v++) {
            store(&tile[row][v * WIDTH], sums[row][v]);
        }
    }
}

// The first terms replace what C held, and the later ones add to it.
static void update(int64_t rows, int64_t cols, int64_t n, bool first, float tile[MR][NR],
                   float *c) {
    for (int64_t row = 0; row < rows; row++) {
        for (int64_t col = 0; col < cols; col++) {
            c[row * n + col] = tile[row][col] + (first ? 0.0F : c[row * n + col]);
        }
    }
}

// `a`, `b` and `c` point at the block's first row and column.
static void multiply_block(int64_t rows, int64_t cols, int64_t n, int64_t k, const float *a,
                           const float *b, float *c) {
    _Alignas(64) float panels[KC * NC];
    _Alignas(64) float tile[MR][NR];
    for (int64_t i = 0; i < k; i += KC) { // Loop 3: KC terms at a time.
        const int64_t depth = pl_min(KC, k - i);
        pack(depth, cols, n, &b[i * n], panels);
        for (int64_t row = 0; row < rows; row += MR) {     // Loop 2: MR rows of A.
            for (int64_t col = 0; col < cols; col += NR) { // Loop 1: each panel of B.
                micro_kernel(rows - row, depth, k, &a[row * k + i], &panels[col * depth], tile);
                update(pl_min(MR, rows - row), pl_min(NR, cols - col), n, i == 0, tile,
                       &c[row * n + col]);
            }
        }
    }
}

static void matmul(int64_t m, int64_t n, int64_t k, const float *a, const float *b, float *c) {
    for (int64_t row = 0; row < m; row += MC) {     // Loop 5: MC rows of C.
        for (int64_t col = 0; col < n; col += NC) { // Loop 4: NC columns of C.
            multiply_block(pl_min(MC, m - row), pl_min(NC, n - col), n, k, &a[row * k], &b[col],
                           &c[row * n + col]);
        }
    }
}

static void compute(pl_job *job) {
    const matmul_view p = matmul_view_of(job->problem);
    matmul(p.m, p.n, p.k, p.a, p.b, p.c);
}

PL_VARIANT(.lesson = "matmul", .name = "serial/packed", .rung = 5,
           .idea = "five loops feed it packed blocks from the cache", .arrange = matmul_untranspose,
           .compute = compute, .pace = 2e10);
