// parlab run --debug: one run of a small case, under gdb or in Oclgrind's debugger.
#include "base/paths.h"
#include "check/opencl/simulation.h"
#include "check/source.h"
#include "cli/subject.h"
#include "model/request.h"
#include "opencl/session.h"
#include "terminal/terminal.h"

#include <math.h>

// A rung is built again from its source, as a plug-in would be.
static pl_status build_unoptimised(const pl_check_state *check, pl_own_file *file,
                                   pl_variant_ref *variant, pl_error *error) {
    char path[PL_PATH_BYTES];
    pl_source_path(check->request, check->source, path);
    PL_TRY(pl_own_file_open(check->request->problem_type, path, file, error));
    file->uses_parts = file->uses_parts || check->request->file == NULL;
    const pl_toolchain toolchain = {.compiler = pl_default_compiler(), .flags = "-O0 -g3 -w"};
    pl_text log = {0};
    const pl_status status = pl_own_file_build(file, &toolchain, variant, &log, error);
    pl_text_free(&log);
    variant->backend = check->variant.backend;
    return status;
}

static pl_status add_gdb(const pl_variant_ref *variant, pl_strings *command, pl_error *error) {
    char path[PL_PATH_BYTES];
    if (!pl_find_program("gdb", path)) {
        return PL_FAIL(error, PL_UNAVAILABLE, "--debug needs gdb: sudo apt-get install gdb");
    }
    pl_strings_split(command,
                     "gdb\n-q\n-iex\nset debuginfod enabled off\n-ex\nset breakpoint pending on\n"
                     "-ex\nset print thread-events off\n-ex\nset confirm off\n-ex",
                     "\n");
    // parlab has functions of the same names.
    pl_strings_add(command, "break -source \"%s\" -function %s", pl_base_name(variant->source),
                   pl_variant_is_plain(variant) ? variant->plain.name : "compute");
    pl_strings_split(command, "-ex run --args", " ");
    pl_print_wrapped(stdout, PL_DIM, "gdb: ",
                     "`next` steps, `print a[0]@6` shows six elements, `break 12` and `continue` "
                     "run to line 12, `info threads` lists the threads, and `quit` ends. "
                     "It finds your file only once the run has begun.");
    return PL_OK;
}

static pl_status add_oclgrind(pl_strings *command, pl_error *error) {
    char path[PL_PATH_BYTES];
    if (!pl_find_oclgrind(path)) {
        return PL_FAIL(error, PL_UNAVAILABLE,
                       "--debug needs Oclgrind; `parlab doctor detectors` gives the cure");
    }
    pl_strings_add(command, "%s", path);
    pl_strings_split(
        command, "--interactive --build-options -cl-opt-disable env " PL_UNMARKED_LINES "=1", " ");
    pl_print_wrapped(stdout, PL_DIM, "Oclgrind: ",
                     "`next` steps, `print a[0]` shows a value, `workitem 3 1` goes to another "
                     "work-item, `break 12` and `continue` run to line 12, and `quit` ends.");
    return PL_OK;
}

static pl_status run_in_debugger(const pl_check_state *check, const pl_variant_ref *variant,
                                 const pl_problem *problem, pl_error *error) {
    pl_strings command = {0};
    const pl_status found = variant->backend == PL_OPENCL ? add_oclgrind(&command, error)
                                                          : add_gdb(variant, &command, error);
    pl_worker_options options = pl_check_worker_options(check);
    options.prefix = &command;
    options.device = NULL;
    options.timeout = INFINITY;
    options.interactive = true;
    pl_worker worker = {0};
    fflush(stdout);
    if (found == PL_OK && pl_worker_start(&worker, variant, &options) == PL_OUTCOME_PASS) {
        pl_check_run(check, &worker, problem);
    }
    const pl_outcome outcome = worker.outcome;
    if (found == PL_OK && outcome != PL_OUTCOME_CRASH) {
        pl_print_wrapped(stdout, outcome == PL_OUTCOME_PASS ? PL_GREEN : PL_RED,
                         outcome == PL_OUTCOME_PASS ? "right " : "wrong: ",
                         outcome == PL_OUTCOME_PASS ? "on this case" : worker.message);
        fflush(stdout);
        pl_worker_stop(&worker);
    }
    pl_worker_free(&worker);
    pl_strings_free(&command);
    PL_TRY(found);
    // To quit early is no failure.
    return outcome == PL_OUTCOME_PASS || outcome == PL_OUTCOME_CRASH ? PL_OK : PL_FAILED;
}

static pl_status debug(const pl_subject *subject, const pl_check_state *check, pl_error *error) {
    pl_own_file file = {0};
    pl_variant_ref variant = check->variant;
    pl_text options = {0};
    pl_problem problem;
    pl_status status =
        variant.backend == PL_OPENCL ? PL_OK : build_unoptimised(check, &file, &variant, error);
    status = status == PL_OK ? pl_subject_small_case(subject, &variant, &options, &problem, error)
                             : status;
    if (status == PL_OK) {
        pl_print(stdout, PL_BOLD, "%s", check->source);
        pl_print(stdout, PL_PLAIN, " on %s\n", pl_text_string(&options));
        status = run_in_debugger(check, &variant, &problem, error);
        pl_problem_free(problem.type, &problem);
    }
    pl_text_free(&options);
    pl_own_file_close(&file);
    return status;
}

pl_status pl_debug_case(const pl_subject *subject, pl_error *error) {
    return pl_subject_build(subject, debug, error);
}
