// Judges and times several variants on one problem, taking turns, since machines drift.
#ifndef PARLAB_RUN_MEASURE_H
#define PARLAB_RUN_MEASURE_H

#include "run/result.h"
#include "run/worker.h"

typedef struct {
    const pl_variant_ref *variant;
    pl_worker_options options; // A timeout of 0 is chosen from the expected time.
    bool named;                // It runs even where it is expected to be too slow.
    const pl_problem *problem; // One of like work to take in place of the others', or NULL.
} pl_variant_run;

typedef struct {
    int32_t repeat;    // Timed samples each; 0 takes 6 to 15, as time allows.
    double slow_limit; // Seconds per run beyond which a variant is too slow; 0 for the default.
    // Called before each step, with the share of the work that is done. May be NULL.
    void (*show_activity)(const char *activity, double share);
    // If not NULL, the output of the last passing variant (a peer only if there is no other) is
    // left in the problem's arrays, and its index is stored here; -1 if none passed.
    int32_t *kept_output;
} pl_measure_options;

// Fills one result per variant. A failing variant is a result, not an error.
pl_status pl_measure(const pl_problem_type *type, const pl_problem *problem,
                     const pl_variant_run *runs, int32_t count, const pl_measure_options *options,
                     pl_result *results, pl_error *error);

#endif
