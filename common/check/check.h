// Checks one piece of code: its build, its outputs, and its behaviour under the detectors.
#ifndef PARLAB_CHECK_CHECK_H
#define PARLAB_CHECK_CHECK_H

#include "check/findings.h"
#include "run/worker.h"

typedef struct {
    const char *arguments; // As a shell would read them.
    const char *prints;    // A line that it must print.
} pl_program_run;

// A whole program, with its own main().
typedef struct {
    pl_strings files;     // Its C sources; none for a program that is built already.
    const char *cflags;   // More arguments for the compiler, as a shell would read them; or NULL.
    pl_strings arguments; // What follows "--": its arguments, or with no files, the whole command.
    const char *input;    // A file that each run gets as its standard input, or NULL.
    const pl_program_run *runs; // Real runs whose output is judged,
    int32_t run_count;          // if there are any.
} pl_program;

typedef struct {
    const pl_problem_type *problem_type; // NULL for a whole program,
    const pl_program *program;    // which is then this. `file` is its first source, or its command.
    const char *file;             // The user's own file,
    const char *variant;          // or else the name of a shipped variant.
    const char *problem;          // A case to run in place of the lesson's ladder, or NULL.
    const pl_strings *more_cases; // For the end of that ladder, or NULL.
    const char *exercise;         // The exercise that `file` answers, or NULL;
    bool in_workspace;            // and whether that exercise's name alone leads to the file.
    uint64_t seed;
    bool thorough;       // The detectors take every small case, and not just those that come cheap.
    bool only_detectors; // In the usual form, with no ladder of outputs and no costs.
    // The device, threads, knobs and timeout, where given. Its prefix goes in front of every
    // command that compiles or runs the code.
    pl_worker_options worker;
    void (*show_activity)(const char *activity, double share); // May be NULL.
} pl_check_request;

// Fills `findings`. Faulty code is a finding; only a request that makes no sense is an error.
pl_status pl_check(const pl_check_request *request, pl_findings *findings, pl_error *error);

#endif
