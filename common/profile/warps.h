// Plays a kernel's work-items as a GPU would: a warp at a time, in lockstep.
#ifndef PARLAB_PROFILE_WARPS_H
#define PARLAB_PROFILE_WARPS_H

#include "profile/counting.h"
#include "profile/requests.h"

// Start from `{.counting = ...}`.
typedef struct {
    pl_counting *counting;
    int64_t kernel; // The one that is running, among the profile's.
    int64_t group, group_size;
    int32_t warp; // That of the steps that are held.
    pl_growing lanes[PL_MOST_LANES];
    bool holds_a_copy;
    pl_lookup global_atomics, local_atomics; // The addresses that have had one.
    int64_t time;
    int32_t first_span; // Since the group's last barrier.
} pl_warps;

void pl_warps_launch(pl_warps *warps, const pl_stream_record *record,
                     const pl_traced_launch *range);
void pl_warps_take(pl_warps *warps, const pl_stream_record *record);
// Plays what is still held, and releases everything.
void pl_warps_end(pl_warps *warps);

// How full one multiprocessor of the model GPU can be with a kernel's groups.
typedef struct {
    int64_t groups;
    double warps, lanes; // As shares of those that it has room for.
    const char *limit;   // "warps", "groups" or "local memory".
} pl_occupancy;
pl_occupancy pl_occupancy_of(const pl_profiled_kernel *kernel, int32_t warp);

#endif
