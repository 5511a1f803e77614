// serial/tuned on every core: each thread takes whole blocks of C, and packs for itself.
//
// Blocks share nothing that is written, so the threads never meet until the end. They go to whoever
// is free, since cores differ in speed and get interrupted. A cell's terms are still added in one
// fixed order, so the result has the same bits on any number of threads.
#include "tuned/block.h"

#include <omp.h>

enum { BRIEF_TERMS = 1 << 22 };

static void resize(pl_job *job) {
    matmul_plan *plan = job->state;
    *plan = matmul_plan_for(job, job->threads);
}

static void compute(pl_job *job) {
    const matmul_plan *plan = job->state;
    if (plan->threads == 1) { // Even a team of one has a cost, which the smallest products notice.
        for (int64_t index = 0; index < plan->blocking.count; index++) {
            matmul_multiply_block(plan, index, 0);
        }
        return;
    }
    // A brief block is over before anyone falls behind, and is best left near its thread's cache.
    const double terms = (double)(plan->blocking.mc * plan->blocking.nc) * (double)plan->p.k;
    omp_set_schedule(terms < BRIEF_TERMS ? omp_sched_static : omp_sched_dynamic, 0);
#pragma omp parallel for schedule(runtime) num_threads(plan->threads)
    for (int64_t index = 0; index < plan->blocking.count; index++) {
        matmul_multiply_block(plan, index, omp_get_thread_num());
    }
}

static const pl_knob_range knobs[] = {
    {.name = "kc", .cpu_values = {MATMUL_KC_VALUES}},
    {.name = "nc", .cpu_values = {MATMUL_NC_VALUES}},
    {.name = "mc", .cpu_values = {MATMUL_MC_VALUES}},
    {0},
};

PL_VARIANT(.lesson = "matmul", .name = "openmp/tuned", .rung = 2,
           .idea = "each thread takes whole blocks of C, and packs for itself",
           .state_size = sizeof(matmul_plan), .resize = resize, .compute = compute,
           .deterministic = true, .knobs = knobs, .forms = matmul_plan_forms);
