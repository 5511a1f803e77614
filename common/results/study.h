// One file of results, arranged for charting. Its strings point into the JSON, and are never NULL.
#ifndef PARLAB_RESULTS_STUDY_H
#define PARLAB_RESULTS_STUDY_H

#include "run/timing.h"
#include "json/file.h"

#include <parlab/variant.h>

#include <jansson.h>

// One variant on one problem, device and thread count.
typedef struct {
    const char *variant, *device, *status, *message, *unit;
    pl_backend backend;
    int32_t threads;
    int32_t device_number; // Among the file's OpenCL devices, from 0.
    bool passed;
    bool on_ladder; // Not one of the extra thread counts of a scaling chart.
    pl_timing seconds;
    double rate, work;
    double error; // NaN if there is none.
    double build, prepare, transfer;
    const json_t *result;
} pl_row;

// One problem, and all that ran on it.
typedef struct {
    const char *lesson, *title, *problem, *family, *x_axis;
    double x, least_bytes; // 0 where the file does not say.
    bool focus, shows_error;
    const json_t *profile;
    const json_t *node;  // Where it was measured, if the file says.
    double main_threads; // 0 for the file's.
    const pl_row *rows;
    int32_t row_count;
} pl_trial;

// Neighbouring trials: those of a lesson, or of one of its families from small to large.
typedef struct {
    const pl_trial *items;
    int32_t count;
} pl_trials;

typedef struct {
    const char *name; // The file's.
    json_t *document;
    const char *cpu;
    int32_t cores;
    int32_t device_count;
    pl_row *rows;
    pl_trial *trials;
    int32_t trial_count;
} pl_study;

// A gradebook is a study with no trials. Unless `aliases` is NULL, the names are taken out
// (ranking.h). Free the study whatever the outcome.
pl_status pl_study_read(const char *path, json_t *aliases, pl_study *study, pl_error *error);
void pl_study_free(pl_study *study);

// Step through a study's lessons, or a lesson's families. Start from {0}; false after the last.
bool pl_next_lesson(const pl_study *study, pl_trials *lesson);
bool pl_next_family(pl_trials lesson, pl_trials *family);

// The trial whose ladder stands for its family.
const pl_trial *pl_focus_of(pl_trials family);

// The passing row of a trial with the variant and device of `like`, on so many threads; or NULL.
const pl_row *pl_row_like(const pl_trial *trial, const pl_row *like, int32_t threads);

// The fastest passing rung of a backend on the ladder, or NULL. PL_BACKEND_FROM_NAME means any.
const pl_row *pl_fastest_rung(const pl_trial *trial, pl_backend backend);

bool pl_row_is_peer(const pl_row *row);
// Whether two rows are rungs of one backend on one device, or peers there.
bool pl_rows_are_kin(const pl_row *a, const pl_row *b);
// The top rung among a row's kin: `tuned`, or else the last.
bool pl_row_is_top(const pl_trial *trial, const pl_row *row);
// How many of its kin come before a row on the ladder.
int32_t pl_row_rank(const pl_trial *trial, const pl_row *row);

// A field as a finite number that is not negative, or 0.
double pl_member_number(const json_t *object, const char *name);

static inline pl_cost pl_row_cost(const pl_row *row) {
    return (pl_cost){row->prepare, row->seconds};
}

#endif
