// The ceilings that a row ran under.
#ifndef PARLAB_CHARTS_ROOFS_H
#define PARLAB_CHARTS_ROOFS_H

#include "results/study.h"

#include <parlab/text.h>

// One level of memory. A figure that was not measured is 0.
typedef struct {
    double gflops, bandwidth;
    double bytes;       // That it holds; infinite for main memory.
    pl_short_text name; // "level-2 cache".
} pl_roof;

// The file's ceilings for a row's device and threads, or NULL.
const json_t *pl_ceiling_over(const pl_study *study, const pl_row *row);

// A ceiling's levels, from the nearest cache to main memory. False past the last.
bool pl_roof_at(const json_t *ceiling, size_t level, pl_roof *roof);

// That of the nearest level which holds so many bytes. It has no bandwidth if they may lie in a
// cache that was not measured.
pl_roof pl_roof_for(const json_t *ceiling, double bytes);

#endif
