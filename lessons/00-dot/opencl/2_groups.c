// One atomic for each group, and not for each term. The kernel is kernels/dot/groups.cl.
#include "dot.h"

static void init(pl_job *job) {
    *(cl_kernel *)job->state = pl_cl_kernel(job, "dot/groups.cl", "dot_product", NULL);
}

static void compute(pl_job *job) { dot_launch(job, *(cl_kernel *)job->state); }

PL_VARIANT(.lesson = "dot", .name = "opencl/groups", .rung = 2,
           .idea = "a group gathers its terms in local memory", .state_size = sizeof(cl_kernel),
           .init = init, .compute = compute);
