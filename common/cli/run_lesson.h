// One lesson's part of `parlab run`: make the problem, measure, show and record.
#ifndef PARLAB_CLI_RUN_LESSON_H
#define PARLAB_CLI_RUN_LESSON_H

#include "course/exercise.h"
#include "run/worker.h"

#include <jansson.h>

// The options of a run, and what has come of it so far.
typedef struct {
    const pl_request *request;
    const pl_exercise *exercise; // NULL for a lesson.
    const char *own_file;        // The exercise's in the workspace, unless --file stands for it.
    pl_worker_options worker;
    int32_t repeat;
    pl_strings patterns; // Of --variant.
    bool prints_tables;
    json_t *document;
    int32_t tables_printed;
    bool any_failed;
    pl_error lack; // Something asked for that the machine cannot run.
} pl_run;

// Runs the variants that `patterns` selects (NULL for all), and any --file. An exercise is
// set beside its reference, or its lesson's rung, if `patterns` is NULL.
pl_status pl_run_lesson(pl_run *r, const pl_problem_type *lesson, const char *patterns,
                        pl_error *error);

#endif
