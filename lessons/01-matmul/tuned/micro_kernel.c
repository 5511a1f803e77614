#include "micro_kernel.h"

#include <parlab/sizes.h>

enum { LINE_FLOATS = 16, SHORT_SUM = 64, TALL = 8 };

// Inlined with constant sizes, so that the loops unroll and `sums` becomes registers.
#define SPECIALISED __attribute__((always_inline)) static inline void

// A part of a vector goes to C float by float, so as not to touch the cells beside it. Inlined
// into every tile, it would take most of the time to compile this file.
__attribute__((noinline)) static void update_cells(float *c, vector sums, int64_t first,
                                                   int64_t count, bool add) {
    float cells[WIDTH];
    store(cells, sums);
    for (int64_t i = 0; i < count; i++) {
        c[i] = cells[first + i] + (add ? c[i] : 0.0F);
    }
}

SPECIALISED add_term(const matmul_tiles *t, int64_t rows, int64_t vectors, int64_t shift,
                     const float *a, const float *b, vector sums[TALL][VECTORS]) {
#pragma GCC unroll 8
    for (int64_t row = 0; row < rows; row++) {
#pragma GCC unroll 4
        for (int64_t v = 0; v < vectors; v++) {
            sums[row][v] +=
                a[row * t->a.lane_stride] * load(&b[v * WIDTH - (v + 1 == vectors ? shift : 0)]);
        }
    }
}

// The last of the vectors has `last_cols` columns.
SPECIALISED tile(matmul_tiles *t, int64_t rows, int64_t vectors, int64_t last_cols, const float *a,
                 const float *b, float *c) {
    const int64_t shift = last_cols < WIDTH ? t->shift : 0;
    vector sums[TALL][VECTORS] = {0};
    int64_t left = t->depth;
    // The processor cannot guess what comes next: this tile of C, the rows of A below these, and
    // the next terms of B. So a long sum asks for them, a few lines at a time.
    for (int64_t line = 0; left > SHORT_SUM; left -= LINE_FLOATS, line++) {
#pragma GCC unroll 8
        for (int64_t row = 0; row < rows; row++) {
            __builtin_prefetch(&a[t->a.panel_stride + row * t->a.lane_stride], 0, 2);
            __builtin_prefetch(&c[row * t->c_stride + line % vectors * WIDTH], 1, 2);
        }
        for (int64_t i = 0; i < t->next_lines; i++, t->next_b += LINE_FLOATS) {
            __builtin_prefetch(t->next_b, 0, 2);
        }
#pragma GCC unroll 4
        for (int64_t i = 0; i < LINE_FLOATS; i++, a += t->a.step, b += t->b.step) {
            add_term(t, rows, vectors, shift, a, b, sums);
        }
    }
    for (; left > 0; left--, a += t->a.step, b += t->b.step) {
        add_term(t, rows, vectors, shift, a, b, sums);
    }
#pragma GCC unroll 8
    for (int64_t row = 0; row < rows; row++, c += t->c_stride) {
#pragma GCC unroll 4
        for (int64_t v = 0; v < vectors; v++) {
            if (v + 1 == vectors && last_cols < WIDTH) {
                update_cells(&c[v * WIDTH], sums[row][v], shift, last_cols, t->add);
            } else {
                store(&c[v * WIDTH], t->add ? load(&c[v * WIDTH]) + sums[row][v] : sums[row][v]);
            }
        }
    }
}

// Loop 1: one panel of A meets every panel of B.
SPECIALISED row_of_tiles(matmul_tiles *t, int64_t rows, const float *a, float *c) {
    const float *b = t->b.first;
    int64_t left = t->cols;
    for (; rows <= MR && left >= NR; left -= NR, b += t->b.panel_stride, c += NR) {
        tile(t, rows, VECTORS, WIDTH, a, b, c);
    }
#pragma GCC unroll 4
    for (int64_t vectors = 1; vectors <= VECTORS; vectors++) {
        if (vectors == pl_ceil_div(left, WIDTH) && (rows <= MR || vectors <= VECTORS / 2)) {
            tile(t, rows, vectors, left - (vectors - 1) * WIDTH, a, b, c);
        }
    }
}

// Loop 2.
void matmul_multiply_tiles(const matmul_tiles *tiles) {
    matmul_tiles t = *tiles;
    const float *a = t.a.first;
    int64_t row = 0;
    // A narrow tile has too few sums to keep the multipliers busy, and registers to spare for more
    // rows. A packed A has no more to give.
    if (t.cols <= NR / 2 && t.a.step == 1) {
        t.a.panel_stride = TALL * t.a.lane_stride;
        for (; row + TALL <= t.rows; row += TALL, a += t.a.panel_stride) {
            row_of_tiles(&t, TALL, a, &t.c[row * t.c_stride]);
        }
        t.a = tiles->a;
    }
    for (; row < t.rows; row += MR, a += t.a.panel_stride) {
        float *c = &t.c[row * t.c_stride];
        switch (t.rows - row) {
        case 1:
            row_of_tiles(&t, 1, a, c);
            break;
        case 2:
            row_of_tiles(&t, 2, a, c);
            break;
        case 3:
            row_of_tiles(&t, 3, a, c);
            break;
        case 4:
            row_of_tiles(&t, 4, a, c);
            break;
        case 5:
            row_of_tiles(&t, 5, a, c);
            break;
        default:
            row_of_tiles(&t, MR, a, c);
        }
    }
}
