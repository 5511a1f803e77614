#include "course/assess.h"

#include "base/shell_words.h"
#include "course/budget.h"
#include "course/fixed_launch.h"
#include "json/file.h"

static const char *sharing_advice(bool opencl, const pl_costs *costs) {
    if (costs->sharing_advice != NULL) {
        return costs->sharing_advice;
    }
    if (opencl) {
        return "A device is fast only when many work-items each do a little. Launch one for each "
               "piece of the work, and let get_global_id() tell it which piece.";
    }
    // Every parallel region ends in a barrier.
    return costs->barriers > 0.0
               ? "OpenMP is in use, but one thread gets most of the work. Either the loop that is "
                 "shared out has too few iterations on some shapes, so share out a longer one; or "
                 "the real work is outside any `parallel` region, or in a `single`, `master` or "
                 "`ordered`; or each task is waited for before the next is made."
               : "This exercise is about OpenMP. Put `#pragma omp parallel for` on a loop that "
                 "holds the real work, so that each thread takes a share of it.";
}

static void demand_parallel_work(const pl_exercise *exercise, const char *file,
                                 pl_findings *findings) {
    const bool opencl = exercise->backend == PL_OPENCL;
    pl_finding finding = {
        .kind = PL_FINDING_BUDGET, .evades = true, .reading = "docs/course.md#what-passes"};
    pl_format(finding.file, sizeof finding.file, "%s", file);
    if ((findings->backend == PL_OPENCL) != opencl) {
        pl_format(finding.message, sizeof finding.message,
                  "the answer is right, but this exercise is to run %s",
                  opencl ? "on the OpenCL device" : "on the host");
    } else if (exercise->backend != PL_SERIAL && !findings->costs.parallel) {
        pl_format(finding.message, sizeof finding.message,
                  "the answer is right, but the work is not shared out: %s",
                  findings->costs.sharing);
        pl_format(finding.advice, sizeof finding.advice, "%s",
                  sharing_advice(opencl, &findings->costs));
        finding.reading = "docs/checking.md#sharing-the-work";
    } else {
        return;
    }
    pl_findings_add(findings, &finding);
}

static void demand_proportion(const char *file, pl_findings *findings) {
    if (findings->costs.growth[0] == '\0') {
        return;
    }
    pl_finding finding = {.kind = PL_FINDING_BUDGET,
                          .reading = "docs/checking.md#sharing-the-work"};
    pl_format(finding.file, sizeof finding.file, "%s", file);
    pl_format(finding.message, sizeof finding.message,
              "the answer is right, but its work grows far faster than the problem needs: %s",
              findings->costs.growth);
    pl_format(finding.advice, sizeof finding.advice,
              "No number of cores makes up for that. Look for a loop over the whole input inside "
              "another: one pass that counts, or a running total, can often replace it.");
    pl_findings_add(findings, &finding);
}

// The detectors watch the first run.
static pl_status check_program(const pl_exercise *exercise, const pl_check_request *request,
                               pl_findings *findings, pl_error *error) {
    PL_TRY(request->problem != NULL ? pl_exercise_require_function(exercise, error) : PL_OK);
    pl_program_run runs[PL_MOST_RUNS];
    pl_program program = {.runs = runs, .run_count = (int32_t)json_array_size(exercise->runs)};
    for (int32_t i = 0; i < program.run_count; i++) {
        const json_t *run = json_array_get(exercise->runs, (size_t)i);
        runs[i] = (pl_program_run){pl_member_text(run, "arguments"), pl_member_text(run, "prints")};
    }
    pl_strings_add(&program.files, "%s", request->file);
    pl_strings_split_shell_words(&program.arguments,
                                 pl_member_text(json_array_get(exercise->runs, 0), "arguments"));
    pl_check_request whole = *request;
    whole.problem_type = NULL;
    whole.program = &program;
    const pl_status status = pl_check(&whole, findings, error);
    pl_strings_free(&program.files);
    pl_strings_free(&program.arguments);
    if (status == PL_OK && pl_findings_status(findings) == PL_OK) {
        pl_format(findings->costs.sharing, sizeof findings->costs.sharing, "it starts no threads");
        demand_parallel_work(exercise, request->file, findings);
    }
    return status;
}

pl_status pl_exercise_check(const pl_exercise *exercise, const pl_check_request *request,
                            pl_findings *findings, pl_error *error) {
    if (exercise->runs != NULL) {
        return check_program(exercise, request, findings, error);
    }
    pl_strings hidden = {0};
    for (size_t i = 0; i < json_array_size(exercise->hidden_cases); i++) {
        pl_strings_add(&hidden, "%s", json_string_value(json_array_get(exercise->hidden_cases, i)));
    }
    pl_check_request with_hidden = *request;
    with_hidden.more_cases = &hidden;
    const pl_status status = pl_check(&with_hidden, findings, error);
    pl_strings_free(&hidden);
    PL_TRY(status);
    if (exercise->description == NULL || findings->count > 0 ||
        (findings->missing.count > 0 && !findings->costs.counted)) {
        return PL_OK;
    }
    if (!findings->costs.counted && (exercise->budget != NULL || exercise->backend != PL_SERIAL)) {
        pl_strings_add(&findings->missing,
                       "the work could not be counted, and this exercise is judged on it");
        return PL_OK;
    }
    pl_fixed_launch_apply(exercise, request->file, findings);
    demand_parallel_work(exercise, request->file, findings);
    demand_proportion(request->file, findings);
    pl_budget_apply(exercise->budget, request, findings);
    return PL_OK;
}
