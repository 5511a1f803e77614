// The arrays of a small case, as tables of numbers.
#ifndef PARLAB_TERMINAL_ARRAYS_H
#define PARLAB_TERMINAL_ARRAYS_H

#include <parlab/problem.h>

#include <stdio.h>

// The sizes, and each array that arrives with values. A graph is shown by its lists of neighbours.
void pl_inputs_print(FILE *stream, const pl_problem *problem);

// `expected` may be NULL. Where the two differ is marked, and is the part shown of a large array.
void pl_output_print(FILE *stream, const pl_array *output, const void *expected, bool marks);

#endif
