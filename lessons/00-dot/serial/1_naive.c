// Multiply the arrays pair by pair, and add up the terms.
#include "dot.h"

static void dot(int32_t n, const int32_t *x, const int32_t *y, int32_t *result) {
    int32_t sum = 0;
    for (int32_t i = 0; i < n; i++) {
        sum += x[i] * y[i];
    }
    *result = sum;
}

static void compute(pl_job *job) { dot_call(job, dot); }

PL_VARIANT(.lesson = "dot", .name = "serial/naive", .rung = 1, .idea = "one loop",
           .compute = compute);
