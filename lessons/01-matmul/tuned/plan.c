#include "plan.h"

#include "micro_kernel.h"

enum {
    KC = 512,
    NC = REGISTERS == 32 ? 256 : 128, // processors with more registers have larger caches too
    MC = 4096,
    FEW_ROWS = 3 * MR,    // a cached value of B that serves no more rows does not repay a copy
    STREAMS = 16,         // rows of B that a processor can fetch ahead at once
    LONG_RUN = 4096,      // floats of each that keep it doing so
    THREAD_STEPS = 20000, // vector multiply-adds that take as long as waking a thread
};

const char *const matmul_plan_forms[] = {
    "pack=1,thread_steps=1," MATMUL_TINY_BLOCKS,
    "pack=0,thread_steps=1,max_vector_bits=256," MATMUL_TINY_BLOCKS,
    "max_vector_bits=128,kc=5,nc=8",
    NULL,
};

// A step that waits for memory or for the last one takes as long as a few that do not.
static int32_t threads_worth_waking(pl_job *job, const matmul_view *p, int32_t threads) {
    const double steps = (double)pl_max(p->m, 4) * (double)pl_max(p->k, 4) * (double)p->n / WIDTH *
                         (p->n == 1 ? 4.0 : 1.0);
    const double worth = steps / (double)pl_max(pl_knob(job, "thread_steps", THREAD_STEPS), 1);
    return worth < threads ? (int32_t)pl_max((int64_t)worth, 1) : threads;
}

static matmul_plan plan_for(pl_job *job, int32_t threads, bool in_blocks) {
    const matmul_view p = matmul_view_of(job->problem);
    matmul_plan plan = {.p = p, .threads = threads_worth_waking(job, &p, threads)};
    matmul_blocking wanted = {.mr = MR, .nr = WIDTH, .mc = MC, .nc = NC, .kc = KC};
    // Packing turns a block of B into one stretch of whole vectors. A narrow B is that already.
    const bool compact = p.n < WIDTH || (p.n <= NC && p.n % WIDTH == 0);
    plan.by_dots = !p.transpose_a && (p.n == 1 || (p.transpose_b && p.m <= MR));
    const bool cached = p.k * p.n <= (int64_t)KC * NC;
    const bool repays = !compact && p.m > (cached ? FEW_ROWS : 2 * MR);
    plan.packs_b = !plan.by_dots && (p.transpose_b || pl_knob(job, "pack", repays));
    plan.streams_b = compact && p.k * p.n > 8L * KC * NC;
    if (!plan.packs_b && !compact && !cached) {
        // B comes straight from memory, so read a few long rows at a time.
        wanted.kc = STREAMS;
        wanted.nc = LONG_RUN;
    }
    plan.blocking = matmul_blocking_fit(job, wanted, plan.threads);
    if (in_blocks) {
        plan.threads = (int32_t)pl_min(plan.threads, plan.blocking.count);
    } else {
        plan.blocking.nc = p.n;
    }
    const int64_t lanes = (plan.packs_b || p.n < WIDTH ? pl_round_up(plan.blocking.nc, NR) : 0) +
                          (p.transpose_a ? MATMUL_STRIP : 0);
    plan.room_floats = pl_round_up(lanes * plan.blocking.kc + 1, 16);
    plan.room = pl_scratch(job, plan.threads * plan.room_floats, sizeof(float));
    pl_job_describe(job, "%d-bit %s", 32 * WIDTH,
                    plan.by_dots ? "dot products" : (plan.packs_b ? "tiles, B packed" : "tiles"));
    return plan;
}

matmul_plan matmul_plan_for(pl_job *job, int32_t threads) { return plan_for(job, threads, true); }

matmul_plan matmul_plan_for_parts(pl_job *job, int32_t threads) {
    return plan_for(job, threads, false);
}
