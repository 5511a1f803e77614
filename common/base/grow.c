#include "base/grow.h"

#include "base/pages.h"

#include <parlab/sizes.h>

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 256 };

pl_status pl_grow(pl_growing *array, int64_t extra, size_t item_size, const char *what,
                  pl_error *error) {
    if (array->items != NULL && extra <= array->capacity - array->count) {
        return PL_OK;
    }
    const int64_t capacity =
        pl_max(array->count + extra, SMALLEST_CAPACITY + array->capacity + array->capacity / 2);
    PL_TRY(pl_memory_require((double)(capacity - array->count) * (double)item_size, what, error));
    void *items = realloc(array->items, (size_t)capacity * item_size);
    if (items == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "out of memory for %s", what);
    }
    if ((size_t)capacity * item_size >= (size_t)2 * PL_HUGE_PAGE) {
        pl_prefer_huge_pages(items, (size_t)capacity * item_size);
    }
    array->items = items;
    array->capacity = capacity;
    return PL_OK;
}

void *pl_grow_row(pl_growing *array, size_t item_size) {
    pl_error ignored;
    if (array->count == array->capacity &&
        pl_grow(array, 1, item_size, "a row", &ignored) != PL_OK) {
        return NULL;
    }
    return memset((char *)array->items + (size_t)array->count++ * item_size, 0, item_size);
}

void pl_growing_free(pl_growing *array) {
    free(array->items);
    *array = (pl_growing){0};
}
