#include "check/opencl/simulation.h"

#include "base/clock.h"
#include "base/paths.h"
#include "opencl/session.h"
#include "run/device_list.h"
#include "run/file/contract.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __APPLE__
extern char **environ;
#endif

// Roomy enough for any kernel that a real device takes.
static const pl_device fixed_device = {.max_group = 4096, .local_bytes = 16 << 20};

pl_check_state pl_simulation_state(const pl_check_request *request, const pl_variant_ref *variant,
                                   const char *knobs, pl_findings *findings) {
    const pl_variant *definition = pl_variant_definition(variant);
    const char *own = request->file != NULL ? request->file : variant->source;
    return (pl_check_state){.request = request,
                            .findings = findings,
                            .variant = *variant,
                            .source = definition != NULL ? definition->file : own,
                            .knobs = knobs != NULL ? knobs : ""};
}

double pl_work_items(const pl_plain *plain, const pl_problem *problem) {
    double items = 1.0;
    for (int32_t i = 0; i < plain->launch.dimensions; i++) {
        items *= (double)pl_extent_value(&plain->launch.global[i], problem);
    }
    return items;
}

bool pl_find_oclgrind(char path[PL_PATH_BYTES]) {
    char own[PL_PATH_BYTES];
    pl_format(own, sizeof own, "%s/lib/parlab/oclgrind/bin/oclgrind", pl_prefix_folder());
    return pl_find_program(own, path) || pl_find_program("oclgrind", path);
}

bool pl_find_trace_library(char path[PL_PATH_BYTES]) {
    pl_format(path, PL_PATH_BYTES, "%s/lib/parlab/" PL_TRACE_LIBRARY, pl_prefix_folder());
    return pl_is_file(path);
}

static const pl_device *real_device(const pl_check_request *request) {
    const pl_device *device = pl_device_chosen(request->worker.device);
    return device != NULL ? device : &fixed_device;
}

// The user's own settings could skip groups, change the code, or wait for a keyboard.
static void drop_users_settings(pl_strings *command) {
    pl_strings_add(command, "env");
    for (char **setting = environ; *setting != NULL; setting++) {
        if (pl_starts_with(*setting, "OCLGRIND_") || pl_starts_with(*setting, "PARLAB_TRACE_")) {
            pl_strings_add(command, "-u");
            pl_strings_add(command, "%.*s", (int)strcspn(*setting, "="), *setting);
        }
    }
}

// Everything that comes before the program's own name.
static void add_command(const pl_simulation *simulation, const pl_simulation_options *options,
                        pl_strings *command) {
    const pl_check_request *request = simulation->check->request;
    pl_strings_add_all(command, request->worker.prefix);
    drop_users_settings(command);
    if (options->on_device) {
        return;
    }
    const char *libraries = getenv("LD_LIBRARY_PATH");
    pl_strings_add(command, "LD_LIBRARY_PATH=%s/lib/parlab%s%s", pl_prefix_folder(),
                   libraries != NULL ? ":" : "", libraries != NULL ? libraries : "");
    char oclgrind[PL_PATH_BYTES];
    pl_strings_add(command, "%s", pl_find_oclgrind(oclgrind) ? oclgrind : "oclgrind");
    // An optimiser would keep racing memory in registers, and merge lines.
    pl_strings_split(command, "--build-options -cl-opt-disable --plugins " PL_TRACE_LIBRARY, " ");
    pl_strings_split(command, "--log /dev/null --compute-units 4 --constant-mem-size 134217728",
                     " ");
    const pl_device *device = options->counting ? &fixed_device : real_device(request);
    pl_strings_add(command, "--max-wgsize");
    pl_strings_add(command, "%" PRId64, device->max_group);
    pl_strings_add(command, "--local-mem-size");
    pl_strings_add(command, "%" PRId64, device->local_bytes);
    // Oclgrind puts its own library first, and the tracing one has to come before it.
    pl_strings_split(command, "env LD_PRELOAD=" PL_TRACE_LIBRARY ":liboclgrind-rt.so", " ");
    pl_strings_add(command, PL_TRACE_FILE "=%s", simulation->records.path);
    pl_strings_split(command, options->sparse ? PL_SIMULATE_SPARSE "=1" : "", " ");
    pl_strings_split(command, options->glimpse ? PL_TRACE_GLIMPSE "=1" : "", " ");
    if (options->setting != NULL) {
        pl_strings_add(command, "%s", options->setting);
    }
    if (options->most_work > 0.0) {
        pl_strings_add(command, PL_TRACE_MOST_WORK "=%.0f", options->most_work + 1);
    }
}

static bool prepare(pl_simulation *simulation, const pl_check_state *check,
                    const pl_simulation_options *options, pl_strings *command) {
    simulation->check = check;
    if (pl_records_open(&simulation->records, &simulation->trouble) != PL_OK) {
        simulation->worker.outcome = PL_OUTCOME_ERROR;
        return false;
    }
    add_command(simulation, options, command);
    return true;
}

static double seconds_for(const pl_check_state *check, const pl_simulation_options *options) {
    const double given = check->request->worker.timeout;
    return given > 0.0 ? given : options->seconds;
}

