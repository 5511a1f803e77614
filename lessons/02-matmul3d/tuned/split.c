#include "split.h"

#include <string.h>

enum {
    MOST_SLICES = 128, // enough to share among threads, and few enough to add up in no time
    LINE_FLOATS = 16,
};

const char *const split_plan_forms[] = {
    "split_k=1,thread_steps=1," SHORT_SLICES,
    "split_k=1,max_vector_bits=128",
    "split_k=0,thread_steps=1," MATMUL_TINY_BLOCKS,
    NULL,
};

split_plan split_plan_for(pl_job *job, int32_t threads) {
    if (!k_is_worth_splitting(job)) {
        const matmul_plan blocks = matmul_plan_for(job, threads);
        return (split_plan){.product = blocks, .pieces = blocks.blocking.count};
    }
    split_plan plan = {.product = matmul_plan_for_parts(job, threads),
                       .slices = k_slices_for(job, MOST_SLICES)};
    plan.pieces = plan.slices.count;
    // Whole cache lines, so that two threads never write the same one.
    plan.partial_floats = pl_round_up(plan.product.p.m * plan.product.p.n, LINE_FLOATS);
    plan.partial = pl_scratch(job, plan.pieces * plan.partial_floats, sizeof(float));
    return plan;
}

void split_multiply_piece(const split_plan *plan, int64_t piece, int32_t thread) {
    if (plan->slices.count == 0) {
        matmul_multiply_block(&plan->product, piece, thread);
        return;
    }
    matmul_view slice = plan->product.p;
    const int64_t first = piece * plan->slices.length;
    slice.k = pl_min(plan->slices.length, slice.k - first);
    slice.a += first * slice.a_col_stride;
    slice.b += first * slice.b_row_stride;
    slice.c = &plan->partial[piece * plan->partial_floats];
    matmul_multiply_part(&plan->product, &slice, slice.n, thread);
}

void split_add_slices(const split_plan *plan, int64_t row) {
    const int64_t n = plan->product.p.n;
    float *cells = &plan->product.p.c[row * n];
    memset(cells, 0, (size_t)n * sizeof(float));
    for (int64_t slice = 0; slice < plan->slices.count; slice++) {
        const float *sums = &plan->partial[slice * plan->partial_floats + row * n];
        for (int64_t col = 0; col < n; col++) {
            cells[col] += sums[col];
        }
    }
}
