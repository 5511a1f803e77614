// One block of C, from its first term to its last.
#ifndef MATMUL_BLOCK_H
#define MATMUL_BLOCK_H

#include "plan.h"

// Blocks are numbered along the rows of C. `thread` chooses the room to pack in.
void matmul_multiply_block(const matmul_plan *plan, int64_t index, int32_t thread);

// The same for any part of a product, such as one slice of its terms: `part` has that part's sizes,
// and points at its first elements. The rows of its C are `c_stride` apart.
void matmul_multiply_part(const matmul_plan *plan, const matmul_view *part, int64_t c_stride,
                          int32_t thread);

#endif
