// OpenMP writes openmp/critical for you.
#include "dot.h"

static void dot(int32_t n, const int32_t *x, const int32_t *y, int32_t *result) {
    int32_t sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int32_t i = 0; i < n; i++) {
        sum += x[i] * y[i];
    }
    *result = sum;
}

static void compute(pl_job *job) { dot_call(job, dot); }

PL_VARIANT(.lesson = "dot", .name = "openmp/reduction", .rung = 3,
           .idea = "the same, in one clause", .compute = compute);
