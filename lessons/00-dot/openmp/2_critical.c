// Each thread adds its terms to a sum of its own, so it takes its turn only once.
#include "dot.h"

static void dot(int32_t n, const int32_t *x, const int32_t *y, int32_t *result) {
    int32_t sum = 0;
#pragma omp parallel
    {
        int32_t own = 0;
#pragma omp for
        for (int32_t i = 0; i < n; i++) {
            own += x[i] * y[i];
        }
#pragma omp critical
        sum += own;
    }
    *result = sum;
}

static void compute(pl_job *job) { dot_call(job, dot); }

PL_VARIANT(.lesson = "dot", .name = "openmp/critical", .rung = 2,
           .idea = "a private sum each, added in turns", .compute = compute);
