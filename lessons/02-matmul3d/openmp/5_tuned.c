// openmp/split-k with serial/tuned inside each slice.
//
// Each thread streams its own part of A and B, and the threads meet once, to add up the slices.
// A library that shares out C has little to share here, and copies every value before using it.
#include "tuned/split.h"

#include <omp.h>

static void resize(pl_job *job) {
    split_plan *plan = job->state;
    *plan = split_plan_for(job, job->threads);
}

static void compute(pl_job *job) {
    const split_plan *plan = job->state;
    const int64_t rows_to_add = plan->slices.count > 0 ? plan->product.p.m : 0;
#pragma omp parallel num_threads(plan->product.threads)
    {
        // Which thread takes a slice does not change its sums, so whoever is free may.
#pragma omp for schedule(dynamic)
        for (int64_t piece = 0; piece < plan->pieces; piece++) {
            split_multiply_piece(plan, piece, omp_get_thread_num());
        }
#pragma omp for nowait
        for (int64_t row = 0; row < rows_to_add; row++) {
            split_add_slices(plan, row);
        }
    }
}

PL_VARIANT(.lesson = "matmul3d", .name = "openmp/tuned", .rung = 5,
           .idea = "split-K, with one pass over A and B and vector tiles in each slice",
           .state_size = sizeof(split_plan), .resize = resize, .compute = compute,
           .deterministic = true, .forms = split_plan_forms);
