// Runs the code under its observer, and takes the counts through to advice.
#include "profile/profile.h"

#include "check/c/probe_run.h"
#include "check/c/report.h"
#include "check/open.h"
#include "check/opencl/evidence.h"
#include "check/opencl/sharing.h"
#include "check/symptom.h"
#include "model/request.h"
#include "problem/cases.h"
#include "profile/advice.h"
#include "profile/lines.h"
#include "profile/reader.h"
#include "profile/trace.h"
#include "profile/vectors.h"

#include <stdlib.h>
#include <string.h>

// The work that each observer gets through in about a minute.
static const double most_seconds = 120.0;
static const double most_host_work = 6e8;
static const double most_kernel_work = 2e7;

static pl_status make_case(const pl_check_state *check, const char *options,
                           pl_code_profile *profile, pl_error *error) {
    const pl_check_request *request = check->request;
    pl_format(profile->case_options, sizeof profile->case_options, "%s", options);
    pl_problem problem;
    PL_TRY(pl_problem_make_case(profile->type, options, request->seed, &problem, error));
    profile->problem = problem;
    PL_TRY(pl_variant_takes(&check->variant, &problem, error));
    const double work = pl_sharing_job(profile->type, &problem);
    const double most = profile->is_kernel ? most_kernel_work : most_host_work;
    if (work > most && request->worker.timeout <= 0.0) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "%s is %.1f times the work that a profile of %s gets through in a minute or "
                       "so. Give a smaller case, which mostly shows the same; or allow the time, "
                       "with --timeout",
                       options, work / most, profile->is_kernel ? "a kernel" : "C");
    }
    return PL_OK;
}

// A wrong output is profiled all the same, since its picture may show why it is wrong.
static pl_status conclude(const pl_check_state *check, const pl_reader *reader,
                          const pl_worker *worker, const char *obstacle, pl_error *error) {
    pl_code_profile *profile = reader->counting.profile;
    if (reader->counting.trouble != NULL) {
        return PL_FAIL(error, PL_UNAVAILABLE, "it cannot be profiled: %s",
                       reader->counting.trouble);
    }
    if (worker->outcome == PL_OUTCOME_WRONG || worker->outcome == PL_OUTCOME_OVERRUN) {
        pl_format(profile->wrong, sizeof profile->wrong, "%s", worker->message);
    } else if (worker->outcome == PL_OUTCOME_SKIP) {
        return PL_FAIL(error, PL_UNAVAILABLE, "it cannot be profiled: %s", obstacle);
    } else if (worker->outcome == PL_OUTCOME_ERROR) {
        pl_symptom symptom = {0};
        pl_symptom_describe(check, worker, NULL, NULL, &symptom);
        pl_findings_add(check->findings, &symptom.finding);
        return PL_FAILED;
    } else if (worker->outcome != PL_OUTCOME_PASS) {
        return PL_FAIL(error, PL_FAILED,
                       "it did not get to the end of %s: %s. `parlab check` looks for the cause",
                       profile->case_options, obstacle);
    }
    return PL_OK;
}

static void place_kernel_spots(const pl_evidence *evidence, const pl_reader *reader) {
    pl_code_profile *profile = reader->counting.profile;
    PL_EACH_ROW (const pl_kernel_site, site, reader->kernel_sites) {
        pl_place place;
        pl_place_of(evidence, &site->where, &place);
        const char *text = pl_records_source(&evidence->simulation->records, site->where.program);
        PL_EACH_ROW (pl_spot, spot, profile->spots) {
            if (spot->site == site->site) {
                pl_spot_place(profile, evidence->check->request, spot, &place, text);
            }
        }
        PL_EACH_ROW (pl_profiled_kernel, kernel, profile->kernels) {
            if (pl_spot_at(profile, kernel->spot)->site == site->site) {
                memcpy(kernel->name, site->where.kernel, sizeof kernel->name);
            }
        }
    }
}

static pl_status run_kernels(const pl_check_state *check, pl_reader *reader, pl_error *error) {
    pl_code_profile *profile = reader->counting.profile;
    pl_simulation simulation = {0};
    const pl_simulation_options options = {
        .counting = true, .seconds = most_seconds, .setting = reader->setting};
    pl_simulation_try(&simulation, check, &options, &profile->problem);
    pl_process_kill(&simulation.worker.process);
    pl_reader_finish(reader);
    if (pl_simulation_broke(&simulation)) {
        simulation.worker.outcome = PL_OUTCOME_SKIP;
    }
    const pl_status status = conclude(check, reader, &simulation.worker,
                                      pl_simulation_obstacle(&simulation).text, error);
    place_kernel_spots(&(pl_evidence){check, &simulation, &profile->problem, ""}, reader);
    pl_simulation_end(&simulation);
    return status;
}

// An array of the code's own goes by the name that its first access gives it.
static void place_host_spots(const pl_c_report *report, pl_code_profile *profile) {
    PL_EACH_ROW (pl_spot, spot, profile->spots) {
        const pl_place place = pl_report_site(report, (int64_t)spot->site);
        pl_spot_place(profile, report->check->request, spot, &place, "");
        pl_stream_array *told = spot->array >= 0 ? &pl_array_at(profile, spot->array)->told : NULL;
        if (told != NULL && told->name[0] == '\0') {
            const pl_short_text name = pl_report_variable(report, &place);
            pl_format(told->name, sizeof told->name, "%.*s", (int)strcspn(name.text, "["),
                      name.text);
        }
    }
}

