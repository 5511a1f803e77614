#include "course/inspect.h"

#include "check/findings.h"
#include "course/medals.h"
#include "course/rivals.h"
#include "model/request.h"
#include "problem/cases.h"
#include "problem/code.h"

#include <string.h>

pl_status pl_exercise_require_files(const pl_exercise *exercise, pl_error *error) {
    if (!pl_is_file(exercise->starter)) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s has no starter.c or starter.cl", exercise->folder);
    }
    return strcmp(exercise->extension, ".cl") == 0 && exercise->backend != PL_OPENCL
               ? PL_FAIL(error, PL_BAD_INPUT,
                         "%s has a starter.cl, so its backend should be opencl", exercise->folder)
               : PL_OK;
}

static void inspect_description(const pl_exercise *exercise, pl_strings *faults) {
    pl_strings own = {0};
    pl_exercise_unknown_fields(exercise, &own);
    const bool challenge = strcmp(exercise->kind, "challenge") == 0;
    if (strcmp(exercise->kind, "write") != 0 && strcmp(exercise->kind, "fix") != 0 &&
        strcmp(exercise->kind, "cheaper") != 0 && !challenge) {
        pl_strings_add(&own, "\"kind\" should be one of write, fix, cheaper, challenge");
    }
    if (challenge != (exercise->medals != NULL)) {
        pl_strings_add(&own, "a challenge, and nothing else, has \"medals\"");
    }
    bool known = exercise->starter_fault[0] == '\0';
    for (int32_t kind = 0; kind <= PL_FINDING_BUDGET; kind++) {
        known = known ||
                strcmp(exercise->starter_fault, pl_finding_kind_name((pl_finding_kind)kind)) == 0;
    }
    if (!known) {
        pl_strings_add(&own, "in \"starter_fails\", '%s' is no kind of finding",
                       exercise->starter_fault);
    }
    for (int32_t i = 0; i < own.count; i++) {
        pl_strings_add(faults, "exercise.json: %s", own.items[i]);
    }
    pl_strings_free(&own);
}

static void inspect_mistakes(const pl_problem *problem, pl_strings *faults) {
    char folder[PL_PATH_BYTES];
    pl_format(folder, sizeof folder, "%s/mistakes", problem->type->description->folder);
    pl_strings names = {0};
    pl_error error = {0};
    pl_folder_list(folder, &names, &error);
    for (int32_t i = 0; i < names.count; i++) {
        char file[PL_PATH_BYTES];
        pl_format(file, sizeof file, "mistakes/%s", names.items[i]);
        if (pl_ends_with(file, ".c") &&
            pl_code_run(problem, (pl_code_call){.file = file}, &error) != PL_OK) {
            pl_strings_add(faults, "%s", error.message);
        }
    }
    pl_strings_free(&names);
}

// Says whether it can be made.
static bool inspect_case(const pl_exercise *exercise, const char *what, const char *options,
                         bool with_mistakes, pl_strings *faults) {
    pl_problem problem;
    pl_error error = {0};
    if (pl_problem_make_case(exercise->problem, options, 1, &problem, &error) != PL_OK) {
        pl_strings_add(faults, "%s '%s': %s", what, options, error.message);
        return false;
    }
    if (with_mistakes && exercise->problem->description != NULL) {
        inspect_mistakes(&problem, faults);
    }
    pl_problem_free(exercise->problem, &problem);
    return true;
}

static void inspect_rival(const pl_exercise *exercise, const char *whose, const char *name,
                          pl_strings *faults) {
    pl_rival rival;
    pl_error error = {0};
    if (pl_rival_open(exercise, name, 1, &rival, &error) != PL_OK) {
        pl_strings_add(faults, "exercise.json: %s rung: %s", whose, error.message);
    }
    pl_rival_close(&rival);
}

static void inspect_cases(const pl_exercise *exercise, pl_strings *faults) {
    pl_strings ladder = {0};
    pl_problem_cases(exercise->problem, PL_CASES_LADDER, &(pl_random){0}, &ladder);
    bool sound = true;
    for (int32_t i = 0; i < ladder.count && sound; i++) {
        sound = inspect_case(exercise, "the case", ladder.items[i], i == 0, faults);
    }
    pl_strings_free(&ladder);
    if (!sound) {
        return;
    }
    for (size_t i = 0; i < json_array_size(exercise->hidden_cases); i++) {
        inspect_case(exercise, "exercise.json: the hidden case",
                     json_string_value(json_array_get(exercise->hidden_cases, i)), false, faults);
    }
    inspect_case(exercise, "exercise.json: the timing's options", exercise->timing_options, false,
                 faults);
    inspect_rival(exercise, "the timing's", pl_usual_rival(exercise), faults);
    for (pl_medal medal = PL_BRONZE; exercise->medals != NULL && medal <= PL_GOLD; medal++) {
        inspect_rival(exercise, "a medal's", pl_medal_terms_of(exercise, medal).rung, faults);
    }
}

void pl_exercise_inspect(const pl_exercise *exercise, pl_strings *faults) {
    inspect_description(exercise, faults);
    pl_error error = {0};
    if (pl_exercise_require_files(exercise, &error) != PL_OK) {
        pl_strings_add(faults, "%s", error.message);
    }
    if (!pl_is_file(exercise->task)) {
        pl_strings_add(faults, "there is no task.md");
    }
    if (!pl_is_file(exercise->solution)) {
        pl_strings_add(faults, "there is no solution at %s", exercise->solution);
    }
    if (exercise->runs == NULL) {
        inspect_cases(exercise, faults);
    }
}
