// Each work-item adds one term to the result. The kernel is kernels/dot/atomics.cl.
#include "dot.h"

static void init(pl_job *job) {
    *(cl_kernel *)job->state = pl_cl_kernel(job, "dot/atomics.cl", "dot_product", NULL);
}

static void compute(pl_job *job) { dot_launch(job, *(cl_kernel *)job->state); }

PL_VARIANT(.lesson = "dot", .name = "opencl/atomics", .rung = 1,
           .idea = "one work-item and one atomic for each term", .state_size = sizeof(cl_kernel),
           .init = init, .compute = compute, .pace = 5e8);
