#include "course/rivals.h"

#include "model/request.h"
#include "problem/description.h"

#include <string.h>

enum { TIMING_TIMEOUT = 10 };

static pl_status build(const pl_exercise *exercise, const char *path, pl_rival *rival,
                       pl_error *error) {
    PL_TRY(pl_own_file_open(exercise->problem, path, &rival->file, error));
    pl_text log = {0};
    const pl_status status = pl_own_file_build(&rival->file, NULL, &rival->variant, &log, error);
    pl_text_free(&log);
    return status;
}

static pl_status open_rung(const pl_exercise *exercise, const char *name, uint64_t seed,
                           pl_rival *rival, pl_error *error) {
    pl_variant_list rungs = {0};
    const pl_status status = pl_variants_select(exercise->lesson, name, &rungs, error);
    if (status == PL_OK) {
        rival->variant = rungs.items[0];
    }
    pl_variant_list_free(&rungs);
    PL_TRY(status);
    if (exercise->rung_options == NULL) {
        return exercise->problem == exercise->lesson
                   ? PL_OK
                   : PL_FAIL(error, PL_BAD_INPUT,
                             "%s has a problem of its own, and no \"rung_options\" for %s; name "
                             "reference or solution",
                             exercise->name, name);
    }
    pl_problem problem;
    PL_TRY(pl_problem_make_case(exercise->lesson, exercise->rung_options, seed, &problem, error));
    rival->problem = problem;
    return PL_OK;
}

pl_status pl_rival_open(const pl_exercise *exercise, const char *name, uint64_t seed,
                        pl_rival *rival, pl_error *error) {
    *rival = (pl_rival){0};
    PL_TRY(pl_exercise_require_function(exercise, error));
    const bool is_reference = strcmp(name, "reference") == 0;
    if (!is_reference && strcmp(name, "solution") != 0) {
        return open_rung(exercise, name, seed, rival, error);
    }
    char path[PL_PATH_BYTES] = "";
    if (!is_reference) {
        pl_format(path, sizeof path, "%s", exercise->solution);
    } else if (exercise->problem->description != NULL) {
        pl_format(path, sizeof path, "%s/reference.c", exercise->problem->description->folder);
    }
    if (!pl_is_file(path)) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s has no %s here", exercise->name, name);
    }
    PL_TRY(build(exercise, path, rival, error));
    pl_format(rival->variant.name, sizeof rival->variant.name, "%s", name);
    if (is_reference || exercise->backend == PL_SERIAL) {
        rival->variant.backend = PL_SERIAL;
    }
    return PL_OK;
}

void pl_rival_close(pl_rival *rival) {
    pl_own_file_close(&rival->file);
    if (rival->problem.type != NULL) {
        pl_problem_free(rival->problem.type, &rival->problem);
    }
}

pl_variant_run pl_rival_run(const pl_rival *rival, pl_worker_options options) {
    return (pl_variant_run){.variant = &rival->variant,
                            .options = options,
                            .named = true,
                            .problem = rival->problem.type != NULL ? &rival->problem : NULL};
}

static pl_status time_all(const pl_exercise *exercise, const pl_check_request *request,
                          const pl_rival *all, int32_t count, pl_result *results, pl_error *error) {
    pl_worker_options options = request->worker;
    options.timeout = options.timeout > 0.0 ? options.timeout : TIMING_TIMEOUT;
    pl_variant_run runs[PL_MOST_RIVALS + 1];
    for (int32_t i = 0; i < count; i++) {
        runs[i] = pl_rival_run(&all[i], options);
    }
    const pl_problem_type *type = exercise->problem;
    pl_problem problem;
    PL_TRY(pl_problem_make_case(type, exercise->timing_options, request->seed, &problem, error));
    const pl_measure_options how = {.repeat = exercise->medals != NULL ? 0 : PL_ENOUGH_SAMPLES,
                                    .show_activity = request->show_activity};
    const pl_status status = pl_measure(type, &problem, runs, count, &how, results, error);
    pl_problem_free(type, &problem);
    return status;
}

pl_status pl_exercise_time(const pl_exercise *exercise, const pl_check_request *request,
                           const char *const *rivals, int32_t count, pl_result *results,
                           pl_error *error) {
    pl_rival all[PL_MOST_RIVALS + 1] = {0};
    pl_status status = PL_OK;
    for (int32_t i = 0; i < count && status == PL_OK; i++) {
        status = pl_rival_open(exercise, rivals[i], request->seed, &all[i], error);
    }
    status = status == PL_OK ? build(exercise, request->file, &all[count], error) : status;
    status = status == PL_OK ? time_all(exercise, request, all, count + 1, results, error) : status;
    for (int32_t i = 0; i <= count; i++) {
        pl_rival_close(&all[i]);
    }
    return status;
}
