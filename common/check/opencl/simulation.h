// A worker, or any program, under Oclgrind.
#ifndef PARLAB_CHECK_OPENCL_SIMULATION_H
#define PARLAB_CHECK_OPENCL_SIMULATION_H

#include "check/opencl/records.h"
#include "check/state.h"

typedef struct {
    bool counting;       // The device is the same everywhere, and not one like the real device.
    bool sparse;         // Take sparse arrays.
    bool glimpse;        // Stop early: see PL_TRACE_GLIMPSE.
    bool on_device;      // Run a whole program as it is, without Oclgrind.
    double most_work;    // If not 0, the process is stopped once it has done more.
    double seconds;      // For each case, unless the user gave a timeout.
    const char *setting; // One more for the environment, or NULL.
} pl_simulation_options;

// Start from {0}.
typedef struct {
    const pl_check_state *check;
    pl_worker worker; // Of a whole program, only the process, the outcome and the message.
    pl_records records;
    pl_error trouble; // With the machine, such as a full disk.
} pl_simulation;

// Finds the copy of Oclgrind that the launcher unpacked beside parlab, or else one on $PATH.
bool pl_find_oclgrind(char path[PL_PATH_BYTES]);

pl_outcome pl_simulation_start(pl_simulation *simulation, const pl_check_state *check,
                               const pl_simulation_options *options);

// Runs one problem. The records then hold its tally, and its reports after any from before.
pl_outcome pl_simulation_run(pl_simulation *simulation, const pl_problem *problem);

// Starts, and runs one problem.
pl_outcome pl_simulation_try(pl_simulation *simulation, const pl_check_state *check,
                             const pl_simulation_options *options, const pl_problem *problem);

// Runs a whole program to its end. Any exit status but 0 is PL_OUTCOME_CRASH.
pl_outcome pl_simulation_command(pl_simulation *simulation, const pl_check_state *check,
                                 const pl_simulation_options *options, const pl_strings *program);

// Whether Oclgrind, or the tracing of it, gave up for a reason of its own.
bool pl_simulation_broke(const pl_simulation *simulation);

// Whether the last run came to its end, with its output right or wrong.
bool pl_simulation_finished(const pl_simulation *simulation);

// Why not, if it did not.
pl_short_text pl_simulation_obstacle(const pl_simulation *simulation);

// Releases everything, and leaves it ready to start again.
void pl_simulation_end(pl_simulation *simulation);

// Whether parlab was built with its plug-in for Oclgrind, and where that is.
bool pl_find_trace_library(char path[PL_PATH_BYTES]);

// Shows Oclgrind a kernel with planted faults now, whatever is remembered of it. PL_UNAVAILABLE is
// Oclgrind's failure, and PL_FAILED the machine's.
pl_status pl_simulation_self_test(pl_error *error);

// Whether Oclgrind is installed and finds planted faults. If not, says so in `findings`.
bool pl_simulation_works(pl_findings *findings);

// How many a plain kernel's launch line asks for.
double pl_work_items(const pl_plain *plain, const pl_problem *problem);

// The code that the functions of simulator.h examine.
pl_check_state pl_simulation_state(const pl_check_request *request, const pl_variant_ref *variant,
                                   const char *knobs, pl_findings *findings);

#endif
