// How parlab calls this lesson's rungs. It is no part of what they teach.
#ifndef DOT_H
#define DOT_H

#include <parlab/opencl.h>

typedef void dot_function(int32_t n, const int32_t *x, const int32_t *y, int32_t *result);

static inline void dot_call(const pl_job *job, dot_function *dot) {
    const pl_problem *p = job->problem;
    dot((int32_t)pl_problem_size(p, "n"), pl_problem_data(p, "x"), pl_problem_data(p, "y"),
        pl_problem_data(p, "result"));
}

// Does what the kernels' launch line says: one work-item for each term, in groups of 64.
static inline void dot_launch(pl_job *job, cl_kernel kernel) {
    const int64_t n = pl_problem_size(job->problem, "n");
    pl_cl_fill(job, pl_cl_array(job, "result"), 0, 1);
    pl_cl_launch(job, kernel, (pl_range){.global = {n}, .local = {64}},
                 PL_ARGUMENTS(pl_int(n), pl_mem(pl_cl_array(job, "x")),
                              pl_mem(pl_cl_array(job, "y")), pl_mem(pl_cl_array(job, "result"))));
}

#endif
