// What the student's commands share: the course, the workspace, and how exercises are shown.
#ifndef PARLAB_CLI_STUDENT_H
#define PARLAB_CLI_STUDENT_H

#include "cli/command.h"
#include "course/assess.h"
#include "course/progress.h"

typedef struct {
    pl_course course;
    pl_workspace workspace;
    bool has_workspace;
    json_t *progress; // As last read; NULL without a workspace.
    // The one named on the command line, else the one being worked on; NULL when all have passed.
    const pl_exercise *exercise;
    const char *only_case;   // One to check in place of the exercise's own, or NULL.
    int32_t rows;            // For a failed attempt to fit in, or 0 for any number.
    pl_text account;         // Of the last such attempt, whole,
    char failing_case[1024]; // and the case of its first finding, if any.
} pl_student;

typedef pl_status (*pl_student_action)(pl_student *student, const pl_invocation *invocation,
                                       pl_error *error);

// Loads all that, runs the action and releases it again. Unless `needs_workspace`, a command that
// names its exercise also works outside one.
pl_status pl_student_do(const pl_invocation *invocation, bool needs_workspace,
                        pl_student_action action, pl_error *error);

// The same in two steps. Close it whatever the outcome.
pl_status pl_student_open(const pl_invocation *invocation, bool needs_workspace,
                          pl_student *student, pl_error *error);
void pl_student_close(pl_student *student);

// The current exercise's file, which must be there.
pl_status pl_student_file(const pl_student *student, char path[PL_PATH_BYTES], pl_error *error);

// Reads the progress again, which another terminal may have changed.
pl_status pl_student_refresh(pl_student *student, pl_error *error);

// Names, on stderr, the exercises that are left out because their files are faulty.
void pl_student_note_faults(const pl_course *course);

void pl_student_print_title(const pl_student *student, const pl_exercise *exercise);
void pl_student_print_task(const pl_student *student, const pl_exercise *exercise);
void pl_student_print_bar(const pl_student *student);
// Lists the exercises of one lesson, or of all for NULL.
void pl_student_print_progress(const pl_student *student, const pl_problem_type *lesson);
// "passed", "changed" (since it passed), "started", "new" or "missing".
const char *pl_student_state(const pl_student *student, const pl_exercise *exercise);

// Shows one more hint, after those already seen.
pl_status pl_student_hint(pl_student *student, pl_error *error);

// Checks the current exercise, shows the verdict and stores it. `verdict` is the check's exit
// status.
pl_status pl_student_attempt(pl_student *student, const pl_request *options, pl_status *verdict,
                             pl_error *error);

// Whether it is a challenge that has yet to earn gold. A pass of one does not move the student on.
bool pl_student_can_improve(const pl_student *student, const pl_exercise *exercise);

// After a pass of a challenge: times it, stores any medal, and unless `quiet` says what to try
// next.
pl_status pl_student_race(pl_student *student, const pl_check_request *request, bool quiet,
                          pl_error *error);

// `parlab check [EXERCISE]`.
pl_status pl_check_exercise_command(const pl_invocation *invocation, pl_error *error);

#endif
