// What a student has done, stored in the workspace. docs/course.md has the format.
//
// A change locks the file, reads it, and replaces it whole, so two terminals lose nothing of each
// other's. Fields and exercises that this version does not know are kept.
#ifndef PARLAB_COURSE_PROGRESS_H
#define PARLAB_COURSE_PROGRESS_H

#include "course/medals.h"
#include "course/workspace.h"

typedef struct {
    bool passed;          // Some version has passed since the last reset.
    uint64_t passed_hash; // Of that version.
    int64_t checks;
    int64_t hints; // Shown so far.
    bool solution_seen;
    pl_medal medal;    // Of a challenge: the best ever earned,
    double best_ratio; // and the best speed over that of gold's rung.
} pl_record;

typedef enum {
    PL_EVENT_FAILED, // A check that did not pass.
    PL_EVENT_PASSED,
    PL_EVENT_HINT,
    PL_EVENT_SOLUTION,
    PL_EVENT_RESET,
} pl_event;

// Reads the stored progress; a workspace without any has done nothing. Release it with
// json_decref().
pl_status pl_progress_load(const pl_workspace *workspace, json_t **progress, pl_error *error);

pl_record pl_progress_record(const json_t *progress, const pl_exercise *exercise);

// Stores an event. `hash` is that of the file which passed. `record`, unless NULL, gets the
// outcome.
pl_status pl_progress_add(const pl_workspace *workspace, const pl_exercise *exercise,
                          pl_event event, uint64_t hash, pl_record *record, pl_error *error);

// Keeps whatever in a challenge's award is better than before.
pl_status pl_progress_add_award(const pl_workspace *workspace, const pl_exercise *exercise,
                                const pl_award *award, pl_error *error);

// The first exercise from `start` on, going round, that has not passed; NULL when all have.
const pl_exercise *pl_progress_next(const json_t *progress, const pl_course *course, int32_t start);

// How many of the course's exercises have passed.
int32_t pl_progress_passed(const json_t *progress, const pl_course *course);

#endif
