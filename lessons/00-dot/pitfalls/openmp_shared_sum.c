// Wrong on purpose: nothing makes the threads take turns at `sum`.
#include "dot.h"

static void dot(int32_t n, const int32_t *x, const int32_t *y, int32_t *result) {
    int32_t sum = 0;
#pragma omp parallel for
    for (int32_t i = 0; i < n; i++) {
        sum += x[i] * y[i];
    }
    *result = sum;
}

static void compute(pl_job *job) { dot_call(job, dot); }

PL_VARIANT(.lesson = "dot", .name = "pitfall/openmp-shared-sum", .backend = PL_OPENMP,
           .fault = "race", .idea = "every thread adds to one sum at once", .compute = compute);
