#include "dots.h"

#include "../vector.h"

#include <string.h>

enum {
    TOGETHER = 8,   // dot products at a time: independent sums, and streams from memory
    STRETCH = 4096, // terms after which the vectors are added up, so that rounding stays small
};

typedef float quad __attribute__((vector_size(4 * sizeof(float))));

static inline float total(vector sums) {
    quad parts[WIDTH / 4];
    memcpy(parts, &sums, sizeof parts);
    for (int64_t i = 1; i < WIDTH / 4; i++) {
        parts[0] += parts[i];
    }
    return (parts[0][0] + parts[0][2]) + (parts[0][1] + parts[0][3]);
}

// Multiplies `one` by `count` others that are `stride` apart, and adds each product to its `out`.
__attribute__((always_inline)) static inline void dots(int64_t count, int64_t terms,
                                                       const float *one, const float *others,
                                                       int64_t stride, float *out) {
    vector sums[TOGETHER] = {0};
    int64_t i = 0;
    for (; i + WIDTH <= terms; i += WIDTH) {
#pragma GCC unroll 8
        for (int64_t j = 0; j < count; j++) {
            sums[j] += load(&one[i]) * load(&others[j * stride + i]);
        }
    }
#pragma GCC unroll 8
    for (int64_t j = 0; j < count; j++) {
        out[j] += total(sums[j]);
    }
    for (; i < terms; i++) {
#pragma GCC unroll 8
        for (int64_t j = 0; j < count; j++) {
            out[j] += one[i] * others[j * stride + i];
        }
    }
}

static void whole_dots(int64_t count, int64_t k, const float *one, const float *others,
                       int64_t stride, float *out) {
    float sums[TOGETHER] = {0};
    for (int64_t i = 0; i < k; i += STRETCH) {
        if (count == TOGETHER) {
            dots(TOGETHER, pl_min(STRETCH, k - i), &one[i], &others[i], stride, sums);
        }
        for (int64_t j = 0; count < TOGETHER && j < count; j++) {
            dots(1, pl_min(STRETCH, k - i), &one[i], &others[j * stride + i], stride, &sums[j]);
        }
    }
    for (int64_t j = 0; j < count; j++) {
        out[j] = sums[j];
    }
}

void matmul_multiply_by_dots(const matmul_view *p, int64_t c_stride) {
    if (c_stride == 1) {
        for (int64_t row = 0; row < p->m; row += TOGETHER) {
            whole_dots(pl_min(TOGETHER, p->m - row), p->k, p->b, &p->a[row * p->a_row_stride],
                       p->a_row_stride, &p->c[row]);
        }
        return;
    }
    for (int64_t col = 0; col < p->n; col += TOGETHER) {
        for (int64_t row = 0; row < p->m; row++) {
            whole_dots(pl_min(TOGETHER, p->n - col), p->k, &p->a[row * p->a_row_stride],
                       &p->b[col * p->b_col_stride], p->b_col_stride, &p->c[row * c_stride + col]);
        }
    }
}
