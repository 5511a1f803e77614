#include "cli/run_lesson.h"

#include "course/rivals.h"
#include "model/request.h"
#include "results/json.h"
#include "run/eligibility.h"
#include "run/file/own_file.h"
#include "terminal/findings.h"
#include "terminal/table.h"
#include "terminal/terminal.h"
#include "tune/store.h"

#include <parlab/tensor.h>

#include <stdlib.h>
#include <string.h>

static bool is_named(const pl_run *r, const pl_variant_ref *variant) {
    bool named = variant->source[0] != '\0';
    for (int32_t i = 0; i < r->patterns.count; i++) {
        named = named || strcmp(r->patterns.items[i], variant->name) == 0;
    }
    return named;
}

// A skip counts against the exit status when it leaves a name or glob with nothing that ran.
static void note_outcomes(pl_run *r, const pl_variant_list *variants, const pl_result *results) {
    for (int32_t i = 0; i < variants->count; i++) {
        const pl_result *result = &results[i];
        r->any_failed =
            r->any_failed || (result->status != PL_RESULT_PASS && result->status != PL_RESULT_SKIP);
        bool missed = result->unavailable && variants->items[i].source[0] != '\0';
        for (int32_t p = 0; p < r->patterns.count && result->unavailable; p++) {
            bool alone = pl_variant_matches(&variants->items[i], r->patterns.items[p]);
            for (int32_t other = 0; other < variants->count; other++) {
                alone =
                    alone && (results[other].unavailable ||
                              !pl_variant_matches(&variants->items[other], r->patterns.items[p]));
            }
            missed = missed || alone;
        }
        if (missed) {
            pl_error_set(&r->lack, PL_UNAVAILABLE, "%s could not run: %s", result->variant,
                         result->message);
        }
    }
}

static void note_unread_knobs(const pl_run *r, const pl_result *results, int32_t count) {
    pl_strings parts = {0};
    pl_strings_split(&parts, r->worker.knobs != NULL ? r->worker.knobs : "", ",=");
    for (int32_t part = 0; part < parts.count; part += 2) {
        bool read = false;
        for (int32_t i = 0; i < count; i++) {
            int32_t value = 0;
            read = read || pl_knobs_find(results[i].knobs, parts.items[part], &value);
        }
        if (!read) {
            pl_print(stderr, PL_YELLOW, "note: no variant here has a knob named %s\n",
                     parts.items[part]);
        }
    }
    pl_strings_free(&parts);
}

static void present(pl_run *r, const pl_problem_type *lesson, const pl_variant_list *variants,
                    const pl_result *results) {
    pl_activity_clear();
    if (r->prints_tables) {
        fputs(r->tables_printed++ > 0 ? "\n" : "", stdout);
        pl_table_print(stdout, lesson, results, variants->count);
        fflush(stdout);
    }
    for (int32_t i = 0; i < variants->count; i++) {
        const pl_result *result = &results[i];
        json_array_append_new(json_object_get(r->document, "results"), pl_json_result(result));
        const bool users = variants->items[i].source[0] != '\0';
        if (result->printed[0] != '\0' && (users || result->status == PL_RESULT_CRASH)) {
            fflush(stdout);
            pl_printed_print(stderr, pl_short_text_of("%s printed", result->variant).text,
                             result->printed, PL_PRINTED_LINES);
        }
    }
    note_unread_knobs(r, results, variants->count);
    note_outcomes(r, variants, results);
}

static pl_status save_output(const pl_problem_type *lesson, const pl_problem *problem,
                             const char *path, pl_error *error) {
    if (lesson->save != NULL) {
        return lesson->save(problem, path, error);
    }
    const pl_array *array = problem->arrays;
    while (array->role == PL_INPUT) {
        array++;
    }
    return pl_npy_write(path, array->type, &array->shape, array->data, error);
}

typedef char knob_settings[PL_KNOB_BYTES];

static void apply_tuning(pl_variant_run *run, knob_settings knobs) {
    bool stored = false;
    pl_error error = {0};
    const pl_status status = pl_tuning_knobs(run->variant, &run->options, knobs, &stored, &error);
    run->options.knobs = knobs;
    if (status != PL_OK) {
        pl_print(stderr, PL_YELLOW, "note: %s runs untuned: %s\n", run->variant->name,
                 error.message);
    } else if (stored) {
        pl_print(stderr, PL_DIM, "note: %s runs as `parlab tune` left it\n", run->variant->name);
    }
}

