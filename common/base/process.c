#include "base/process.h"

#include "base/clock.h"
#include "base/paths.h"

#include <parlab/sizes.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#else
extern char **environ;
#endif

// The living children, for pl_process_kill_all().
static volatile sig_atomic_t children[512];

// The place of a child among them, or with 0 a free one. -1 if there is none.
static int32_t place_of(pid_t child) {
    for (int32_t i = 0; i < PL_COUNT(children); i++) {
        if (children[i] == child) {
            return i;
        }
    }
    return -1;
}

void pl_process_kill_all(void) {
    for (int32_t i = 0; i < PL_COUNT(children); i++) {
        if (children[i] > 0) {
            kill(-children[i], SIGKILL);
        }
    }
}

static void add_unless_set(pl_strings *environment, const char *setting) {
    const size_t name_length = strcspn(setting, "=") + 1;
    for (int32_t i = 0; i < environment->count; i++) {
        if (strncmp(environment->items[i], setting, name_length) == 0) {
            return;
        }
    }
    pl_strings_add(environment, "%s", setting);
}

// Among the given settings the last of a name wins, and they all win over our own.
static void merge_environment(const pl_command_line *command, pl_strings *merged) {
    const pl_strings *settings = command->environment;
    for (int32_t i = settings != NULL ? settings->count - 1 : -1; i >= 0; i--) {
        add_unless_set(merged, settings->items[i]);
    }
    for (char **setting = environ; *setting != NULL; setting++) {
        const char *const *prefix = command->withheld;
        while (prefix != NULL && *prefix != NULL && !pl_starts_with(*setting, *prefix)) {
            prefix++;
        }
        if (prefix == NULL || *prefix == NULL) {
            add_unless_set(merged, *setting);
        }
    }
}

// Runs between fork and exec, so it makes only calls that are safe in a signal handler.
static _Noreturn void become(const char *program, const pl_command_line *command,
                             char *const *environment, int output) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGPIPE, SIG_DFL);
    // Moved out of the way first, in case it has one of the numbers that are about to be reused.
    const int channel = command->channel != 0 ? fcntl(command->channel, F_DUPFD_CLOEXEC, 10) : -1;
    if (!command->interactive) {
        setpgid(0, 0);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        dup2(open(command->input != NULL ? command->input : "/dev/null", O_RDONLY | O_CLOEXEC),
             STDIN_FILENO);
    }
    if (channel >= 0) {
        dup2(channel, PL_CHANNEL_FD);
    }
    execve(program, command->arguments->items, environment);
    _exit(127);
}

pl_status pl_process_start(const pl_command_line *command, pl_process *process, pl_error *error) {
    *process = (pl_process){.output_fd = -1, .exit_code = -1};
    char program[PL_PATH_BYTES];
    if (!pl_find_program(command->arguments->items[0], program)) {
        return PL_FAIL(error, PL_UNAVAILABLE, "cannot find the program %s",
                       command->arguments->items[0]);
    }
    const int32_t place = place_of(0);
    if (place < 0) {
        return PL_FAIL(error, PL_UNAVAILABLE, "cannot run more than %d programs at once",
                       PL_COUNT(children));
    }
    int ends[2];
    if (pipe(ends) != 0) {
        return PL_FAIL(error, PL_UNAVAILABLE, "cannot make a pipe: %s", strerror(errno));
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);

    pl_strings environment = {0};
    merge_environment(command, &environment);
    const pid_t pid = fork();
    if (pid == 0) {
        become(program, command, environment.items, ends[1]);
    }
    const int cause = errno;
    pl_strings_free(&environment);
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return PL_FAIL(error, PL_UNAVAILABLE, "cannot start %s: %s", program, strerror(cause));
    }
    process->interactive = command->interactive;
    if (command->interactive) {
        sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &process->on_interrupt);
    } else {
        setpgid(pid, pid); // Also here, or a signal could be sent before the group exists.
    }
    children[place] = pid;
    process->pid = pid;
    process->output_fd = ends[0];
    return PL_OK;
}

static void collect_output(pl_process *process) {
    char block[65536];
    while (process->output_fd >= 0 && process->output_bytes <= PL_OUTPUT_FLOOD) {
        const ssize_t length = read(process->output_fd, block, sizeof block);
        if (length == 0) {
            close(process->output_fd);
            process->output_fd = -1;
        }
        if (length <= 0) {
            return;
        }
        if (process->listener != NULL) {
            // A block empties the pipe; going on could outlast the deadline.
            if (!process->listener(process->listener_context, block, (size_t)length)) {
                process->output_bytes = PL_OUTPUT_FLOOD + 1;
            }
            return;
        }
        process->output_bytes += length;
        if (process->output.length < PL_OUTPUT_KEPT) {
            pl_text_add_bytes(&process->output, block, (size_t)length);
        }
    }
}

