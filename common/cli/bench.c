// parlab bench: sweep sizes, threads and devices, for `parlab report` to chart.
#include "base/shell_words.h"
#include "bench/sweep.h"
#include "cli/batch_options.h"
#include "cli/bench_batch.h"
#include "cli/bench_options.h"
#include "cli/worker_options.h"
#include "model/problem_types.h"
#include "results/record.h"
#include "terminal/ranking.h"
#include "terminal/terminal.h"
#include "json/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const double default_budget = 180.0;

static const pl_option options[] = {
    {"--json", "FILE|-", "where the results go; rewritten after every problem", PL_WRITES},
    {"--csv", "FILE|-", "also writes them as CSV", PL_WRITES},
    {"--sizes", "A,B,...", "the sizes to sweep, in the lesson's own measure", PL_ONCE},
    {"--family", "A,B", "only these of the lesson's families of problems", PL_ONCE},
    {"--threads", "1,2,4", "host thread counts (default: powers of two, and every core)", PL_ONCE},
    {"--device", "A,B|all", "OpenCL devices, each N, cpu or gpu (default: PoCL)", PL_ONCE},
    {"--variant", "A,B", "the variants to run: names, or globs such as 'opencl/*'", PL_ONCE},
    {"--budget", "SECONDS", "begins no further problem after this long (default: 180)", PL_ONCE},
    {"--repeat", "N", "timed samples of each variant (default: 6 to 15)", PL_ONCE},
    PL_OPTION_SEED,
    {"--no-tuning", NULL, "ignores what `parlab tune` has stored", PL_ONCE},
    {"--resume", NULL, "continues the sweep that is in the JSON file", PL_ONCE},
    {"--overwrite", NULL, "replaces the files if they exist", PL_ONCE},
    {"--class", "PATH", "checks and ranks a class's answers to the exercise, as `grade` finds them",
     PL_ONCE},
    {"--rubric", "FILE", "with --class, times the files that its overrides choose", PL_ONCE},
    {"--file", "FILE", "or these answers", PL_REPEATABLE},
    PL_OPTIONS_BATCH,
    {0},
};

static void print_note(const char *text) {
    pl_activity_clear();
    pl_print(stderr, PL_YELLOW, "note: %s\n", text);
}

static bool holds_something(const char *path) {
    struct stat file;
    return path != NULL && stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0;
}

// Standard output and pipes cannot be rewritten, so they get the results once, at the end.
static bool is_stream(const char *path) {
    struct stat file;
    return path != NULL &&
           (strcmp(path, "-") == 0 || (stat(path, &file) == 0 && !S_ISREG(file.st_mode)));
}

static bool has_answers(const pl_request *request) {
    return pl_request_value(request, "--class") != NULL ||
           pl_request_value(request, "--file") != NULL;
}

static pl_status check_outputs(const pl_request *request, bool *resumes, pl_error *error) {
    const char *json = pl_request_value(request, "--json");
    const char *csv = pl_request_value(request, "--csv");
    const bool resume = pl_request_value(request, "--resume") != NULL;
    const bool overwrite = pl_request_value(request, "--overwrite") != NULL;
    if (json == NULL && !has_answers(request)) {
        return PL_FAIL(error, PL_BAD_INPUT, "say where the results go, as in --json results.json");
    }
    if (resume && (overwrite || is_stream(json))) {
        return PL_FAIL(error, PL_BAD_INPUT, "--resume continues a file, so it cannot go with %s",
                       overwrite ? "--overwrite" : "a stream");
    }
    *resumes = resume && holds_something(json);
    if (!*resumes && !overwrite && holds_something(json)) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "%s exists; --resume continues its sweep, and --overwrite replaces it",
                       json);
    }
    if (!*resumes && !overwrite && holds_something(csv)) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s exists; --overwrite replaces it", csv);
    }
    return PL_OK;
}

static pl_status parse_budget(const char *text, double *seconds, pl_error *error) {
    char *end = NULL;
    *seconds = text != NULL ? strtod(text, &end) : default_budget;
    if (text != NULL && (end == text || *end != '\0' || !(*seconds > 0.0))) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "--budget must be a positive number of seconds, not '%s'", text);
    }
    return PL_OK;
}

