// A tile needs a vector of neighbouring columns of B. One column has none, and a transposed B has
// none unless it is packed. But then a column's terms are neighbours, like those of a row of A, so
// the vectors can run along the sum instead.
#ifndef MATMUL_DOTS_H
#define MATMUL_DOTS_H

#include "../matmul.h"

void matmul_multiply_by_dots(const matmul_view *p, int64_t c_stride);

#endif
