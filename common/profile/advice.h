// The one or two things that matter most in a profile.
#ifndef PARLAB_PROFILE_ADVICE_H
#define PARLAB_PROFILE_ADVICE_H

#include "profile/profile.h"

// `launch_line` is that of a plain kernel, or 0.
void pl_advise_on_kernels(pl_code_profile *profile, int32_t launch_line);
void pl_advise_on_host(pl_code_profile *profile);

// The section of the course that teaches a kind of advice.
const char *pl_advice_reading(const char *kind);

// The rest is what the files that give advice share.

// Keeps it if it is the weightiest of its kind, and among the weightiest of all.
void pl_advice_offer(pl_code_profile *profile, const char *kind, const pl_spot *where, double share,
                     const char *cure, const char *format, ...) PL_PRINTF(6, 7);

// The spots of one line and one array, as one: the first stands for them all.
bool pl_spots_gather(const pl_code_profile *profile, const pl_spot *first, pl_spot *all);

// Whether most of a spot's accesses that are far apart are the same distance apart.
static inline bool pl_spot_has_stride(const pl_spot *spot) {
    return spot->stride_lead > 0 && 2 * spot->stride_lead >= spot->strides - spot->short_strides;
}

#endif