static pl_status run_host(pl_check_state *check, pl_reader *reader, pl_error *error) {
    pl_code_profile *profile = reader->counting.profile;
    pl_tools tools = {0};
    pl_tools_open(&tools, check);
    const int32_t threads = check->request->worker.threads;
    const pl_probe_plan plan = {.tool = PL_TOOL_PROFILE,
                                .seconds = most_seconds,
                                .steering.threads = threads,
                                .setting = reader->setting};
    pl_worker worker = {0};
    const bool ran = pl_probe_run_problem(&tools, check, &plan, &profile->problem, &worker);
    pl_reader_finish(reader);
    const pl_short_text trouble = pl_probe_trouble(pl_text_string(&worker.process.output));
    const pl_status status =
        ran ? conclude(check, reader, &worker,
                       trouble.text[0] != '\0' ? trouble.text : worker.message, error)
            : PL_UNAVAILABLE;
    place_host_spots(&(pl_c_report){.check = check, .sites = &tools.sites}, profile);
    pl_worker_free(&worker);
    pl_tools_close(&tools);
    return status;
}

static void forget_run(pl_code_profile *profile) {
    PL_EACH_ROW (pl_profiled_file, file, profile->files) {
        pl_text_free(&file->text);
    }
    pl_growing *const all[] = {&profile->spots, &profile->arrays, &profile->kernels,
                               &profile->files, &profile->lines,  &profile->loops};
    for (int32_t i = 0; i < PL_COUNT(all); i++) {
        pl_growing_free(all[i]);
    }
    if (profile->problem.type != NULL) {
        pl_problem_free(profile->type, &profile->problem);
    }
    profile->problem = (pl_problem){0};
    free(profile->trace);
    profile->trace = NULL;
}

static pl_status run_case(pl_check_state *check, const char *options, pl_code_profile *profile,
                          pl_error *error) {
    forget_run(profile);
    PL_TRY(make_case(check, options, profile, error));
    if (profile->options.draws) {
        profile->trace = pl_allocate(1, sizeof *profile->trace, "the trace", error);
        PL_TRY(profile->trace != NULL ? PL_OK : PL_UNAVAILABLE);
    }
    pl_check_show_activity(check, "counting", 0.3);
    pl_reader reader = {0};
    pl_status status = pl_reader_start(&reader, profile, error);
    if (status == PL_OK) {
        status = profile->is_kernel ? run_kernels(check, &reader, error)
                                    : run_host(check, &reader, error);
    }
    pl_reader_free(&reader);
    return status;
}

// A tile that is larger than the case would show as idle lanes.
static bool fills_its_groups(const pl_code_profile *profile) {
    PL_EACH_ROW (const pl_profiled_kernel, kernel, profile->kernels) {
        if (memcmp(kernel->range.global, kernel->range.local, sizeof kernel->range.local) == 0) {
            return false;
        }
    }
    return true;
}

static pl_status run(pl_check_state *check, pl_code_profile *profile, pl_error *error) {
    pl_strings cases = {0};
    if (check->request->problem != NULL) {
        pl_strings_add(&cases, "%s", check->request->problem);
    } else {
        pl_problem_cases(profile->type,
                         profile->is_kernel ? PL_CASES_KERNEL_PROFILE : PL_CASES_HOST_PROFILE, NULL,
                         &cases);
    }
    pl_status status = run_case(check, cases.count > 0 ? cases.items[0] : "", profile, error);
    for (int32_t i = 1; i < cases.count && status == PL_OK && !fills_its_groups(profile); i++) {
        status = run_case(check, cases.items[i], profile, error);
    }
    pl_strings_free(&cases);
    return status;
}

static pl_status open_code(pl_check_state *check, pl_code_profile *profile, pl_error *error) {
    PL_TRY(pl_check_open_alone(check, error));
    profile->is_kernel = check->variant.backend == PL_OPENCL;
    if (profile->is_kernel) {
        pl_simulation_works(check->findings);
    }
    return pl_findings_status(check->findings);
}

pl_status pl_profile_code(const pl_check_request *request, pl_profile_options options,
                          pl_code_profile *profile, pl_findings *findings, pl_error *error) {
    *profile = (pl_code_profile){.options = options, .type = request->problem_type};
    pl_format(profile->subject, sizeof profile->subject, "%s",
              request->file != NULL ? request->file : request->variant);
    pl_check_state check = {.request = request, .findings = findings};
    pl_check_show_activity(&check, "building", 0.0);
    pl_status status = open_code(&check, profile, error);
    status = status == PL_OK ? run(&check, profile, error) : status;
    status = status == PL_OK ? pl_lines_add_up(profile, error) : status;
    if (status == PL_OK && !profile->is_kernel && !options.counts_only) {
        pl_check_show_activity(&check, "asking the compiler", 0.8);
        pl_loops_examine(&check, profile);
    }
    if (status == PL_OK) {
        if (profile->is_kernel) {
            pl_advise_on_kernels(profile, check.variant.plain.launch.line);
        } else {
            pl_advise_on_host(profile);
        }
    }
    pl_own_file_close(&check.file);
    return status;
}

void pl_code_profile_free(pl_code_profile *profile) { forget_run(profile); }
