// Starting a worker's process, talking to it, and saying how it ended.
#ifndef PARLAB_RUN_WORKER_PROCESS_H
#define PARLAB_RUN_WORKER_PROCESS_H

#include "run/worker.h"

// `may_pin` lets a user's OMP_PROC_BIND through.
pl_outcome pl_worker_spawn(pl_worker *worker, const pl_worker_options *options, int32_t threads,
                           bool may_pin);

void pl_worker_send_order(const pl_worker *worker, pl_order order);
pl_outcome pl_worker_receive(pl_worker *worker, void *message, size_t bytes);
pl_outcome pl_worker_await_reply(pl_worker *worker);

// Records an outcome with its message, and gives it back.
pl_outcome pl_worker_conclude(pl_worker *worker, pl_outcome outcome, const char *format, ...)
    PL_PRINTF(3, 4);
// The same for a process that ended, or was ended, before its time.
pl_outcome pl_worker_conclude_end(pl_worker *worker, pl_wait end);

#endif
