// Child processes: started with exec and no shell, each in a process group of its own so that
// nothing it starts outlives it, with standard output and error captured together.
#ifndef PARLAB_BASE_PROCESS_H
#define PARLAB_BASE_PROCESS_H

#include <parlab/error.h>
#include <parlab/text.h>

#include <signal.h>
#include <sys/types.h>

enum {
    PL_CHANNEL_FD = 3,              // Where a child finds its channel.
    PL_OUTPUT_KEPT = 1024 * 1024,   // Output is kept up to here,
    PL_OUTPUT_FLOOD = 16 * 1048576, // and a child that prints more than this is stopped.
};

typedef struct {
    const pl_strings *arguments;   // The program and its arguments.
    const pl_strings *environment; // "NAME=value" settings over our own; may be NULL.
    const char *const *withheld;   // Prefixes of our own that it does not get, then NULL; or NULL.
    int channel;                   // A descriptor to hand over as PL_CHANNEL_FD; 0 for none.
    const char *input;             // A file for its standard input; NULL for an empty one.
    bool interactive; // It has our terminal and our group, and until it ends, Ctrl-C is for it
                      // alone.
} pl_command_line;

typedef struct {
    pid_t pid; // 0 once it has ended.
    int output_fd;
    pl_text output;
    int64_t output_bytes; // All that it printed, kept or not.
    int exit_code;        // Once ended: its exit status, or -1 after a signal.
    double cpu_allowance; // If set, a wait outlasts its deadline until it has had these seconds.
    int signal;           // Once ended: the signal that ended it, or 0.
    // Once set, it gets the output instead, however much there is. False stops it as a flood.
    bool (*listener)(void *context, const char *bytes, size_t length);
    void *listener_context;
    bool interactive;
    struct sigaction on_interrupt; // Our own, to put back.
} pl_process;

typedef enum {
    PL_WAIT_READY,   // The descriptor can be read.
    PL_WAIT_ENDED,   // The process ended by itself.
    PL_WAIT_TIMEOUT, // It ran past the deadline, and was killed.
    PL_WAIT_FLOOD,   // It printed too much, and was killed.
} pl_wait;

pl_status pl_process_start(const pl_command_line *command, pl_process *process, pl_error *error);

// Collects output until `fd` can be read (-1 for none), the process ends, or pl_now() passes the
// deadline.
pl_wait pl_process_wait(pl_process *process, int fd, double deadline);

// The processor time of all its threads so far, or 0 where the system does not tell.
double pl_process_cpu_seconds(const pl_process *process);

// Sends a signal to the process and all that it started.
void pl_process_signal(const pl_process *process, int signal);

// Kills the process if it still runs. Its output stays.
void pl_process_kill(pl_process *process);

// Kills it and releases its output. Safe on a zeroed struct.
void pl_process_free(pl_process *process);

// Runs a command to its end. PL_OK means that it ended by itself, whatever its exit_code.
// Call pl_process_free() in either case.
pl_status pl_process_run(const pl_command_line *command, double timeout, pl_process *process,
                         pl_error *error);

// Kills every child. Safe in a signal handler.
void pl_process_kill_all(void);

// The line of a tool's output that best says why it failed.
pl_short_text pl_telling_line(const char *output);

#endif
