// A level-1 cache for each thread. A write takes its line away from the others.
#ifndef PARLAB_PROFILE_CACHES_H
#define PARLAB_PROFILE_CACHES_H

#include "profile/counting.h"

// Start from `{.counting = ...}`.
typedef struct {
    pl_counting *counting;
    struct pl_cached_line *of[PL_MOST_PROFILED_THREADS];
    pl_lookup fetchers; // For each line, a bit for each thread that has had it.
} pl_caches;

// Gives what it found, as in profile/trace.h.
int32_t pl_caches_access(pl_caches *caches, int32_t thread, const pl_step *step);

// Counts the lines that are still there, and releases everything.
void pl_caches_end(pl_caches *caches);

#endif