// Lists what went wrong, and gives the exit status that the results deserve.
static pl_status judge_results(const json_t *results, pl_error *error) {
    bool any_failed = false;
    bool any_passed = false;
    const json_t *without_device = NULL;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        const char *status = pl_member_text(result, "status");
        any_passed = any_passed || strcmp(status, "pass") == 0;
        without_device =
            strcmp(pl_member_text(result, "device"), "none") == 0 ? result : without_device;
        if (strcmp(status, "pass") != 0 && strcmp(status, "skip") != 0) {
            any_failed = true;
            pl_print(stderr, PL_RED, "%s: %s on %s %s: %s\n", status,
                     pl_member_text(result, "variant"), pl_member_text(result, "lesson"),
                     pl_member_text(result, "problem"), pl_member_text(result, "message"));
        }
    }
    if (!any_failed && !any_passed) {
        return PL_FAIL(error, PL_UNAVAILABLE, "nothing could run: %s",
                       pl_member_text(json_array_get(results, 0), "message"));
    }
    if (without_device != NULL) {
        pl_print(stderr, PL_YELLOW, "note: OpenCL was skipped: %s\n",
                 pl_member_text(without_device, "message"));
    }
    return any_failed ? PL_FAILED : PL_OK;
}

static void print_summary(const json_t *record, int32_t done, int32_t planned, const char *command,
                          const char *path, FILE *stream) {
    pl_print(stream, PL_PLAIN, "%d of %d problem%s measured, with %zu results.\n", done, planned,
             planned == 1 ? "" : "s", json_array_size(json_object_get(record, "results")));
    if (path == NULL) {
        return;
    }
    pl_text quoted = {0};
    pl_text_add_shell_word(&quoted, path);
    if (done < planned) {
        pl_print(stream, PL_DIM, "  The rest: ");
        pl_print(stream, PL_CYAN, "%s --json %s --resume\n", command, pl_text_string(&quoted));
    }
    pl_print(stream, PL_DIM, "  Charts:   ");
    pl_print(stream, PL_CYAN, "parlab report %s -o report.html\n", pl_text_string(&quoted));
    pl_text_free(&quoted);
}

static pl_status carry_out(const pl_request *request, const pl_sweep *sweep, const pl_plan *plan,
                           const char *command, json_t **record, pl_error *error) {
    const char *json = pl_request_value(request, "--json");
    const char *csv = pl_request_value(request, "--csv");
    pl_sweep_options how = {.json = is_stream(json) ? NULL : json,
                            .csv = is_stream(csv) ? NULL : csv,
                            .show_activity = pl_activity_show,
                            .note = print_note};
    bool resumes = false;
    PL_TRY(parse_budget(pl_request_value(request, "--budget"), &how.budget, error));
    PL_TRY(check_outputs(request, &resumes, error));
    if (resumes) {
        PL_TRY(pl_record_resume(json, record, error));
    }
    const pl_status status = pl_sweep_run(sweep, plan, &how, *record, error);
    pl_activity_clear();
    if (pl_record_points_done(*record) == 0) {
        return status;
    }
    // The CSV is written again, since a finished sweep may be resumed just to get one.
    PL_TRY(pl_sweep_save(*record, is_stream(json) ? json : NULL, csv, error));
    print_summary(*record, pl_record_points_done(*record), plan->count, command, how.json,
                  is_stream(json) || is_stream(csv) ? stderr : stdout);
    return status != PL_OK ? status : judge_results(json_object_get(*record, "results"), error);
}

static pl_status require_command(const char *path, const char *command, pl_error *error) {
    json_error_t fault;
    json_t *old = pl_json_load(path, &fault);
    const bool same =
        strcmp(pl_member_text(json_object_get(old, "bench"), "command"), command) == 0;
    json_decref(old);
    return same ? PL_OK
                : PL_FAIL(error, PL_BAD_INPUT, "cannot resume %s: another command wrote it", path);
}

