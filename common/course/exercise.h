// The exercises, read from lessons/*/exercises/NAME/exercise.json. docs/problems.md has the
// format.
#ifndef PARLAB_COURSE_EXERCISE_H
#define PARLAB_COURSE_EXERCISE_H

#include "base/files.h"

#include <parlab/lesson.h>
#include <parlab/variant.h>

#include <jansson.h>

enum { PL_MOST_RUNS = 32 };

// The strings belong to `description`.
typedef struct {
    json_t *description;
    char name[64]; // Its folder's name. Progress is stored under it, so it never changes.
    const pl_problem_type *lesson; // The lesson that it is part of.
    const pl_problem_type
        *problem;  // What it has to compute: the lesson's problem, or one of its own.
    int32_t order; // Place within the lesson.
    const char *title;
    const char *kind; // "write", "fix", "cheaper" or "challenge".
    pl_backend backend;
    const char *extension;      // ".c" or ".cl".
    const json_t *hints;        // A list of texts; may be NULL.
    const char *learned;        // May be NULL.
    const json_t *hidden_cases; // A list of cases that no handout has; may be NULL.
    const char *starter_fault;  // The kind of finding that the starter gives, or "" for any,
    const char *starter_says;   // and words in it.
    const json_t *budget;       // The most of each cost per output element; may be NULL.
    const json_t *medals;       // Of a challenge; otherwise NULL.
    const json_t *runs;         // Of a whole program; otherwise NULL.
    json_t *fixed_launch;       // The ranges that the launch line must keep; may be NULL.
    const char *profile_case;   // One to profile in place of the problem's usual one, or NULL.
    const char *timing_options; // The problem that a pass is timed on,
    const char *rung;           // beside this shipped variant, or for NULL the reference,
    const char *rung_options;   // on this problem of the lesson; NULL when it is the same one.
    char folder[PL_PATH_BYTES];
    char starter[PL_PATH_BYTES];
    char task[PL_PATH_BYTES];
    char solution[PL_PATH_BYTES];
} pl_exercise;

// Every exercise, in the order of the course.
typedef struct {
    pl_exercise *items;
    int32_t count;
    pl_strings faulty; // The names of those that could not be read, and are left out,
    pl_strings faults; // and for each, why.
} pl_course;

// Call pl_course_free() whatever the outcome.
pl_status pl_course_load(pl_course *course, pl_error *error);
void pl_course_free(pl_course *course);

// Finds an exercise by its name, its file's name, or a part of its name that no other has.
pl_status pl_course_find(const pl_course *course, const char *name, const pl_exercise **exercise,
                         pl_error *error);

// Appends a sentence for each field of its exercise.json that parlab does not know, and so ignores.
void pl_exercise_unknown_fields(const pl_exercise *exercise, pl_strings *sentences);

// Refuses a whole program, which has no function for the harness to call.
pl_status pl_exercise_require_function(const pl_exercise *exercise, pl_error *error);

// A lesson's problem as an exercise that makes no demands, and has no description and no files.
pl_exercise pl_exercise_of_lesson(const pl_problem_type *lesson);

// As pl_course_find(), but a lesson's name gives that. The copy points into the course.
pl_status pl_course_find_or_lesson(const pl_course *course, const char *name, pl_exercise *exercise,
                                   pl_error *error);

#endif
