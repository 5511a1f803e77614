// The one piece of code that a command line names: a lesson's --file or --variant, or an exercise.
#ifndef PARLAB_CLI_SUBJECT_H
#define PARLAB_CLI_SUBJECT_H

#include "check/state.h"
#include "cli/command.h"
#include "course/exercise.h"

typedef struct {
    const pl_invocation *invocation;
    pl_check_request request;
    pl_exercise exercise; // For a lesson, one that makes no demands.
} pl_subject;

typedef pl_status (*pl_subject_action)(const pl_subject *subject, pl_error *error);

// Finds it, and runs the action. With no name, it is the exercise that is being worked on.
// `command` is for messages.
pl_status pl_subject_do(const pl_invocation *invocation, const char *command,
                        pl_subject_action action, pl_error *error);

// `run --show` and `run --debug`, which run it once.
pl_status pl_show_case(const pl_subject *subject, pl_error *error);
pl_status pl_debug_case(const pl_subject *subject, pl_error *error);

// Builds the code and runs the action, or else prints why it cannot be built.
pl_status pl_subject_build(const pl_subject *subject,
                           pl_status (*action)(const pl_subject *, const pl_check_state *,
                                               pl_error *),
                           pl_error *error);

// Prints a finding that kept code from running, or makes an error of what the machine lacks.
void pl_subject_tell_obstacles(const pl_subject *subject, const pl_findings *findings,
                               pl_error *error);

// The case that was given, or else a small one. After a failure there is no problem to release.
pl_status pl_subject_small_case(const pl_subject *subject, const pl_variant_ref *variant,
                                pl_text *options, pl_problem *problem, pl_error *error);

#endif
