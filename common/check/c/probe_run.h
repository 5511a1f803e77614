// Runs the code in a tool's probe: on a lesson's cases, or as a whole program.
#ifndef PARLAB_CHECK_C_PROBE_RUN_H
#define PARLAB_CHECK_C_PROBE_RUN_H

#include "check/c/tools.h"

// The team under a detector: two threads can miss a race that needs a third.
enum { PL_DETECTOR_THREADS = 4 };

typedef struct {
    pl_tool tool;
    const pl_strings *cases; // NULL for a whole program.
    int32_t essential;       // The cases after this many are run only while they come cheap.
    bool may_be_slow;        // Even those may be too large for it.
    double seconds;          // For each case or the program, unless the user gave a time; or 0.
    pl_steering steering;    // With 0 threads for the usual number.
    bool optional;           // If the tool cannot run, nothing is missing.
    pl_text *said;           // Gets all that the probe says, unless it is NULL.
    const char *setting;     // One more for the environment, or NULL.
} pl_probe_plan;

// The numbers of PL_PROBE_COUNTS.
typedef struct {
    int64_t bytes_read;
    int64_t bytes_written;
    int64_t atomics;
    int64_t barriers;
    int64_t work;
    int64_t span;
    int64_t locked_work;
} pl_probe_counts;

typedef struct {
    int32_t cases_run; // To their end. A whole program is one.
    bool found;
    pl_finding finding;     // The first fault that the tool reported.
    pl_symptom symptom;     // The first wrong output that came without a report.
    bool too_slow;          // It ran out of time, which need not be the code's fault.
    char trouble[512];      // Why it stopped with neither a report nor an output, or "".
    pl_probe_counts counts; // Of the last case,
    int64_t outputs;        // with the elements in its first output,
    double size;            // and its work plus all its elements.
} pl_probe_result;

// Stops at the first report. A tool that cannot start is added to the code's `missing`, and the
// races of a whole program to its findings.
void pl_probe_run(pl_tools *tools, pl_check_state *check, const pl_probe_plan *plan,
                  pl_probe_result *result);

// The same for one case, which may be slow, with a tool that is optional.
void pl_probe_run_case(pl_tools *tools, pl_check_state *check, pl_probe_plan plan,
                       const char *options, pl_probe_result *result);

// Runs one problem, and leaves the ended worker for the caller to read and free. False if the tool
// cannot start, which `missing` then says.
bool pl_probe_run_problem(pl_tools *tools, pl_check_state *check, const pl_probe_plan *plan,
                          const pl_problem *problem, pl_worker *worker);

// Says in `missing` that a run stopped short, if it did.
void pl_probe_note_trouble(const pl_check_state *check, pl_tool tool,
                           const pl_probe_result *result);

// The threads that a detector gives the code.
int32_t pl_probe_threads(const pl_check_state *check);

#endif
