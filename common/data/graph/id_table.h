// The hash table that gives each distinct id the next vertex number: open addressing, linear
// probing.
#ifndef PARLAB_DATA_ID_TABLE_H
#define PARLAB_DATA_ID_TABLE_H

#include <parlab/error.h>
#include <parlab/random.h>

typedef struct {
    uint64_t key; // The id itself, or the hash of a name.
    int32_t vertex;
    uint32_t mark; // 0 when the slot is free. Any other value is its user's own.
} pl_id_slot;

// Start from {0}; release `slots` with free().
typedef struct {
    pl_id_slot *slots;
    int64_t slot_count;
    int32_t count;
} pl_id_table;

// Call it before the first look-up, and before each that may add an id.
pl_status pl_id_table_make_room(pl_id_table *table, pl_error *error);

static inline pl_id_slot *pl_id_table_home(const pl_id_table *table, uint64_t key) {
    pl_random mixer = {key};
    return &table->slots[pl_random_bits(&mixer) & (uint64_t)(table->slot_count - 1)];
}

static inline pl_id_slot *pl_id_table_after(const pl_id_table *table, const pl_id_slot *slot) {
    return &table->slots[(slot - table->slots + 1) & (table->slot_count - 1)];
}

// The first slot, from this one on, that holds the key or is free.
static inline pl_id_slot *pl_id_table_seek(const pl_id_table *table, pl_id_slot *slot,
                                           uint64_t key) {
    while (slot->mark != 0 && slot->key != key) {
        slot = pl_id_table_after(table, slot);
    }
    return slot;
}

#endif