// A batch keeps its own parts as they come, so the files are written once.
static pl_status run_batch(const pl_invocation *invocation, const pl_sweep *sweep,
                           const pl_plan *plan, const char *command, json_t **record,
                           pl_error *error) {
    const pl_request *request = &invocation->request;
    const char *json = pl_request_value(request, "--json");
    const char *csv = pl_request_value(request, "--csv");
    const bool answers = has_answers(request);
    bool resumes = false;
    PL_TRY(check_outputs(request, &resumes, error));
    PL_TRY(resumes ? require_command(json, command, error) : PL_OK);
    PL_TRY(answers ? pl_bench_answers(invocation, sweep, command, record, error)
                   : pl_bench_on_slurm(invocation, plan, command, record, error));
    pl_activity_clear();
    FILE *stream = is_stream(json) || is_stream(csv) ? stderr : stdout;
    const int32_t problems = (int32_t)json_array_size(json_object_get(*record, "problems"));
    PL_TRY(problems > 0 ? pl_sweep_save(*record, json, csv, error) : PL_OK);
    if (answers) {
        pl_ranking_print(stream, *record);
    }
    if (problems == 0) {
        return PL_FAIL(error, PL_FAILED, "no answer passed its check, so nothing was timed");
    }
    print_summary(*record, answers ? problems : pl_record_points_done(*record),
                  answers ? problems : plan->count, command, is_stream(json) ? NULL : json, stream);
    // A class has its failures, but one's own files are meant to pass.
    if (pl_request_value(request, "--class") != NULL) {
        return PL_OK;
    }
    PL_TRY(judge_results(json_object_get(*record, "results"), error));
    return json_array_size(json_object_get(json_object_get(*record, "class"), "left_out")) > 0
               ? PL_FAILED
               : PL_OK;
}

static pl_status check_subject(const pl_invocation *invocation, pl_error *error) {
    const bool answers = has_answers(&invocation->request);
    const pl_strings *words = &invocation->words;
    if (words->count > 0 && invocation->lesson != NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "unexpected argument '%s'; see `parlab bench --help`",
                       words->items[0]);
    }
    if (answers && words->count == 0 && invocation->lesson == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "name the exercise, as in `parlab bench matmul-batched --class PATH`");
    }
    if (words->count > 0 && invocation->problem_type == NULL) {
        pl_course course;
        const pl_exercise *exercise = NULL;
        const pl_problem_type *lesson = NULL;
        pl_status status = pl_course_load(&course, error);
        if (status == PL_OK) {
            status = answers ? pl_course_find(&course, words->items[0], &exercise, error)
                             : pl_lesson_find(words->items[0], &lesson, error);
        }
        pl_course_free(&course);
        return status;
    }
    return words->count > 0 && !answers
               ? PL_FAIL(error, PL_BAD_INPUT,
                         "%s is no lesson; an exercise needs --class or --file", words->items[0])
               : PL_OK;
}

static pl_status bench_command(const pl_invocation *invocation, pl_error *error) {
    PL_TRY(check_subject(invocation, error));
    const bool answers = has_answers(&invocation->request);
    pl_sweep sweep;
    pl_plan plan = {0};
    pl_text command = {0};
    json_t *record = NULL;
    pl_sweep_command(invocation, &command);
    pl_status status = pl_sweep_parse(invocation, &sweep, error);
    status = status == PL_OK && !answers ? pl_plan_make(&sweep, &plan, error) : status;
    if (status == PL_OK && (answers || pl_request_value(&invocation->request, "--slurm") != NULL)) {
        status = run_batch(invocation, &sweep, &plan, pl_text_string(&command), &record, error);
    } else if (status == PL_OK) {
        record = pl_record_new(&sweep, &plan, pl_text_string(&command));
        status = carry_out(&invocation->request, &sweep, &plan, pl_text_string(&command), &record,
                           error);
    }
    json_decref(record);
    pl_text_free(&command);
    free(plan.points);
    pl_sweep_free(&sweep);
    return status;
}

PL_COMMAND(.name = "bench", .arguments = "[LESSON|EXERCISE] --json FILE", .order = 60,
           .summary = "Time the variants, or a class, across sizes, threads and devices.",
           .details = "With a problem's own options and no --sizes, it times that one problem.\n"
                      "`parlab report` turns the file into charts.",
           .options = options, .most_words = 1, .takes_lesson = true, .takes_a_problem = true,
           .run = bench_command);
