// The micro-kernel: a tile of C, held in vector registers from the first term to the last.
//
// It is that of serial/packed with two freedoms. Strides say where the operands lie, so that they
// need not be packed; and there is a copy of the loop for every smaller tile, so that an edge costs
// only what it has cells for.
#ifndef MATMUL_MICRO_KERNEL_H
#define MATMUL_MICRO_KERNEL_H

#include "../vector.h"

#include <stdbool.h>
#include <stdint.h>

// Three quarters of the registers hold sums. The rest hold a row of B and a value of A.
enum { MR = 6, VECTORS = REGISTERS / 8, NR = VECTORS * WIDTH };

// A lane is a row of A or a column of B, and a panel is the MR or NR lanes of one tile. Term i of a
// lane is at first[panel * panel_stride + lane * lane_stride + i * step].
typedef struct {
    const float *first;
    int64_t panel_stride, lane_stride, step;
} matmul_operand;

typedef struct {
    int64_t rows, cols, depth;
    matmul_operand a;
    matmul_operand b; // Its lanes are neighbours.
    // A last vector that B has too few columns for is read from so many columns further left. It is
    // 0 if B was packed, since zeros fill that vector up.
    int64_t shift;
    const float *next_b; // To prefetch, so many lines at a time.
    int64_t next_lines;
    float *c;
    int64_t c_stride;
    bool add; // To what C holds, rather than replacing it.
} matmul_tiles;

// Loops 2 and 1: multiplies the operands, tile by tile.
void matmul_multiply_tiles(const matmul_tiles *tiles);

#endif
