#include "run/worker_process.h"

#include "base/clock.h"
#include "base/paths.h"
#include "run/machine.h"
#include "run/serve.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

pl_outcome pl_worker_conclude(pl_worker *worker, pl_outcome outcome, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(worker->message, sizeof worker->message, format, arguments);
    va_end(arguments);
    worker->outcome = outcome;
    return outcome;
}

static const char *likely_cause(int signal) {
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        return "; it used memory far outside its arrays, or wrote to an input";
    case SIGFPE:
        return "; it divided a whole number by zero";
    case SIGKILL:
        return "; the machine probably ran out of memory";
    default:
        return "";
    }
}

pl_outcome pl_worker_conclude_end(pl_worker *worker, pl_wait end) {
    const pl_process *process = &worker->process;
    if (end == PL_WAIT_TIMEOUT) {
        return pl_worker_conclude(worker, PL_OUTCOME_TIMEOUT,
                                  "still running after %g s, and stopped", worker->timeout);
    }
    if (end == PL_WAIT_FLOOD) {
        return pl_worker_conclude(worker, PL_OUTCOME_FLOOD, "stopped after printing more than %s",
                                  pl_bytes_text(PL_OUTPUT_FLOOD).text);
    }
    if (process->signal != 0) {
        return pl_worker_conclude(worker, PL_OUTCOME_CRASH, "killed by signal %d (%s)%s",
                                  process->signal, strsignal(process->signal),
                                  likely_cause(process->signal));
    }
    return pl_worker_conclude(worker, PL_OUTCOME_CRASH,
                              "its process exited with status %d before it was done",
                              process->exit_code);
}

// Waits for a message without ever blocking on a worker that sends only part of one.
pl_outcome pl_worker_receive(pl_worker *worker, void *message, size_t bytes) {
    const double deadline = pl_now() + worker->timeout;
    if (worker->patient) {
        worker->process.cpu_allowance = pl_process_cpu_seconds(&worker->process) + worker->timeout;
    }
    for (size_t done = 0; done < bytes;) {
        const pl_wait end = pl_process_wait(&worker->process, worker->channel, deadline);
        if (end != PL_WAIT_READY) {
            return pl_worker_conclude_end(worker, end);
        }
        const ssize_t received =
            recv(worker->channel, (char *)message + done, bytes - done, MSG_DONTWAIT);
        if (received == 0 || (received < 0 && errno != EINTR && errno != EAGAIN)) {
            return pl_worker_conclude_end(worker, pl_process_wait(&worker->process, -1, deadline));
        }
        done += received > 0 ? (size_t)received : 0;
    }
    return PL_OUTCOME_PASS;
}

pl_outcome pl_worker_await_reply(pl_worker *worker) {
    pl_reply reply = {0};
    if (pl_worker_receive(worker, &reply, sizeof reply) != PL_OUTCOME_PASS) {
        return worker->outcome;
    }
    // The worker runs other people's code, so its strings are not trusted to end.
    reply.error.message[sizeof reply.error.message - 1] = '\0';
    reply.device[sizeof reply.device - 1] = '\0';
    reply.description[sizeof reply.description - 1] = '\0';
    reply.knobs_read[sizeof reply.knobs_read - 1] = '\0';
    reply.forms[sizeof reply.forms - 1] = '\0';
    worker->reply = reply;
    if (reply.error.status == PL_OK) {
        return pl_worker_conclude(worker, PL_OUTCOME_PASS, "%s", "");
    }
    return pl_worker_conclude(
        worker, reply.error.status == PL_UNAVAILABLE ? PL_OUTCOME_SKIP : PL_OUTCOME_ERROR, "%s",
        reply.error.message);
}

// A failed send needs no check of its own: the wait for the reply finds the worker gone.
void pl_worker_send_order(const pl_worker *worker, pl_order order) {
    pl_process_signal(&worker->process, SIGCONT);
    pl_channel_send(worker->channel, &order, sizeof order, NULL, 0);
}

static void add_environment(const pl_worker_options *options, int32_t threads, bool may_pin,
                            pl_strings *environment) {
    // PoCL's limit changed its name in version 4.
    static const char *const thread_limits[] = {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS",
                                                "POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT"};
    for (int32_t i = 0; i < PL_COUNT(thread_limits); i++) {
        pl_strings_add(environment, "%s=%d", thread_limits[i], threads);
    }
    pl_strings_add(environment, "OMP_DYNAMIC=false");
    // A user's OMP_PROC_BIND pins the first thread, and PoCL's or a peer's would all join it there.
    if (!may_pin) {
        pl_strings_add(environment, "OMP_PROC_BIND=false");
    }
    // Left alone, PoCL's threads often wake on one core, and a short launch is over before they
    // part. It pins thread i to core i, whichever cores it was allowed.
    if (!options->untimed && threads == pl_core_count() &&
        threads == sysconf(_SC_NPROCESSORS_CONF) && getenv("POCL_AFFINITY") == NULL) {
        pl_strings_add(environment, "POCL_AFFINITY=1");
    }
    if (options->untimed) {
        pl_strings_add(environment, "POCL_WORK_GROUP_SPECIALIZATION=0");
        pl_strings_add(environment, "OMP_WAIT_POLICY=passive");
    }
    for (int32_t i = 0; options->environment != NULL && i < options->environment->count; i++) {
        pl_strings_add(environment, "%s", options->environment->items[i]);
    }
}

pl_outcome pl_worker_spawn(pl_worker *worker, const pl_worker_options *options, int32_t threads,
                           bool may_pin) {
    *worker =
        (pl_worker){.timeout = options->timeout, .patient = options->patient, .threads = threads};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return pl_worker_conclude(worker, PL_OUTCOME_SKIP, "cannot make a socket: %s",
                                  strerror(errno));
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
#ifdef SO_NOSIGPIPE
    setsockopt(ends[0], SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
    worker->channel = ends[0];

    pl_strings arguments = {0};
    for (int32_t i = 0; options->prefix != NULL && i < options->prefix->count; i++) {
        pl_strings_add(&arguments, "%s", options->prefix->items[i]);
    }
    if (options->program != NULL) {
        pl_strings_add(&arguments, "%s", options->program);
    } else {
        pl_strings_add(&arguments, "%s/bin/parlab", pl_prefix_folder());
    }
    pl_strings_add(&arguments, PL_WORKER_ARGUMENT);
    pl_strings environment = {0};
    add_environment(options, threads, may_pin, &environment);

    // A user may tune a timed run, but a verdict must not depend on how they did.
    static const char *const openmp_settings[] = {"OMP_", "GOMP_", "KMP_", "LIBOMP", NULL};
    pl_error error = {0};
    const pl_status status =
        pl_process_start(&(pl_command_line){.arguments = &arguments,
                                            .environment = &environment,
                                            .withheld = options->untimed ? openmp_settings : NULL,
                                            .channel = ends[1],
                                            .interactive = options->interactive},
                         &worker->process, &error);
    close(ends[1]);
    pl_strings_free(&arguments);
    pl_strings_free(&environment);
    return pl_worker_conclude(worker, status == PL_OK ? PL_OUTCOME_PASS : PL_OUTCOME_SKIP, "%s",
                              error.message);
}