static pl_outcome collect(pl_simulation *simulation) {
    pl_records_read(&simulation->records, &simulation->trouble);
    const char *failure =
        strstr(pl_text_string(&simulation->worker.process.output), PL_TRACE_FAILURE);
    if (failure != NULL) {
        failure += strlen(PL_TRACE_FAILURE);
        pl_error_set(&simulation->trouble, PL_UNAVAILABLE, "%.*s", (int)strcspn(failure, "\n"),
                     failure);
    }
    return simulation->worker.outcome;
}

pl_outcome pl_simulation_start(pl_simulation *simulation, const pl_check_state *check,
                               const pl_simulation_options *options) {
    pl_strings command = {0};
    if (!prepare(simulation, check, options, &command)) {
        return simulation->worker.outcome;
    }
    pl_worker_options worker = pl_check_worker_options(check);
    worker.device = NULL;
    worker.prefix = &command;
    worker.timeout = seconds_for(check, options);
    pl_worker_start(&simulation->worker, &check->variant, &worker);
    pl_strings_free(&command);
    return collect(simulation);
}

pl_outcome pl_simulation_run(pl_simulation *simulation, const pl_problem *problem) {
    simulation->records.tally = (pl_tally){0};
    pl_check_run(simulation->check, &simulation->worker, problem);
    return collect(simulation);
}

pl_outcome pl_simulation_try(pl_simulation *simulation, const pl_check_state *check,
                             const pl_simulation_options *options, const pl_problem *problem) {
    const pl_outcome outcome = pl_simulation_start(simulation, check, options);
    return outcome == PL_OUTCOME_PASS ? pl_simulation_run(simulation, problem) : outcome;
}

// A program may print any amount, and it is the end that says why it stopped.
static bool keep_the_end(void *context, const char *bytes, size_t length) {
    pl_text *output = context;
    if (output->length > PL_OUTPUT_KEPT) {
        const size_t dropped = output->length / 2;
        output->length -= dropped;
        memmove(output->data, output->data + dropped, output->length + 1);
    }
    pl_text_add_bytes(output, bytes, length);
    return true;
}

pl_outcome pl_simulation_command(pl_simulation *simulation, const pl_check_state *check,
                                 const pl_simulation_options *options, const pl_strings *program) {
    pl_worker *worker = &simulation->worker;
    pl_process *process = &worker->process;
    pl_strings command = {0};
    if (!prepare(simulation, check, options, &command)) {
        return worker->outcome;
    }
    // A binary from PyOpenCL's cache has no source, and may have been optimised.
    pl_strings_add(&command, "PYOPENCL_NO_CACHE=1");
    pl_strings_add(&command, "PYOPENCL_CTX=0");
    pl_strings_add_all(&command, program);
    const pl_command_line line = {.arguments = &command,
                                  .environment = check->request->worker.environment,
                                  .input = check->request->program->input};
    const double seconds = seconds_for(check, options);
    worker->outcome = PL_OUTCOME_ERROR;
    if (pl_process_start(&line, process, &simulation->trouble) == PL_OK) {
        process->listener = keep_the_end;
        process->listener_context = &process->output;
        process->cpu_allowance = seconds;
        const bool ended = pl_process_wait(process, -1, pl_now() + seconds) == PL_WAIT_ENDED;
        worker->outcome = !ended                    ? PL_OUTCOME_TIMEOUT
                          : process->exit_code != 0 ? PL_OUTCOME_CRASH
                                                    : PL_OUTCOME_PASS;
        pl_format(worker->message, sizeof worker->message, "%s", pl_seconds_text(seconds).text);
    }
    pl_strings_free(&command);
    return collect(simulation);
}

// When it cannot even make the kernel, Oclgrind only prints that. The reason is on the next line.
static const char *fatal_error(const pl_simulation *simulation) {
    const pl_report *fatal = pl_records_find(&simulation->records, PL_REPORT_FATAL);
    const char *title =
        strstr(fatal != NULL ? fatal->message : pl_text_string(&simulation->worker.process.output),
               "OCLGRIND FATAL ERROR");
    return title != NULL ? title + strcspn(title, "\n") : NULL;
}

bool pl_simulation_broke(const pl_simulation *simulation) {
    return simulation->trouble.status != PL_OK || fatal_error(simulation) != NULL;
}

bool pl_simulation_finished(const pl_simulation *simulation) {
    const pl_outcome outcome = simulation->worker.outcome;
    return (outcome == PL_OUTCOME_PASS || outcome == PL_OUTCOME_WRONG) &&
           !pl_simulation_broke(simulation);
}

pl_short_text pl_simulation_obstacle(const pl_simulation *simulation) {
    const char *fatal = fatal_error(simulation);
    const char *reason = simulation->trouble.status != PL_OK ? simulation->trouble.message
                         : fatal != NULL                     ? fatal + strspn(fatal, "\n\t")
                                                             : simulation->worker.message;
    const char *build_error = strstr(reason, "error: ");
    reason = build_error != NULL ? build_error : reason;
    pl_short_text text;
    pl_format(text.text, sizeof text.text, "%.*s", (int)strcspn(reason, "\n"), reason);
    return text;
}

void pl_simulation_end(pl_simulation *simulation) {
    pl_worker_free(&simulation->worker);
    pl_records_free(&simulation->records);
    simulation->trouble = (pl_error){0};
}
