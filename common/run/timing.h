// What a set of timings says.
#ifndef PARLAB_RUN_TIMING_H
#define PARLAB_RUN_TIMING_H

#include <parlab/text.h>

#include <stdbool.h>
#include <stdint.h>

// With fewer, not even their whole range is 95% sure to hold the median.
enum { PL_ENOUGH_SAMPLES = 6 };

typedef struct {
    double median;
    double min;
    // A confidence interval for the median, from the order of the samples alone, since timings
    // follow no bell curve. With eight samples or fewer it is their whole range.
    double low;
    double high;
    int32_t count;
} pl_timing;

// Sorts the samples, of which there is at least one.
pl_timing pl_timing_of(double *samples, int32_t count);

// Overlapping intervals, or a single sample, cannot say which is faster.
static inline bool pl_too_close_to_tell(const pl_timing *a, const pl_timing *b) {
    return a->count < 2 || b->count < 2 || (a->low <= b->high && b->low <= a->high);
}

// How often the interval of so many samples holds the median: at least 0.95 if they are enough.
double pl_coverage(int32_t count);

static inline bool pl_is_noisy(const pl_timing *t) { return t->high > 1.5 * t->low; }

// Seconds of preparation, and then those of each run.
typedef struct {
    double prepare;
    pl_timing run;
} pl_cost;

static inline double pl_one_run(pl_cost cost) { return cost.prepare + cost.run.median; }

// Whether the preparation is worth speaking of.
static inline bool pl_prepares(pl_cost cost) { return cost.prepare > 0.1 * cost.run.median; }

// Against a rival that is quicker for one run: "pays from 4 runs on", or why not.
pl_short_text pl_payback_text(pl_cost own, pl_cost rival);

#endif
