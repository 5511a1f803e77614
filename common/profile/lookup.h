// Numbers by key.
#ifndef PARLAB_PROFILE_LOOKUP_H
#define PARLAB_PROFILE_LOOKUP_H

#include <stdint.h>

// Start from {0}.
typedef struct {
    struct pl_lookup_slot *slots;
    int64_t count, capacity;
} pl_lookup;

// The number for a key, which starts as 0. NULL if memory ran out.
int64_t *pl_lookup_at(pl_lookup *lookup, uint64_t key);
void pl_lookup_free(pl_lookup *lookup);

#endif
