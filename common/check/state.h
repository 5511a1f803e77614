// What the steps of one check share.
#ifndef PARLAB_CHECK_STATE_H
#define PARLAB_CHECK_STATE_H

#include "check/check.h"
#include "run/file/own_file.h"

// The code under examination.
typedef struct {
    const pl_check_request *request;
    pl_findings *findings;
    pl_own_file file;       // Zeroed for a shipped variant.
    pl_variant_ref variant; // Runs it as `parlab run` would.
    const char *source;     // As findings name it.
    const char *knobs;      // The form being checked; "" for the usual one.
    bool main_is_void;      // A whole program's exit status then means nothing.
} pl_check_state;

// Something that went wrong in a run, as seen from outside. Its cause may be found later.
typedef struct {
    pl_outcome outcome;          // PL_OUTCOME_PASS when nothing did.
    pl_finding finding;          // What to report if no cause is found.
    int32_t right;               // Cases whose output was right.
    const pl_check_state *check; // Whose it is, unless nothing went wrong.
    char mixup[1024];            // A mistake whose undoing cured it (mixups.h), or empty;
    int32_t mixup_line;          // and where that is.
} pl_symptom;

// A blank finding about the code in its present form.
pl_finding pl_check_finding(const pl_check_state *check, pl_finding_kind kind);

// Tells the user what is going on.
void pl_check_show_activity(const pl_check_state *check, const char *activity, double share);

// Options for a worker that runs the code in its present form, untimed.
pl_worker_options pl_check_worker_options(const pl_check_state *check);

// Appends the cases of one set. A case that the user gave stands for the ladder and the random set,
// and if it is small, for the detectors' too.
void pl_check_cases(const pl_check_state *check, pl_case_set set, pl_strings *cases);

// Builds a case, unless it is beyond the code's contract. Release it with pl_problem_free().
bool pl_check_problem(const pl_check_state *check, const char *options, pl_problem *problem);

// Loads a problem and runs it once.
pl_outcome pl_check_run(const pl_check_state *check, pl_worker *worker, const pl_problem *problem);

// Copies what a tool printed to the log for --verbose.
void pl_check_log(const pl_check_state *check, const char *tool, const pl_text *output);

// Appends a compiler's arguments for the program's sources, flags and libraries.
void pl_program_add_inputs(const pl_program *program, pl_strings *arguments);

#endif
