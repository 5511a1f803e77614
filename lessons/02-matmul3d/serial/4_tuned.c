// Make k the outer loop, so that A and B are read from memory once.
//
// The rungs below run through all of k for each cell, and so read B from memory again and again.
// A small C fits in the nearest cache, so it is cheaper to take a stretch of terms at a time and
// add them to every cell, with lesson 1's micro-kernel. Read tuned/split.c.
#include "tuned/split.h"

static void resize(pl_job *job) {
    split_plan *plan = job->state;
    *plan = split_plan_for(job, 1);
}

static void compute(pl_job *job) {
    const split_plan *plan = job->state;
    // Even one thread gains from slices: two short sums round less than one long one.
    for (int64_t piece = 0; piece < plan->pieces; piece++) {
        split_multiply_piece(plan, piece, 0);
    }
    for (int64_t row = 0; plan->slices.count > 0 && row < plan->product.p.m; row++) {
        split_add_slices(plan, row);
    }
}

PL_VARIANT(.lesson = "matmul3d", .name = "serial/tuned", .rung = 4,
           .idea = "one pass over A and B, with tiles of sums in vector registers",
           .state_size = sizeof(split_plan), .resize = resize, .compute = compute,
           .deterministic = true, .forms = split_plan_forms);
