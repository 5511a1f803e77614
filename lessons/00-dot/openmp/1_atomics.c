// Threads share the loop, and take turns at the one sum. It is right, but they do little else.
#include "dot.h"

static void dot(int32_t n, const int32_t *x, const int32_t *y, int32_t *result) {
    int32_t sum = 0;
#pragma omp parallel for
    for (int32_t i = 0; i < n; i++) {
#pragma omp atomic
        sum += x[i] * y[i];
    }
    *result = sum;
}

static void compute(pl_job *job) { dot_call(job, dot); }

PL_VARIANT(.lesson = "dot", .name = "openmp/atomics", .rung = 1,
           .idea = "threads take turns at one sum", .compute = compute, .pace = 5e8);
