// The ceilings are two problems outside the course, "ceiling-fma" and "ceiling-memory". They are
// judged like any other, so a compiler that dropped the work would fail rather than set a record.
#ifndef PARLAB_BENCH_CEILINGS_PROBLEMS_H
#define PARLAB_BENCH_CEILINGS_PROBLEMS_H

#include <parlab/lesson.h>
#include <parlab/opencl.h>

enum {
    // Independent vectors in flight: enough to cover the latency of two or three FMA units, and few
    // enough to stay in sixteen registers.
    PL_FMA_CHAINS = 12,
    PL_WIDEST_VECTOR = 16,
    PL_FMA_BLOCK = PL_FMA_CHAINS * PL_WIDEST_VECTOR, // Lanes come in multiples of this.
    PL_FMA_STEPS = 1 << 17,
    PL_MEMORY_ROWS = 8,    // Streams that are read side by side.
    PL_MOST_PASSES = 2000, // Over them, so that the sums are still exact.
    PL_SMALL_SHARE = 2048, // Columns.
};

// The floats in one of a kernel's vectors. A GPU's own lanes are its work-items.
static inline int32_t pl_ceiling_width(const pl_device *device, int32_t on_gpu) {
    const int32_t native = device->float_width;
    return !device->is_cpu ? on_gpu : (native == 16 || native == 8 ? native : 4);
}

#endif
