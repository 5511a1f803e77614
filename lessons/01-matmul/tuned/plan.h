// What serial/tuned and openmp/tuned settle before they compute: what to pack, the sizes of the
// blocks, and how many threads the product is worth.
#ifndef MATMUL_PLAN_H
#define MATMUL_PLAN_H

#include "blocking.h"

enum { MATMUL_STRIP = 96 }; // Rows of a transposed A that are packed at a time.

typedef struct {
    matmul_view p;
    matmul_blocking blocking;
    int32_t threads;
    bool packs_b;
    bool streams_b; // It is one stretch of memory, too long for the cache.
    bool by_dots;   // Each cell is the dot product of two stretches of memory.
    float *room;    // For the packed pieces: `room_floats` for each thread, with B's first.
    int64_t room_floats;
} matmul_plan;

matmul_plan matmul_plan_for(pl_job *job, int32_t threads);

// For a caller that cuts up the product in its own way, into parts as wide as C.
matmul_plan matmul_plan_for_parts(pl_job *job, int32_t threads);

// Several blocks and threads for a tiny problem, with B packed and in place, at each vector width.
extern const char *const matmul_plan_forms[];

#endif
