// What serial/tuned and openmp/tuned share. The product is cut into independent pieces: slices of k
// if C is small, and otherwise lesson 1's blocks. Lesson 1's code multiplies either kind.
#ifndef MATMUL3D_SPLIT_H
#define MATMUL3D_SPLIT_H

#include "01-matmul/tuned/block.h"
#include "slices.h"

typedef struct {
    matmul_plan product;
    int64_t pieces;
    k_slices slices; // None, if the pieces are blocks.
    float *partial;  // A C for each slice, `partial_floats` apart.
    int64_t partial_floats;
} split_plan;

split_plan split_plan_for(pl_job *job, int32_t threads);

void split_multiply_piece(const split_plan *plan, int64_t piece, int32_t thread);

// Writes one row of C, once every slice is done.
void split_add_slices(const split_plan *plan, int64_t row);

extern const char *const split_plan_forms[];

#endif
