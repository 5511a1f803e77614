#include "run/timing.h"

#include <math.h>
#include <stdlib.h>

static int rising(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

// Each sample falls below the true median with probability 1/2, so the number below is binomial.
// Samples are dropped from each end while the chance of passing the median stays within 2.5%.
static int32_t droppable(int32_t count, double *coverage) {
    double tail = exp2(-count);
    int32_t dropped = 0;
    for (int32_t below = 1; below < count / 2; below++) {
        const double chance = exp(lgamma(count + 1.0) - lgamma(below + 1.0) -
                                  lgamma(count - below + 1.0) - count * log(2.0));
        if (tail + chance > 0.025) {
            break;
        }
        tail += chance;
        dropped = below;
    }
    *coverage = 1.0 - 2.0 * tail;
    return dropped;
}

double pl_coverage(int32_t count) {
    double coverage = 0.0;
    droppable(count, &coverage);
    return coverage;
}

pl_timing pl_timing_of(double *samples, int32_t count) {
    qsort(samples, (size_t)count, sizeof *samples, rising);
    double coverage = 0.0;
    const int32_t dropped = droppable(count, &coverage);
    return (pl_timing){.median = (samples[(count - 1) / 2] + samples[count / 2]) / 2.0,
                       .min = samples[0],
                       .low = samples[dropped],
                       .high = samples[count - 1 - dropped],
                       .count = count};
}

pl_short_text pl_payback_text(pl_cost own, pl_cost rival) {
    if (pl_too_close_to_tell(&own.run, &rival.run)) {
        return pl_short_text_of("may never pay");
    }
    if (own.run.median > rival.run.median) {
        return pl_short_text_of("never pays");
    }
    const double runs = (own.prepare - rival.prepare) / (rival.run.median - own.run.median);
    return pl_short_text_of("pays from %.0f runs on", fmax(2.0, floor(runs) + 1.0));
}
