// The parent's handle on a worker process. Built-in variants, peers, a student's file and a
// plug-in all run through this.
//
//     pl_worker_start -> { pl_worker_load -> { pl_worker_run | pl_worker_time } } -> pl_worker_stop
//
// Each call gives an outcome, also kept in the worker with a message. After a skip the worker can
// take another problem, after a wrong output another run; after anything else only stop it.
#ifndef PARLAB_RUN_WORKER_H
#define PARLAB_RUN_WORKER_H

#include "base/process.h"
#include "run/machine.h"
#include "run/protocol.h"

typedef enum {
    PL_OUTCOME_PASS,
    PL_OUTCOME_SKIP,    // The machine or device cannot run it.
    PL_OUTCOME_ERROR,   // The variant reported a failure; `reply.cause` says of what kind.
    PL_OUTCOME_WRONG,   // The judge rejected the output.
    PL_OUTCOME_OVERRUN, // It wrote into a guard zone.
    PL_OUTCOME_CRASH,   // The process ended.
    PL_OUTCOME_FLOOD,   // It printed without end.
    PL_OUTCOME_TIMEOUT,
} pl_outcome;

typedef struct {
    int32_t threads;    // 0 for every core. A serial variant always gets 1.
    const char *device; // As --device; NULL for the default.
    const char *knobs;  // "name=1,other=2", or NULL.
    double timeout;     // Seconds for each call.
    // Only the answer matters: PoCL then compiles a kernel once rather than per local size, and
    // OpenMP's threads sleep rather than spin, and ignore the user's OMP_* variables.
    bool untimed;
    bool patient;             // Time lost to other programs does not count towards the timeout.
    bool interactive;         // It has the terminal, for the debugger in its prefix.
    const pl_strings *prefix; // A command to run the worker under, such as oclgrind; or NULL.
    const char *program;      // A worker program other than parlab itself; or NULL.
    const pl_strings *environment; // More "NAME=value" settings; or NULL.
} pl_worker_options;

typedef struct {
    pl_process process; // `process.output` is all that it printed.
    int channel;
    double timeout;
    bool patient;
    int32_t threads;
    bool preset;
    pl_outcome outcome;
    char message[2048];
    pl_reply reply;
    pl_verdict verdict;   // Of the last run.
    uint64_t output_hash; // Of the last run.
    bool judged;          // This problem has had a run whose output passed.
} pl_worker;

// Starts a worker and runs the variant's `init`.
pl_outcome pl_worker_start(pl_worker *worker, const pl_variant_ref *variant,
                           const pl_worker_options *options);

// Hands over a problem, which must stay alive until the next is loaded or the worker is stopped.
pl_outcome pl_worker_load(pl_worker *worker, const pl_problem_type *type,
                          const pl_problem *problem);

// Poisons the outputs, computes once, and judges. The output stays in the problem's arrays.
pl_outcome pl_worker_run(pl_worker *worker, const pl_problem_type *type, const pl_problem *problem);

// Computes without judging; `reply.seconds.compute` is then the mean time of the batch.
pl_outcome pl_worker_time(pl_worker *worker, int32_t warm_ups, int32_t batch);

// Freezes the worker until its next call, so that its idle threads take no time from others.
void pl_worker_pause(const pl_worker *worker);

// Lets the variant release its resources and the process end. Gives the outcome of that alone, and
// leaves `process.output` in place until pl_worker_free().
pl_outcome pl_worker_stop(pl_worker *worker);

// Kills the worker if it still runs, and releases everything. Safe on a zeroed struct.
void pl_worker_free(pl_worker *worker);

#endif
