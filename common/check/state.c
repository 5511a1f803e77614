#include "check/state.h"

#include "base/shell_words.h"
#include "model/request.h"
#include "problem/cases.h"

#include <string.h>

// Seconds for one run of a small case, which may include the driver's compiling a kernel.
enum { RUN_SECONDS = 7 };

// Fixed, so that a verdict does not depend on the machine; odd, so that rows divide unevenly.
enum { HOST_THREADS = 3 };

pl_finding pl_check_finding(const pl_check_state *check, pl_finding_kind kind) {
    pl_finding finding = {.kind = kind};
    pl_format(finding.file, sizeof finding.file, "%s", check->source);
    pl_format(finding.knobs, sizeof finding.knobs, "%s", check->knobs);
    return finding;
}

void pl_check_show_activity(const pl_check_state *check, const char *activity, double share) {
    if (check->request->show_activity != NULL) {
        check->request->show_activity(activity, share);
    }
}

pl_worker_options pl_check_worker_options(const pl_check_state *check) {
    pl_worker_options options = check->request->worker;
    options.knobs = check->knobs;
    options.untimed = true;
    if (options.timeout <= 0.0) {
        options.timeout = RUN_SECONDS;
        options.patient = true;
    }
    if (options.threads == 0 && check->variant.backend != PL_OPENCL) {
        options.threads = HOST_THREADS;
    }
    return options;
}

// Whether the detectors can take it in their stride.
static bool is_small(const pl_check_state *check, const char *options) {
    const double most_work = 1e5;
    pl_problem problem;
    if (!pl_check_problem(check, options, &problem)) {
        return false;
    }
    const bool small = problem.work <= most_work && !pl_has_sparse_array(&problem);
    pl_problem_free(problem.type, &problem);
    return small;
}

void pl_check_cases(const pl_check_state *check, pl_case_set set, pl_strings *cases) {
    const pl_check_request *request = check->request;
    const char *given = request->problem;
    if (given != NULL &&
        (set == PL_CASES_LADDER || (set == PL_CASES_DETECTOR && is_small(check, given)))) {
        pl_strings_add(cases, "%s", given);
    } else if (given == NULL || set != PL_CASES_RANDOM) {
        pl_random random = pl_random_stream(request->seed, 0);
        pl_problem_cases(request->problem_type, set, &random, cases);
        pl_strings_add_all(cases, set == PL_CASES_RANDOM ? request->more_cases : NULL);
    }
}

bool pl_check_problem(const pl_check_state *check, const char *options, pl_problem *problem) {
    const pl_problem_type *type = check->request->problem_type;
    pl_error error = {0};
    const pl_status status =
        pl_problem_make_case(type, options, check->request->seed, problem, &error);
    if (status == PL_UNAVAILABLE) {
        pl_strings_add(&check->findings->missing, "not every case could be made: %s",
                       error.message);
        return false;
    }
    if (status != PL_OK) {
        pl_strings_add(&check->findings->notes, "%s was left out: %s", options, error.message);
        return false;
    }
    if (pl_variant_takes(&check->variant, problem, &error) != PL_OK) {
        pl_problem_free(type, problem);
        return false;
    }
    return true;
}

pl_outcome pl_check_run(const pl_check_state *check, pl_worker *worker, const pl_problem *problem) {
    const pl_problem_type *type = check->request->problem_type;
    return pl_worker_load(worker, type, problem) == PL_OUTCOME_PASS
               ? pl_worker_run(worker, type, problem)
               : worker->outcome;
}

void pl_check_log(const pl_check_state *check, const char *tool, const pl_text *output) {
    enum { MOST_BYTES = 20000 };
    if (output->length > 0) {
        const bool whole = output->length <= MOST_BYTES && pl_ends_with(output->data, "\n");
        pl_text_add(&check->findings->log, "--- %s\n%.*s%s", tool, MOST_BYTES, output->data,
                    whole ? "" : "...\n");
    }
}

void pl_program_add_inputs(const pl_program *program, pl_strings *arguments) {
    for (int32_t i = 0; i < program->files.count; i++) {
        // The compiler would read a leading - or @ as an option.
        const char *file = program->files.items[i];
        pl_strings_add(arguments, "%s%s", strchr("-@", file[0]) != NULL ? "./" : "", file);
    }
    pl_strings_split_shell_words(arguments, program->cflags != NULL ? program->cflags : "");
    pl_strings_split(arguments, "-pthread -Wl,--as-needed -l:libOpenCL.so.1 -l:libatomic.so.1 -lm",
                     " ");
}