// Leaves the process unreaped, so that its group's number cannot be reused before we kill it.
static bool has_ended(const pl_process *process) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

void pl_process_signal(const pl_process *process, int signal) {
    if (process->pid > 0) {
        kill(-process->pid, signal);
    }
}

void pl_process_kill(pl_process *process) {
    if (process->pid <= 0) {
        return;
    }
    pl_process_signal(process, SIGKILL);
    kill(process->pid, SIGKILL); // It may have left its group.
    int status = 0;
    while (waitpid(process->pid, &status, 0) < 0 && errno == EINTR) {
    }
    const int32_t place = place_of(process->pid);
    if (place >= 0) {
        children[place] = 0;
    }
    if (process->interactive) {
        sigaction(SIGINT, &process->on_interrupt, NULL);
    }
    process->pid = 0;
    process->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    process->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    collect_output(process);
    if (process->output_fd >= 0) {
        close(process->output_fd);
        process->output_fd = -1;
    }
}

double pl_process_cpu_seconds(const pl_process *process) {
    struct timespec used = {0};
#ifdef __linux__
    clockid_t clock = 0;
    if (process->pid > 0 && clock_getcpuclockid(process->pid, &clock) == 0) {
        clock_gettime(clock, &used);
    }
#else
    (void)process;
#endif
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

// On a busy machine a process can be late through no fault of its own. It is given more time while
// it is within its allowance and still getting somewhere, which one that is deadlocked is not.
static bool is_overdue(const pl_process *process, double *deadline, double *cpu_seen) {
    const double extension = 2.0;
    const double least_advance = 0.02;
    if (pl_now() <= *deadline) {
        const bool extended = *cpu_seen > 0.0;
        return extended && pl_process_cpu_seconds(process) >= process->cpu_allowance;
    }
    const double cpu = pl_process_cpu_seconds(process);
    const bool overdue = cpu >= process->cpu_allowance || cpu - *cpu_seen < least_advance;
    *deadline = pl_now() + extension;
    *cpu_seen = cpu;
    return overdue;
}

pl_wait pl_process_wait(pl_process *process, int fd, double deadline) {
    double cpu_seen = 0.0;
    while (process->pid > 0) {
        struct pollfd watched[] = {{.fd = fd, .events = POLLIN},
                                   {.fd = process->output_fd, .events = POLLIN}};
        // With its output closed the process is about to end, and nothing else would wake us.
        poll(watched, 2, process->output_fd >= 0 || process->interactive ? 100 : 1);
        collect_output(process);
        const bool flood = process->output_bytes > PL_OUTPUT_FLOOD;
        if (watched[0].revents != 0 && !flood) {
            return PL_WAIT_READY;
        }
        const bool ended = has_ended(process);
        if (flood || ended || is_overdue(process, &deadline, &cpu_seen)) {
            pl_process_kill(process);
            return flood ? PL_WAIT_FLOOD : (ended ? PL_WAIT_ENDED : PL_WAIT_TIMEOUT);
        }
    }
    return PL_WAIT_ENDED;
}

void pl_process_free(pl_process *process) {
    pl_process_kill(process);
    pl_text_free(&process->output);
}

pl_status pl_process_run(const pl_command_line *command, double timeout, pl_process *process,
                         pl_error *error) {
    PL_TRY(pl_process_start(command, process, error));
    const pl_wait end = pl_process_wait(process, -1, pl_now() + timeout);
    if (end != PL_WAIT_ENDED) {
        return PL_FAIL(error, PL_FAILED, "%s was stopped: it %s", command->arguments->items[0],
                       end == PL_WAIT_FLOOD ? "printed without end" : "took too long");
    }
    return PL_OK;
}

pl_short_text pl_telling_line(const char *output) {
    // A linker's own complaint says more than the compiler's "error: linker command failed".
    const char *line = strstr(output, "cannot find");
    line = line != NULL ? line : strstr(output, "error: ");
    line = line != NULL ? line : output;
    pl_short_text text;
    pl_format(text.text, sizeof text.text, "%.*s", (int)strcspn(line, "\n"), line);
    return text;
}
