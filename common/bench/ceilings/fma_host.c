// The FMA peak of the host, with the widest vectors that it has.
#include "host_vector.h"
#include "problems.h"

#include <string.h>

// Takes one block of lanes through every step. The loop over the chains is unrolled, so each stays
// in a register of its own.
static void run_chains(const float *in, float scale, float *out) {
    pl_host_vector chains[PL_FMA_CHAINS];
    for (size_t first = 0; first < PL_FMA_BLOCK; first += sizeof chains / (sizeof(float))) {
        memcpy(chains, &in[first], sizeof chains);
        for (int32_t step = 0; step < PL_FMA_STEPS; step++) {
#pragma GCC unroll 12
            for (int32_t i = 0; i < PL_FMA_CHAINS; i++) {
                chains[i] = chains[i] * scale + 1.0F;
            }
        }
        memcpy(&out[first], chains, sizeof chains);
    }
}

static void init(pl_job *job) { pl_job_describe(job, PL_HOST_VECTORS); }

static void compute(pl_job *job) {
    const float *in = pl_problem_data(job->problem, "in");
    float *out = pl_problem_data(job->problem, "out");
    const int64_t lanes = pl_problem_size(job->problem, "lanes");
    const float scale = (float)pl_problem_size(job->problem, "scale");
#pragma omp parallel for schedule(dynamic)
    for (int64_t first = 0; first < lanes; first += PL_FMA_BLOCK) {
        run_chains(&in[first], scale, &out[first]);
    }
}

PL_VARIANT(.lesson = "ceiling-fma", .name = "openmp/tuned", .rung = 1,
           .idea = "twelve chains of the widest FMA", .init = init, .compute = compute);
