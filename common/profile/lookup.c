#include "profile/lookup.h"

#include <parlab/sizes.h>

#include <stdlib.h>

typedef struct pl_lookup_slot {
    uint64_t key; // Plus one, so that 0 is an empty slot.
    int64_t number;
} slot;

static slot *slot_for(const pl_lookup *lookup, uint64_t key) {
    const uint64_t mask = (uint64_t)lookup->capacity - 1;
    uint64_t at = (key ^ key >> 29) * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    while (lookup->slots[at & mask].key != 0 && lookup->slots[at & mask].key != key) {
        at++;
    }
    return &lookup->slots[at & mask];
}

int64_t *pl_lookup_at(pl_lookup *lookup, uint64_t key) {
    if (2 * lookup->count >= lookup->capacity) {
        const int64_t capacity = pl_max(4 * lookup->capacity, 64);
        const pl_lookup larger = {calloc((size_t)capacity, sizeof(slot)), lookup->count, capacity};
        if (larger.slots == NULL) {
            return NULL;
        }
        for (int64_t i = 0; i < lookup->capacity; i++) {
            if (lookup->slots[i].key != 0) {
                *slot_for(&larger, lookup->slots[i].key) = lookup->slots[i];
            }
        }
        free(lookup->slots);
        *lookup = larger;
    }
    slot *found = slot_for(lookup, key + 1);
    lookup->count += found->key == 0 ? 1 : 0;
    found->key = key + 1;
    return &found->number;
}

void pl_lookup_free(pl_lookup *lookup) {
    free(lookup->slots);
    *lookup = (pl_lookup){0};
}
