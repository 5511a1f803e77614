// Packing: copy a piece of A or B into the very order in which the micro-kernel reads it.
//
// With panels of 3 lanes, 4 lanes w x y z, and a depth of 2:
//
//     w0 x0 y0  w1 x1 y1     z0 0 0  z1 0 0
//     ---- panel 0 -----     -- panel 1 ---
//
// After this, every read is the next address, whatever the strides and transposes were.
#ifndef MATMUL_PACK_H
#define MATMUL_PACK_H

#include "micro_kernel.h"

// Each gives the copy, which it makes in `room`.
matmul_operand matmul_pack_a(matmul_operand a, int64_t rows, int64_t depth, float *room);
matmul_operand matmul_pack_b(matmul_operand b, int64_t cols, int64_t depth, float *room);

#endif
