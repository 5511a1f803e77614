// opencl/tuned on a CPU device: the blocks and packing of openmp/tuned, as one kernel.
//
// A CPU has no separate local memory, and its runtime turns a group into a loop on one core, so
// local tiles and barriers only add copying. Here each group is a single work-item that does a
// thread's job on one block, with explicit vectors.
#ifndef MATMUL_CPU_DESIGN_H
#define MATMUL_CPU_DESIGN_H

#include "blocking.h"

#include <parlab/opencl.h>

typedef struct {
    cl_kernel kernel;
    matmul_blocking wanted, blocking;
    cl_mem room; // Where each work-item packs.
    int64_t items;
} matmul_cpu;

// The tile of the widest vectors, which few test machines would choose by themselves.
#define MATMUL_CPU_FORMS                                                                           \
    "gpu_design=0," MATMUL_TINY_BLOCKS, "gpu_design=0,vector_floats=16," MATMUL_TINY_BLOCKS

void matmul_cpu_init(pl_job *job, matmul_cpu *cpu);
void matmul_cpu_resize(pl_job *job, matmul_cpu *cpu);
void matmul_cpu_compute(pl_job *job, const matmul_cpu *cpu);

#endif
