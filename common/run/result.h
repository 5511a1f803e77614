// The record of one variant on one problem: a row of the table.
#ifndef PARLAB_RUN_RESULT_H
#define PARLAB_RUN_RESULT_H

#include "run/protocol.h"
#include "run/timing.h"

#include <string.h>

typedef enum {
    PL_RESULT_PASS,
    PL_RESULT_FAIL,
    PL_RESULT_SKIP,
    PL_RESULT_CRASH,
    PL_RESULT_TIMEOUT,
} pl_result_status;

typedef struct {
    char lesson[64];
    char variant[PL_VARIANT_NAME_BYTES];
    pl_backend backend;
    char device[128]; // "host" unless it ran on an OpenCL device.
    int32_t threads;
    char problem[256];
    char description[PL_DESCRIPTION_BYTES];
    char knobs[PL_KNOB_BYTES];

    char message[2048]; // Why, unless it passed.
    char printed[2048]; // The start of what it printed.
    pl_verdict verdict;
    pl_result_status status;
    bool unavailable; // Skipped for something that the machine lacks.

    // The rest is set only for a pass.
    bool bit_identical; // All of its judged runs, at least two, gave the same bits.
    bool disturbed;     // Other programs wanted its cores before most of its samples.
    bool too_close;     // To the baseline, to tell which is faster.
    pl_timing seconds;
    pl_phases phases;
    double work;
    double rate;
    const char *rate_unit;
    const char *rate_counts; // May be NULL.
    const char *baseline;    // The variant that `speedup` is over.
    double speedup;
} pl_result;

// What a variant said of itself: "OpenBLAS 0.3.21, Haswell", and after "; " any warning.
typedef struct {
    pl_short_text name;
    const char *warning;
} pl_description_parts;

static inline pl_description_parts pl_description_split(const char *description) {
    const char *mark = strstr(description, "; ");
    const size_t length = mark != NULL ? (size_t)(mark - description) : strlen(description);
    return (pl_description_parts){pl_short_text_of("%.*s", (int)length, description),
                                  mark != NULL ? mark + 2 : ""};
}

static inline const char *pl_result_status_name(pl_result_status status) {
    static const char *const names[] = {"pass", "fail", "skip", "crash", "timeout"};
    return names[status];
}

// Other programs were busy while it was timed, or its samples lie far apart.
static inline bool pl_result_is_noisy(const pl_result *result) {
    return result->status == PL_RESULT_PASS && (result->disturbed || pl_is_noisy(&result->seconds));
}

#endif
