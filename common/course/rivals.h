// Timing answers to an exercise in turns with what the course has to set beside them.
#ifndef PARLAB_COURSE_RIVALS_H
#define PARLAB_COURSE_RIVALS_H

#include "check/check.h"
#include "course/exercise.h"
#include "run/file/own_file.h"
#include "run/measure.h"

// A rung of the exercise's lesson, or its "reference" or "solution".
typedef struct {
    pl_variant_ref variant;
    pl_own_file file;
    pl_problem problem; // A rung's, if that is not the exercise's; otherwise its type is NULL.
} pl_rival;

// Call pl_rival_close() whatever the outcome. It is safe on a zeroed struct.
pl_status pl_rival_open(const pl_exercise *exercise, const char *name, uint64_t seed,
                        pl_rival *rival, pl_error *error);
void pl_rival_close(pl_rival *rival);

pl_variant_run pl_rival_run(const pl_rival *rival, pl_worker_options options);

// The rival that is shown beside a pass.
static inline const char *pl_usual_rival(const pl_exercise *exercise) {
    return exercise->rung != NULL ? exercise->rung : "reference";
}

enum { PL_MOST_RIVALS = 3 };

// Times the rivals of these names and then the file, which gets the last of `count` + 1 results.
pl_status pl_exercise_time(const pl_exercise *exercise, const pl_check_request *request,
                           const char *const *rivals, int32_t count, pl_result *results,
                           pl_error *error);

#endif
