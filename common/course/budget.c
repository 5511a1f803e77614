#include "course/budget.h"

#include "profile/advice.h"
#include "profile/metrics.h"

#include <parlab/sizes.h>

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *key;
    size_t offset; // In pl_costs.
    const char *what;
    const char *advice;
} costs[] = {
    {"global_bytes_read", offsetof(pl_costs, global_bytes_read), "bytes read from global memory",
     "The answer is right, but values are fetched that need not be. Use each one more than once "
     "after fetching it, or find a way not to need it."},
    {"global_bytes_written", offsetof(pl_costs, global_bytes_written),
     "bytes written to global memory",
     "The answer is right, but it stores more than it must. Keep running values in private "
     "variables, and store each result once."},
    {"local_bytes_read", offsetof(pl_costs, local_bytes_read), "bytes read from local memory",
     "Local memory is quicker than global, but a private variable is quicker still. Read a value "
     "once and use it for several results."},
    {"local_bytes_written", offsetof(pl_costs, local_bytes_written),
     "bytes written to local memory",
     "Combine values in a private variable before they go to local memory."},
    {"atomics", offsetof(pl_costs, atomics), "atomic operations and locks",
     "Each of these makes the others wait their turn. Combine values privately first, and touch "
     "the shared one only with the total, or only when it could change."},
    {"global_atomics", offsetof(pl_costs, global_atomics), "atomic operations on global memory",
     "All groups queue for these. Gather a group's updates in local memory, and have it touch "
     "global memory only with its totals."},
    {"barriers", offsetof(pl_costs, barriers), "waits at a barrier",
     "At a barrier everyone waits for the slowest. Do more work between barriers."},
};

pl_status pl_budget_validate(const json_t *budget, pl_backend backend, pl_error *error) {
    pl_text names = {0};
    size_t known = 0;
    for (int32_t i = 0; i < PL_COUNT(costs) + PL_METRICS; i++) {
        const pl_metric_kind metric = (pl_metric_kind)(i - PL_COUNT(costs));
        if (i < PL_COUNT(costs) || pl_metric_applies(metric, backend == PL_OPENCL)) {
            const char *key = i < PL_COUNT(costs) ? costs[i].key : pl_metric_name_of(metric)->key;
            known += json_is_number(json_object_get(budget, key)) ? 1 : 0;
            pl_text_add(&names, "%s%s", i > 0 ? ", " : "", key);
        }
    }
    const pl_status status =
        known == json_object_size(budget)
            ? PL_OK
            : PL_FAIL(error, PL_BAD_INPUT, "a budget gives numbers for %s", pl_text_string(&names));
    pl_text_free(&names);
    return status;
}

// The line with the most of what a metric counts.
static void blame_line(const pl_code_profile *profile, pl_metric_kind metric, pl_finding *finding) {
    int64_t most = 0;
    PL_EACH_ROW (const pl_profiled_line, line, profile->lines) {
        const int64_t own = line->counts.of[pl_metric_name_of(metric)->cause];
        if (own > most && strcmp(pl_file_at(profile, line->file)->name, finding->file) == 0) {
            most = own;
            finding->line = line->line;
        }
    }
}

static void apply_metric(const pl_code_profile *profile, pl_metric_kind metric, double limit,
                         pl_findings *findings) {
    const pl_metric_name *name = pl_metric_name_of(metric);
    const double counted = pl_metric_of(metric, profile, &profile->totals);
    pl_finding finding = {.kind = PL_FINDING_BUDGET, .reading = pl_advice_reading(name->advice)};
    pl_format(finding.message, sizeof finding.message, "%s %s, and the budget is %s",
              pl_metric_value_text(metric, counted).text, name->what,
              pl_metric_value_text(metric, limit).text);
    if (counted <= limit) {
        pl_strings_add(&findings->passed, "%s", finding.message);
        return;
    }
    pl_format(finding.file, sizeof finding.file, "%s", profile->subject);
    blame_line(profile, metric, &finding);
    const char *cause = "";
    for (const pl_advice *a = profile->advice; a < profile->advice + profile->advice_count; a++) {
        cause = strcmp(a->kind, name->advice) == 0 ? a->message : cause;
    }
    pl_format(finding.advice, sizeof finding.advice,
              "The answer is right, but slow. %s%s`parlab profile` counts this line by line.",
              cause, cause[0] != '\0' ? " " : "");
    pl_findings_add(findings, &finding);
}

// A graph, and so the work on it, depends on the seed.
static void apply_metrics(const json_t *budget, const pl_check_request *request,
                          pl_findings *findings) {
    const pl_check_request usual = {
        .problem_type = request->problem_type,
        .file = request->file,
        .seed = 1,
        .show_activity = request->show_activity,
        .worker = {.prefix = request->worker.prefix, .environment = request->worker.environment}};
    pl_profile_options options = pl_usual_profile_options();
    options.counts_only = true;
    pl_error error = {0};
    pl_code_profile *profile = pl_allocate(1, sizeof *profile, "the profile", &error);
    if (profile == NULL || pl_profile_code(&usual, options, profile, findings, &error) != PL_OK) {
        if (error.message[0] != '\0') {
            pl_strings_add(&findings->missing, "its budget could not be counted: %s",
                           error.message);
        }
    } else if (profile->wrong[0] != '\0') {
        pl_finding finding = {.kind = PL_FINDING_WRONG_RESULT};
        pl_format(finding.file, sizeof finding.file, "%s", request->file);
        pl_format(finding.message, sizeof finding.message, "%s", profile->wrong);
        pl_format(finding.options, sizeof finding.options, "%s", profile->case_options);
        pl_findings_add(findings, &finding);
    } else {
        for (pl_metric_kind metric = 0; metric < PL_METRICS; metric++) {
            const json_t *limit = json_object_get(budget, pl_metric_name_of(metric)->key);
            if (limit != NULL) {
                apply_metric(profile, metric, json_number_value(limit), findings);
            }
        }
    }
    if (profile != NULL) {
        pl_code_profile_free(profile);
    }
    free(profile);
}

void pl_budget_apply(const json_t *budget, const pl_check_request *request, pl_findings *findings) {
    size_t applied = 0;
    for (int32_t i = 0; i < PL_COUNT(costs); i++) {
        const json_t *limit = json_object_get(budget, costs[i].key);
        if (limit == NULL) {
            continue;
        }
        applied++;
        double counted = 0.0;
        memcpy(&counted, (const char *)&findings->costs + costs[i].offset, sizeof counted);
        pl_finding finding = {.kind = PL_FINDING_BUDGET};
        pl_format(finding.message, sizeof finding.message,
                  "%s %s per output element, and the budget is %g", pl_number_text(counted).text,
                  costs[i].what, json_number_value(limit));
        if (counted <= json_number_value(limit)) {
            pl_strings_add(&findings->passed, "%s", finding.message);
            continue;
        }
        pl_format(finding.file, sizeof finding.file, "%s", request->file);
        pl_format(finding.advice, sizeof finding.advice, "%s", costs[i].advice);
        pl_findings_add(findings, &finding);
    }
    if (applied < json_object_size(budget) && findings->count == 0) {
        apply_metrics(budget, request, findings);
    }
}
