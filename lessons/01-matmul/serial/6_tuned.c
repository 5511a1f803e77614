// Fit the five loops to the shape, and do nothing that the shape does not repay.
//
// serial/packed is built for large squares. On a small or narrow product it packs values that are
// used once, and computes whole tiles that are mostly beyond the edge. Here B is packed only when
// that pays, and a tile at the edge is as small as the edge. Read, in tuned/: plan.c, block.c and
// micro_kernel.h.
#include "tuned/block.h"

static void resize(pl_job *job) {
    matmul_plan *plan = job->state;
    *plan = matmul_plan_for(job, 1);
}

static void compute(pl_job *job) {
    const matmul_plan *plan = job->state;
    for (int64_t index = 0; index < plan->blocking.count; index++) {
        matmul_multiply_block(plan, index, 0);
    }
}

static const pl_knob_range knobs[] = {
    {.name = "kc", .cpu_values = {MATMUL_KC_VALUES}},
    {.name = "nc", .cpu_values = {MATMUL_NC_VALUES}},
    {0},
};

PL_VARIANT(.lesson = "matmul", .name = "serial/tuned", .rung = 6,
           .idea = "tiles, blocks and packing that are fitted to the shape",
           .state_size = sizeof(matmul_plan), .resize = resize, .compute = compute,
           .deterministic = true, .knobs = knobs, .forms = matmul_plan_forms);
