// The ratios that sum up a profile or one of its lines. An exercise can set a budget on any.
#ifndef PARLAB_PROFILE_METRICS_H
#define PARLAB_PROFILE_METRICS_H

#include "profile/profile.h"

typedef enum {
    PL_SECTORS_PER_REQUEST,
    PL_CONFLICTS_PER_REQUEST,
    PL_IDLE_LANE_SHARE,
    PL_COLLISION_SHARE,
    PL_ACCESSES_PER_OUTPUT, // The first of those of C.
    PL_LINES_PER_OUTPUT,
    PL_FALSE_SHARING_SHARE,
    PL_SERIAL_SHARE,
    PL_IDLE_THREAD_SHARE,
    PL_METRICS,
} pl_metric_kind;

typedef struct {
    const char *key;    // In JSON and in a budget.
    const char *what;   // Follows the number in a sentence.
    bool is_share;      // People get it as a percentage.
    pl_counter cause;   // What makes it high,
    const char *advice; // and the kind of advice on that.
} pl_metric_name;

const pl_metric_name *pl_metric_name_of(pl_metric_kind kind);

static inline bool pl_metric_applies(pl_metric_kind kind, bool to_kernels) {
    return (kind < PL_ACCESSES_PER_OUTPUT) == to_kernels;
}

// `counts` are the profile's totals, or those of one line.
double pl_metric_of(pl_metric_kind kind, const pl_code_profile *profile, const pl_counts *counts);

// A value of that kind, with "%" if it is a share.
pl_short_text pl_metric_value_text(pl_metric_kind kind, double value);

// A thread's time at work.
int64_t pl_thread_work(const pl_code_profile *profile, int32_t thread);

#endif
