// Arrays whose final length is not known.
#ifndef PARLAB_BASE_GROW_H
#define PARLAB_BASE_GROW_H

#include <parlab/error.h>

#include <stddef.h>
#include <stdint.h>

// Start from {0}; release with pl_growing_free(), or take `items` away.
typedef struct {
    void *items;
    int64_t count;
    int64_t capacity;
} pl_growing;

// Makes room for `extra` more items. Capacity grows by half, so appending takes linear time.
pl_status pl_grow(pl_growing *array, int64_t extra, size_t item_size, const char *what,
                  pl_error *error);

// Appends a row of zeros, which stays where it is only until the next. NULL if memory ran out.
void *pl_grow_row(pl_growing *array, size_t item_size);

void pl_growing_free(pl_growing *array);

#define PL_EACH_ROW(type, row, array)                                                              \
    for (__typeof__(type) *(row) = (array).items;                                                  \
         (row) != NULL && (row) < (__typeof__(row))(array).items + (array).count; (row)++)

#endif