static pl_status measure_and_present(pl_run *r, const pl_problem_type *lesson,
                                     const pl_problem *problem, const pl_variant_list *variants,
                                     pl_error *error) {
    pl_variant_run *runs = pl_allocate(variants->count, sizeof *runs, "the variants", error);
    pl_result *results = pl_allocate(variants->count, sizeof *results, "the results", error);
    knob_settings *knobs = pl_allocate(variants->count, sizeof *knobs, "the knobs", error);
    const char *out = pl_request_value(r->request, "--out");
    int32_t kept = -1;
    pl_status status = runs != NULL && results != NULL && knobs != NULL ? PL_OK : PL_BAD_INPUT;
    for (int32_t i = 0; i < variants->count && status == PL_OK; i++) {
        runs[i] = (pl_variant_run){&variants->items[i], r->worker, is_named(r, &variants->items[i]),
                                   NULL};
        if (pl_request_value(r->request, "--no-tuning") == NULL) {
            apply_tuning(&runs[i], knobs[i]);
        }
    }
    if (status == PL_OK) {
        const pl_measure_options how = {.repeat = r->repeat,
                                        .show_activity = pl_activity_show,
                                        .kept_output = out != NULL ? &kept : NULL};
        status = pl_measure(lesson, problem, runs, variants->count, &how, results, error);
    }
    if (status == PL_OK) {
        present(r, lesson, variants, results);
    }
    if (status == PL_OK && out != NULL) {
        status = kept >= 0
                     ? save_output(lesson, problem, out, error)
                     : PL_FAIL(error, PL_FAILED, "no variant passed, so %s was not written", out);
        if (status == PL_OK) {
            pl_print(stderr, PL_DIM, "note: wrote the output of %s to %s\n", results[kept].variant,
                     out);
        }
    }
    free(runs);
    free(results);
    free(knobs);
    return status;
}

static pl_status run_variants(pl_run *r, const pl_problem_type *lesson,
                              const pl_variant_list *variants, pl_error *error) {
    char activity[128];
    pl_format(activity, sizeof activity, "%s: preparing the input", lesson->name);
    pl_activity_show(activity, 0.0);
    pl_problem problem;
    PL_TRY(pl_problem_make_for(lesson, r->request, variants, &problem, error));
    pl_activity_clear();
    for (int32_t i = 0; i < problem.notes.count; i++) {
        pl_print(stderr, PL_DIM, "note: %s\n", problem.notes.items[i]);
    }
    pl_status status = pl_variant_takes(&variants->items[variants->count - 1], &problem, error);
    status = status == PL_OK ? measure_and_present(r, lesson, &problem, variants, error) : status;
    pl_problem_free(lesson, &problem);
    return status;
}

static pl_status add_own_file(const pl_problem_type *lesson, const char *path, pl_own_file *file,
                              pl_variant_list *variants, pl_error *error) {
    PL_TRY(pl_own_file_open(lesson, path, file, error));
    pl_variant_ref variant = file->variant;
    pl_text log = {0};
    const pl_status status = pl_own_file_build(file, NULL, &variant, &log, error);
    if (log.length > 0) {
        pl_print(stderr, PL_PLAIN, "%.4000s", log.data);
    }
    pl_text_free(&log);
    // Two versions of one file differ only in their folders.
    for (int32_t i = 0; i < variants->count; i++) {
        if (strcmp(variants->items[i].name, variant.name) == 0) {
            pl_format(variant.name, sizeof variant.name, "file/%s", path);
        }
    }
    return status == PL_OK ? pl_variant_list_add(variants, &variant, error) : status;
}

static pl_status add_rivals(const pl_run *r, const pl_problem_type *lesson, const char *patterns,
                            pl_rival *rival, pl_variant_list *variants, pl_error *error) {
    const pl_exercise *exercise = r->exercise;
    const bool own_problem = exercise != NULL && exercise->problem != exercise->lesson;
    if (patterns != NULL && own_problem) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "%s has a problem of its own, which no --variant of %s solves",
                       exercise->name, exercise->lesson->name);
    }
    if (exercise == NULL || patterns != NULL) {
        return pl_variants_select(lesson, patterns, variants, error);
    }
    if (own_problem && lesson->description == NULL) {
        return PL_OK;
    }
    PL_TRY(pl_rival_open(exercise, own_problem ? "reference" : pl_usual_rival(exercise),
                         r->request->seed, rival, error));
    return pl_variant_list_add(variants, &rival->variant, error);
}

pl_status pl_run_lesson(pl_run *r, const pl_problem_type *lesson, const char *patterns,
                        pl_error *error) {
    const pl_request *request = r->request;
    pl_own_file *files = pl_allocate(request->count + 1, sizeof *files, "the files", error);
    if (files == NULL) {
        return error->status;
    }
    pl_variant_list variants = {0};
    pl_rival rival = {0};
    pl_status status = add_rivals(r, lesson, patterns, &rival, &variants, error);
    for (int32_t i = 0; i <= request->count && status == PL_OK; i++) {
        const char *path = i == request->count ? r->own_file
                           : strcmp(request->settings[i].name, "--file") == 0
                               ? request->settings[i].value
                               : NULL;
        status = path != NULL ? add_own_file(lesson, path, &files[i], &variants, error) : PL_OK;
    }
    if (status == PL_OK) {
        status = variants.count > 0 ? run_variants(r, lesson, &variants, error)
                                    : PL_FAIL(error, PL_BAD_INPUT,
                                              "%s has no variants; give --file", lesson->name);
    }
    for (int32_t i = 0; i <= request->count; i++) {
        pl_own_file_close(&files[i]);
    }
    free(files);
    pl_rival_close(&rival);
    pl_variant_list_free(&variants);
    return status;
}
