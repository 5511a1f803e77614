// OpenBLAS's sgemm, on as many threads as the other variants get.
//
// It picks its kernels by the processor's model number, and on one that it does not know it falls
// back to slow ones. So the row shows the core type; OPENBLAS_CORETYPE overrides the choice.
#include "../../matmul.h"

#include <cblas.h>
#include <stdio.h>
#include <string.h>

// Whether its kernels have the widest vectors that this processor has.
static bool uses_widest_vectors(const char *core) {
#ifdef __x86_64__
    const bool avx512 = strcasestr("SkylakeX Cooperlake SapphireRapids", core) != NULL;
    const bool avx2 = avx512 || strcasestr("Haswell Zen Excavator", core) != NULL;
    return __builtin_cpu_supports("avx512vl") ? avx512 : (avx2 || !__builtin_cpu_supports("avx2"));
#else
    (void)core;
    return true;
#endif
}

static void init(pl_job *job) {
    openblas_set_num_threads(job->threads);
    // The configuration starts with the name and the version: "OpenBLAS 0.3.21 DYNAMIC_ARCH ...".
    char version[32] = "";
    (void)sscanf(openblas_get_config(), "%*s %31s", version);
    const char *core = openblas_get_corename();
    pl_job_describe(
        job, "OpenBLAS %s, %s%s", version, core,
        uses_widest_vectors(core)
            ? ""
            : "; its kernels have narrower vectors than this processor, so update it or "
              "set OPENBLAS_CORETYPE");
}

static void compute(pl_job *job) {
    const matmul_view p = matmul_view_of(job->problem);
    cblas_sgemm(CblasRowMajor, p.transpose_a ? CblasTrans : CblasNoTrans,
                p.transpose_b ? CblasTrans : CblasNoTrans, (blasint)p.m, (blasint)p.n, (blasint)p.k,
                1.0F, p.a, (blasint)(p.transpose_a ? p.m : p.k), p.b,
                (blasint)(p.transpose_b ? p.k : p.n), 0.0F, p.c, (blasint)p.n);
}

PL_VARIANT(.lesson = "matmul", .name = "peer/openblas", .backend = PL_OPENMP,
           .idea = "OpenBLAS's sgemm", .init = init, .compute = compute);
