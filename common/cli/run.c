// parlab run: judge and time the variants of one lesson, or of all.
#include "cli/command.h"
#include "cli/run_lesson.h"
#include "cli/subject.h"
#include "cli/worker_options.h"
#include "model/problem_types.h"
#include "model/request.h"
#include "results/csv.h"
#include "results/json.h"

#include <string.h>

static const pl_option options[] = {
    {"--variant", "A,B", "the variants to run: names, or globs such as 'opencl/*'", PL_ONCE},
    {"--file", "MINE.c|MINE.cl",
     "your own function, kernel or plug-in (also as .so), to time beside them", PL_REPEATABLE},
    {"--show", NULL, "runs a small case once, and prints its numbers and what the code prints",
     PL_ONCE},
    {"--debug", NULL, "runs a small case once, in gdb or in Oclgrind's debugger", PL_ONCE},
    PL_OPTION_DEVICE,
    PL_OPTION_THREADS,
    {"--repeat", "N", "timed samples of each variant (default: 6 to 15, as time allows)", PL_ONCE},
    PL_OPTION_SEED,
    {"--timeout", "S", "seconds after which a run is stopped (default: 60 or more)", PL_ONCE},
    PL_OPTION_SET,
    {"--no-tuning", NULL, "ignores what `parlab tune` has stored", PL_ONCE},
    {"--out", "FILE.npy", "writes the output of the last variant that passed", PL_WRITES},
    PL_OPTION_JSON,
    {"--csv", "FILE|-", "writes CSV; with -, in place of the usual output", PL_WRITES},
    {0},
};

// Across all lessons, a name need only exist in one of them.
static pl_status run_every_lesson(pl_run *r, pl_error *error) {
    pl_error miss = {0};
    for (int32_t p = 0; p < r->patterns.count; p++) {
        PL_TRY(pl_pattern_check(NULL, r->patterns.items[p], error));
    }
    pl_status status = PL_OK;
    for (int32_t i = 0; pl_lesson_at(i) != NULL && status == PL_OK; i++) {
        pl_text own = {0};
        for (int32_t p = 0; p < r->patterns.count; p++) {
            if (pl_pattern_check(pl_lesson_at(i), r->patterns.items[p], &miss) == PL_OK) {
                pl_text_add(&own, "%s,", r->patterns.items[p]);
            }
        }
        // The tour of every lesson leaves out the peers, some of which take long to start.
        pl_text_add(&own, "%s", r->patterns.count == 0 ? "serial/*,openmp/*,opencl/*" : "");
        if (own.length > 0) {
            status = pl_run_lesson(r, pl_lesson_at(i), own.data, error);
        }
        pl_text_free(&own);
    }
    return status;
}

static pl_status read_options(const pl_invocation *invocation, pl_run *r, pl_error *error) {
    const pl_request *request = &invocation->request;
    const char *out = pl_request_value(request, "--out");
    if (invocation->problem_type == NULL &&
        (out != NULL || pl_request_value(request, "--file") != NULL)) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s needs a lesson, as in `parlab run %s %s ...`",
                       out != NULL ? "--out" : "--file", pl_lesson_at(0)->name,
                       out != NULL ? "--out" : "--file");
    }
    int64_t repeat = 0;
    PL_TRY(pl_request_integer(request, "--repeat", 1, 100000, &repeat, error));
    r->repeat = (int32_t)repeat;
    r->prints_tables = !invocation->stdout_taken;
    PL_TRY(pl_worker_options_parse(request, &r->worker, error));
    const char *patterns = pl_request_value(request, "--variant");
    pl_strings_split(&r->patterns, patterns != NULL ? patterns : "", ", ");
    return patterns != NULL && r->patterns.count == 0
               ? PL_FAIL(error, PL_BAD_INPUT, "--variant names no variant")
               : PL_OK;
}

static pl_status write_results(const pl_run *r, pl_error *error) {
    const char *json = pl_request_value(r->request, "--json");
    const char *csv = pl_request_value(r->request, "--csv");
    if (json != NULL) {
        pl_json_add_devices(r->document);
        PL_TRY(pl_json_write(r->document, json, error));
    }
    return csv != NULL ? pl_csv_write_results(r->document, csv, error) : PL_OK;
}

// `subject` is NULL unless it is an exercise that is run.
static pl_status time_variants(const pl_invocation *invocation, const pl_subject *subject,
                               pl_error *error) {
    pl_run r = {.request = &invocation->request,
                .exercise = subject != NULL ? &subject->exercise : NULL,
                .own_file = subject != NULL && subject->request.in_workspace ? subject->request.file
                                                                             : NULL};
    PL_TRY(read_options(invocation, &r, error));
    r.document = pl_json_results_document(r.request->seed);
    pl_status status = invocation->problem_type != NULL
                           ? pl_run_lesson(&r, invocation->problem_type,
                                           pl_request_value(r.request, "--variant"), error)
                           : run_every_lesson(&r, error);
    // What was measured is kept even when a later step failed.
    if (json_array_size(json_object_get(r.document, "results")) > 0) {
        const pl_status written = write_results(&r, error);
        status = written != PL_OK ? written : status;
    }
    if (status == PL_OK && r.any_failed) {
        status = PL_FAILED;
    } else if (status == PL_OK && r.lack.status != PL_OK) {
        *error = r.lack;
        status = PL_UNAVAILABLE;
    }
    json_decref(r.document);
    pl_strings_free(&r.patterns);
    return status;
}

static pl_status time_exercise(const pl_subject *subject, pl_error *error) {
    return time_variants(subject->invocation, subject, error);
}

static pl_status run_once(const pl_invocation *invocation, const char *flag,
                          pl_subject_action action, pl_error *error) {
    static const char *const others[] = {"--show", "--debug", "--repeat",
                                         "--out",  "--json",  "--csv"};
    const pl_request *request = &invocation->request;
    for (int32_t i = 0; i < PL_COUNT(others); i++) {
        if (strcmp(others[i], flag) != 0 && pl_request_value(request, others[i]) != NULL) {
            return PL_FAIL(error, PL_BAD_INPUT, "%s cannot be used with %s", flag, others[i]);
        }
    }
    const int32_t variants = pl_request_count(request, "--variant");
    if (pl_request_count(request, "--file") + variants > 1 ||
        (variants > 0 && invocation->lesson == NULL)) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "%s takes an exercise, one --file, or one --variant of a lesson", flag);
    }
    return pl_subject_do(invocation, pl_short_text_of("run %s", flag).text, action, error);
}

static pl_status run_command(const pl_invocation *invocation, pl_error *error) {
    const pl_request *request = &invocation->request;
    if (pl_request_value(request, "--show") != NULL) {
        return run_once(invocation, "--show", pl_show_case, error);
    }
    if (pl_request_value(request, "--debug") != NULL) {
        return run_once(invocation, "--debug", pl_debug_case, error);
    }
    return invocation->words.count > 0 ? pl_subject_do(invocation, "run", time_exercise, error)
                                       : time_variants(invocation, NULL, error);
}

PL_COMMAND(.name = "run", .arguments = "[LESSON|EXERCISE]", .order = 10,
           .summary = "Judge and time a lesson's variants or an exercise, or debug one case.",
           .details =
               "Alone, it runs every lesson. With --show or --debug it runs one piece of code "
               "once: an exercise, a --file or a --variant.",
           .options = options, .most_words = 1, .takes_lesson = true, .takes_a_problem = true,
           .run = run_command);
