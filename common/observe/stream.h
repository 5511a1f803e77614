// What a kernel or C code does, as one stream of records for `parlab profile` to read.
//
// The stream is a named pipe, so a long run takes no room. Both observers write it as the code
// runs, one thread or work-item at a time. `order` says how the records would interleave.
#ifndef PARLAB_OBSERVE_STREAM_H
#define PARLAB_OBSERVE_STREAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// In the environment: the pipe.
#define PL_STREAM_PIPE "PARLAB_TRACE_STREAM"

typedef enum {
    PL_STREAM_READ, // Of `amount` bytes at `place`.
    PL_STREAM_WRITE,
    PL_STREAM_ATOMIC,
    PL_STREAM_WORK,  // `amount` operations. In C they are a sum, in no order, with their activity.
    PL_STREAM_ARRAY, // Introduces the array of `place`. A pl_stream_array follows.
    // From kernels:
    PL_STREAM_BRANCH,
    PL_STREAM_SITE,   // Introduces `site`. A pl_access follows.
    PL_STREAM_LAUNCH, // A pl_traced_launch follows. The site is the kernel's.
    PL_STREAM_GROUP,  // A work-group begins, with `amount` bytes of local memory.
    PL_STREAM_BARRIER,
    // From C:
    PL_STREAM_ACTIVITY, // The thread turns to another.
    PL_STREAM_HORIZON,  // No record that is still to come has an earlier time.
} pl_stream_kind;

// What a thread is doing. It is at work in those before PL_WAITS.
typedef enum {
    PL_WORKS_ALONE, // Outside any parallel region.
    PL_WORKS_SOLO,  // In a `single` or a `master`.
    PL_WORKS_LOCKED,
    PL_WORKS_IN_LOOP,
    PL_WORKS_IN_TASK,
    PL_WORKS_IN_TEAM,
    PL_WAITS,  // At a barrier, or for tasks.
    PL_QUEUES, // For a lock.
    PL_MEETS,  // The cost of a barrier itself.
    PL_RESTS,  // Between regions.
    PL_ACTIVITIES,
} pl_activity;

typedef struct {
    uint8_t kind;
    // In C, the activity; or for an atomic, whether it wrote. In a kernel's access, the bytes that
    // one instruction of a GPU moves.
    uint8_t detail;
    uint16_t who; // A thread, or a work-item of the present group.
    uint32_t amount;
    uint64_t site;
    uint64_t place;
    // In C, the thread's time. In a kernel, where the work-item is: see opencl/streaming.c.
    uint64_t order;
} pl_stream_record;

// A place is an array, a copy of it and an offset, so it is the same on every machine. Array 0 is
// any memory that is in no other. Each thread has its own copy of an array that it declares.
enum { PL_MOST_STREAM_ARRAYS = 1 << 12, PL_PLACE_ARRAY_SHIFT = 52, PL_PLACE_COPY_SHIFT = 44 };

static inline int64_t pl_place_offset(uint64_t place) {
    return (int64_t)(place & ((UINT64_C(1) << PL_PLACE_COPY_SHIFT) - 1));
}

static inline int32_t pl_place_array(uint64_t place) {
    return (int32_t)(place >> PL_PLACE_ARRAY_SHIFT);
}

static inline uint64_t pl_place_in(int32_t array, int32_t copy, uint64_t offset) {
    return (uint64_t)array << PL_PLACE_ARRAY_SHIFT | (uint64_t)copy << PL_PLACE_COPY_SHIFT |
           (uint64_t)pl_place_offset(offset);
}

typedef struct {
    char name[64];     // Empty if only the source can tell.
    int64_t row_bytes; // If it was declared with several axes; else 0.
    bool is_local;
    bool is_problems; // One of the problem's, by that name.
} pl_stream_array;

// For the observers. The process ends if nobody reads what it writes.
bool pl_stream_is_wanted(void);
void pl_stream_send(pl_stream_record record);
void pl_stream_send_with(pl_stream_record record, const void *more, size_t bytes);
void pl_stream_flush(void);

#endif
