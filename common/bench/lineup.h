// Who takes part in a point: which variants, on which devices, with how many threads.
#ifndef PARLAB_BENCH_LINEUP_H
#define PARLAB_BENCH_LINEUP_H

#include "bench/plan.h"

typedef struct {
    pl_entries entries;
    pl_entrant *entrants; // The ladder at the main thread count, then the other counts.
    char (*knobs)[PL_KNOB_BYTES];
    int32_t count;
    pl_error tuning_fault; // Why stored knobs could not be used, if so.
} pl_lineup;

// Free the lineup whatever the outcome.
pl_status pl_lineup_make(const pl_sweep *sweep, const pl_point *point, pl_lineup *lineup,
                         pl_error *error);
void pl_lineup_free(pl_lineup *lineup);

// Refuses a name or glob that selects nothing in any lesson of the sweep.
pl_status pl_lineup_check(const pl_sweep *sweep, pl_error *error);

bool pl_lineup_has_entrants(const pl_sweep *sweep, const pl_lesson *lesson);
bool pl_lineup_uses_devices(const pl_sweep *sweep, const pl_lesson *lesson);

// Whether the lesson has peers on a device that nobody named. They can take ten seconds to
// compile, so they wait until all else is measured.
bool pl_lineup_defers_peers(const pl_sweep *sweep, const pl_lesson *lesson);

#endif
