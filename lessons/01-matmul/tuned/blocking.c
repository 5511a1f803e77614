#include "blocking.h"

enum {
    BLOCKS_PER_WORKER = 8, // so that whoever finishes last keeps the others waiting only briefly
    TALL = 512,            // a block with fewer rows spends too much of its time on fetching B
};

static int64_t size_knob(pl_job *job, const char *name, int64_t fallback) {
    const int64_t size = pl_knob(job, name, (int32_t)fallback);
    if (size < 1) {
        pl_job_fail(job, "the knob %s is a size, so it must be 1 or more, not %d", name, (int)size);
        return fallback;
    }
    return size;
}

// The multiple of `step` that cuts `total` into so many almost equal pieces. Cut every 512, a depth
// of 513 would make a whole pass over C for one term.
static int64_t even_size(int64_t total, int64_t pieces, int64_t step) {
    return pl_round_up(pl_ceil_div(total, pieces), step);
}

matmul_blocking matmul_blocking_fit(pl_job *job, matmul_blocking wanted, int64_t workers) {
    const matmul_view p = matmul_view_of(job->problem);
    // A few columns too many are better than a second block, which would share C's cache lines.
    const int64_t nc = size_knob(job, "nc", wanted.nc);
    int64_t across = pl_max(pl_ceil_div(p.n - nc / 8, nc), 1);
    int64_t down = pl_ceil_div(p.m, size_knob(job, "mc", wanted.mc));
    if (workers > 1) {
        down = pl_max(down, pl_min(p.m / TALL, pl_ceil_div(workers * BLOCKS_PER_WORKER, across)));
    }
    // A few blocks must come out even. Cut the longer side, so that the least is read twice.
    while (across * down < workers * BLOCKS_PER_WORKER && across * down % workers != 0) {
        const bool wide = p.n / across >= pl_max(p.m / down, 2 * wanted.nr);
        across += wide ? 1 : 0;
        down += wide ? 0 : 1;
    }
    matmul_blocking fit = wanted;
    fit.kc = even_size(p.k, pl_ceil_div(p.k, size_knob(job, "kc", wanted.kc)), 1);
    fit.nc = even_size(p.n, across, fit.nr);
    fit.mc = even_size(p.m, down, fit.mr);
    fit.across = pl_ceil_div(p.n, fit.nc);
    fit.count = fit.across * pl_ceil_div(p.m, fit.mc);
    return fit;
}
