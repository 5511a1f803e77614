#include "profile/counting.h"

#include <parlab/sizes.h>

#include <stdlib.h>

enum { MOST_HELD = 1 << 20, ARRAY_BITS = 64 - PL_PLACE_ARRAY_SHIFT + 1 };

void *pl_counting_need(pl_counting *counting, void *memory) {
    counting->trouble = memory == NULL ? "the machine is out of memory" : counting->trouble;
    return memory;
}

bool pl_counting_step(pl_counting *counting, const pl_stream_record *record, pl_step *step) {
    pl_code_profile *profile = counting->profile;
    const bool accesses = record->kind <= PL_STREAM_ATOMIC;
    const int32_t array = accesses ? pl_place_array(record->place) : -1;
    // A site of C fills 56 bits, so two spots could share a key; but no sooner than two hashes.
    const uint64_t key = record->site ^ (uint64_t)(array + 1) << (64 - ARRAY_BITS);
    int64_t *number = pl_counting_need(counting, pl_lookup_at(&counting->spot_numbers, key));
    if (number != NULL && *number == 0) {
        pl_spot *spot = pl_counting_need(counting, pl_grow_row(&profile->spots, sizeof *spot));
        if (spot != NULL) {
            *spot = (pl_spot){.site = record->site, .array = array, .file = -1};
            *number = profile->spots.count;
        }
    }
    if (accesses && (array >= profile->arrays.count || record->amount == 0)) {
        counting->trouble = "the record of its accesses is damaged";
    }
    if (number == NULL || counting->trouble != NULL) {
        return false;
    }
    *step = (pl_step){record->place,        record->order, record->amount,
                      (int32_t)*number - 1, record->kind,  record->detail};
    if (accesses) {
        pl_profiled_array *touched = pl_array_at(profile, array);
        pl_spot *spot = pl_spot_at(profile, step->spot);
        touched->bytes = pl_max(touched->bytes, pl_place_offset(record->place) + record->amount);
        spot->widest = pl_max(spot->widest, record->amount);
    }
    return true;
}

void pl_counting_hold(pl_counting *counting, pl_growing *steps, pl_step step) {
    if (steps->count == MOST_HELD) {
        counting->trouble = "one work-item takes over a million steps between barriers";
        return;
    }
    pl_step *held = pl_counting_need(counting, pl_grow_row(steps, sizeof step));
    if (held != NULL) {
        *held = step;
    }
}

// The commonest is found by Boyer and Moore's vote.
void pl_spot_note_stride(pl_spot *spot, uint64_t place, uint64_t place_before, int64_t bytes) {
    const int64_t stride = pl_place_offset(place) - pl_place_offset(place_before);
    spot->strides++;
    if (llabs(stride) <= bytes) {
        spot->short_strides++;
    } else if (spot->stride_lead == 0 || spot->stride == stride) {
        spot->stride = stride;
        spot->stride_lead++;
    } else {
        spot->stride_lead--;
    }
}
