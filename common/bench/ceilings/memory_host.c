// The bandwidth of the host's memory, or of a cache.
#include "problems.h"

#include <omp.h>

static void add_columns(int64_t count, int64_t cols, const float *restrict in, float *restrict out,
                        bool again) {
#pragma omp simd
    for (int64_t col = 0; col < count; col++) {
        float sum = again ? out[col] : 0.0F;
#pragma GCC unroll 8
        for (int64_t row = 0; row < PL_MEMORY_ROWS; row++) {
            sum += in[row * cols + col];
        }
        out[col] = sum;
    }
}

// A thread keeps to its own columns, and so to its own cache.
static void compute(pl_job *job) {
    const float *in = pl_problem_data(job->problem, "in");
    float *out = pl_problem_data(job->problem, "out");
    const int64_t cols = pl_problem_size(job->problem, "cols");
    const int64_t passes = pl_problem_size(job->problem, "passes");
#pragma omp parallel
    {
        const int64_t share =
            pl_round_up(pl_ceil_div(cols, omp_get_num_threads()), PL_WIDEST_VECTOR);
        const int64_t first = share * omp_get_thread_num();
        const int64_t end = pl_min(first + share, cols);
        // Prefetching would fetch a neighbour's sums too, so a small share has its own.
        _Alignas(64) float own[PL_SMALL_SHARE];
        float *sums = share <= PL_SMALL_SHARE ? own : &out[first];
        add_columns(end - first, cols, &in[first], sums, false);
        for (int64_t pass = 1; pass < passes; pass++) {
            __asm__ volatile("" ::: "memory"); // Each pass has to read for itself.
            add_columns(end - first, cols, &in[first], sums, true);
        }
        for (int64_t col = first; sums == own && col < end; col++) {
            out[col] = own[col - first];
        }
    }
}

PL_VARIANT(.lesson = "ceiling-memory", .name = "openmp/tuned", .rung = 1,
           .idea = "each thread reads several streams at once", .compute = compute);
