// How the tuned rungs for CPUs cut up a product. serial/5_packed.c gives the reasons for the sizes.
#ifndef MATMUL_BLOCKING_H
#define MATMUL_BLOCKING_H

#include "../matmul.h"

// C is cut into `count` blocks of MC×NC, `across` of them side by side. Each is independent of the
// others, and is summed KC terms at a time. MC is a multiple of MR, and NC of NR.
typedef struct {
    int64_t mr, nr;
    int64_t mc, nc, kc;
    int64_t across, count;
} matmul_blocking;

// Candidates for `parlab tune`, and sizes so small that a tiny problem has several of each piece.
#define MATMUL_KC_VALUES 192, 256, 384, 512, 768, 1024
#define MATMUL_NC_VALUES 64, 128, 192, 256, 384, 512
#define MATMUL_MC_VALUES 192, 384, 768, 1536, 3072
#define MATMUL_TINY_BLOCKS "kc=5,mc=12,nc=16"

// Fits the sizes in `wanted`, or the knobs that replace them, to the job's problem and to the
// number of threads or cores that share it. KC does not depend on that number, and so nor do the
// sums' bits.
matmul_blocking matmul_blocking_fit(pl_job *job, matmul_blocking wanted, int64_t workers);

#endif
