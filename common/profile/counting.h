// What the models count into.
#ifndef PARLAB_PROFILE_COUNTING_H
#define PARLAB_PROFILE_COUNTING_H

#include "profile/lookup.h"
#include "profile/profile.h"

typedef struct {
    pl_code_profile *profile;
    pl_lookup spot_numbers;
    const char *trouble; // Once it is set, the counts are of no use.
} pl_counting;

// A record whose spot has been looked up.
typedef struct {
    uint64_t place, order;
    uint32_t amount;
    int32_t spot;
    uint8_t kind, detail;
} pl_step;

// Makes the record's spot if it is new. False after any trouble.
bool pl_counting_step(pl_counting *counting, const pl_stream_record *record, pl_step *step);

// Gives the same pointer, and notes the trouble if it is NULL.
void *pl_counting_need(pl_counting *counting, void *memory);

// Appends to the steps of a thread or a lane that are yet to be played.
void pl_counting_hold(pl_counting *counting, pl_growing *steps, pl_step step);

void pl_spot_note_stride(pl_spot *spot, uint64_t place, uint64_t place_before, int64_t bytes);

#endif
