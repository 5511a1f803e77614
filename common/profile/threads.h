// Plays the threads of C code side by side, in the order of their clocks.
#ifndef PARLAB_PROFILE_THREADS_H
#define PARLAB_PROFILE_THREADS_H

#include "profile/caches.h"

typedef struct {
    pl_growing steps; // Held until no earlier one can come.
    int64_t played;
    bool has_begun;
    pl_activity activity;
    int32_t spot;       // Of the directive that it is in,
    int32_t outer_spot; // and of the one around that, if it is a lock.
    int64_t since;
} pl_played_thread;

// Start from `{.caches.counting = ...}`.
typedef struct {
    pl_caches caches;
    pl_played_thread of[PL_MOST_PROFILED_THREADS];
    int64_t time; // Up to which lost time has been counted.
} pl_threads;

void pl_threads_take(pl_threads *threads, const pl_stream_record *record);
// Plays what is still held, and releases everything.
void pl_threads_end(pl_threads *threads);

#endif
