#include "course/exercise.h"

#include "base/paths.h"
#include "course/budget.h"
#include "course/fixed_launch.h"
#include "course/medals.h"
#include "model/problem_types.h"
#include "model/registry.h"
#include "problem/catalogue.h"
#include "json/fields.h"
#include "json/file.h"

#include <stdlib.h>
#include <string.h>

enum { LAST_IN_ORDER = 1000 };

static const pl_json_field timing_fields[] = {
    {.name = "options"}, {.name = "rung"}, {.name = "rung_options"}, {.name = "profile"}, {0}};
static const pl_json_field starter_fields[] = {{.name = "kind"}, {.name = "says"}, {0}};
static const pl_json_field launch_fields[] = {{.name = "global"}, {.name = "local"}, {0}};
static const pl_json_field terms_fields[] = {
    {.name = "rung", .required = true},
    {.name = "ratio", .kind = PL_JSON_NUMBER, .required = true},
    {.name = "tip"},
    {0}};
static const pl_json_field medal_fields[] = {
    {.name = "bronze", .kind = PL_JSON_OBJECT, .required = true, .fields = terms_fields},
    {.name = "silver", .kind = PL_JSON_OBJECT, .required = true, .fields = terms_fields},
    {.name = "gold", .kind = PL_JSON_OBJECT, .required = true, .fields = terms_fields},
    {0}};
static const pl_json_field run_fields[] = {
    {.name = "arguments"}, {.name = "prints", .required = true}, {0}};
static const pl_json_field fields[] = {
    {.name = "format", .kind = PL_JSON_WHOLE, .required = true},
    {.name = "title", .required = true},
    {.name = "backend", .required = true},
    {.name = "kind"},
    {.name = "order", .kind = PL_JSON_WHOLE},
    {.name = "problem"},
    {.name = "hints", .kind = PL_JSON_TEXTS},
    {.name = "learned"},
    {.name = "hidden_cases", .kind = PL_JSON_TEXTS},
    {.name = "budget", .kind = PL_JSON_OBJECT},
    {.name = "starter_fails", .kind = PL_JSON_OBJECT, .fields = starter_fields},
    {.name = "fixed_launch", .kind = PL_JSON_OBJECT, .fields = launch_fields},
    {.name = "medals", .kind = PL_JSON_OBJECT, .fields = medal_fields},
    {.name = "runs", .kind = PL_JSON_LIST, .fields = run_fields},
    {.name = "timing", .kind = PL_JSON_OBJECT, .fields = timing_fields},
    {0}};

void pl_exercise_unknown_fields(const pl_exercise *exercise, pl_strings *sentences) {
    pl_json_fields_check(exercise->description, fields, sentences, sentences);
}

pl_status pl_exercise_require_function(const pl_exercise *exercise, pl_error *error) {
    return exercise->runs == NULL
               ? PL_OK
               : PL_FAIL(error, PL_BAD_INPUT,
                         "%s is a whole program, which you build and run yourself as its task "
                         "shows. `parlab check %s` checks it",
                         exercise->name, exercise->name);
}

pl_exercise pl_exercise_of_lesson(const pl_problem_type *lesson) {
    pl_exercise exercise = {.lesson = lesson,
                            .problem = lesson,
                            .order = LAST_IN_ORDER,
                            .title = lesson->title,
                            .kind = "write",
                            .extension = ".c",
                            .starter_fault = "",
                            .starter_says = "",
                            .timing_options = ""};
    pl_format(exercise.name, sizeof exercise.name, "%s", lesson->name);
    return exercise;
}

static void read_fields(pl_exercise *exercise, pl_strings *faults) {
    json_t *all = exercise->description;
    pl_strings unknown = {0};
    pl_json_fields_check(all, fields, faults, &unknown);
    const json_t *format = json_object_get(all, "format");
    if (json_is_integer(format) && json_integer_value(format) != 1) {
        pl_strings_add(faults, "it has format %g, and this parlab reads format 1",
                       json_number_value(format));
    }
    const char *backend = json_string_value(json_object_get(all, "backend"));
    exercise->backend = pl_backend_of(backend != NULL ? backend : "serial");
    if (exercise->backend == PL_BACKEND_FROM_NAME) {
        pl_strings_add(faults, "the backend is serial, openmp or opencl, not '%s'", backend);
    }
    exercise->budget = json_object_get(all, "budget");
    pl_error error = {0};
    if (json_is_object(exercise->budget) &&
        pl_budget_validate(exercise->budget, exercise->backend, &error) != PL_OK) {
        pl_strings_add(faults, "%s", error.message);
    }
    exercise->medals = json_object_get(all, "medals");
    pl_medals_validate(exercise->medals, faults);
    exercise->runs = json_object_get(all, "runs");
    if (exercise->runs != NULL &&
        (json_array_size(exercise->runs) == 0 || json_array_size(exercise->runs) > PL_MOST_RUNS ||
         exercise->medals != NULL || exercise->budget != NULL)) {
        pl_strings_add(faults, "a whole program has 1 to %d \"runs\", and no budget or medals",
                       PL_MOST_RUNS);
    }
    // A field that is not known is no fault by itself, but may be the cause of one.
    pl_strings_add_all(faults, faults->count > 0 ? &unknown : NULL);
    pl_strings_free(&unknown);
    json_unpack(all, "{s:s, s?i, s?s, s?s, s?{s?s, s?s}, s?{s?s, s?s, s?s, s?s}}", "title",
                &exercise->title, "order", &exercise->order, "kind", &exercise->kind, "learned",
                &exercise->learned, "starter_fails", "kind", &exercise->starter_fault, "says",
                &exercise->starter_says, "timing", "options", &exercise->timing_options, "rung",
                &exercise->rung, "rung_options", &exercise->rung_options, "profile",
                &exercise->profile_case);
    exercise->hints = json_object_get(all, "hints");
    exercise->hidden_cases = json_object_get(all, "hidden_cases");
    exercise->fixed_launch = json_object_get(all, "fixed_launch");
}

// It may be that of any exercise, so this waits until all have been read.
static pl_status find_problem(pl_exercise *exercise, pl_error *error) {
    if (json_object_get(exercise->description, "problem") != NULL) {
        const char *name = pl_member_text(exercise->description, "problem");
        exercise->problem = pl_problem_type_named(name);
        if (exercise->problem == NULL) {
            return PL_FAIL(error, PL_BAD_INPUT, "no lesson or sound problem.json is called '%s'",
                           name);
        }
    }
    if (exercise->rung == NULL && exercise->problem->description == NULL) {
        exercise->rung = "serial/*"; // The first rung stands in for a reference.c.
    }
    if (exercise->rung != NULL && exercise->rung_options == NULL &&
        exercise->problem != exercise->lesson) {
        exercise->rung_options = "";
    }
    return pl_fixed_launch_validate(exercise, error);
}

static pl_status read_exercise(pl_exercise *exercise, pl_error *error) {
    const char *folder = exercise->folder;
    char path[PL_PATH_BYTES];
    pl_format(path, sizeof path, "%s/starter.cl", folder);
    exercise->extension = pl_is_file(path) ? ".cl" : ".c";
    pl_format(exercise->starter, PL_PATH_BYTES, "%s/starter%s", folder, exercise->extension);
    pl_format(exercise->task, PL_PATH_BYTES, "%s/task.md", folder);
    pl_format(path, sizeof path, "solutions/%s/%s%s", exercise->lesson->name, exercise->name,
              exercise->extension);
    pl_course_path(path, exercise->solution);
    pl_format(path, sizeof path, "%s/exercise.json", folder);
    json_error_t fault;
    exercise->description = pl_json_load(path, &fault);
    if (exercise->description == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s:%d: %s", path, fault.line, fault.text);
    }
    pl_strings faults = {0};
    read_fields(exercise, &faults);
    return pl_faults_conclude(path, &faults, error);
}

static void leave_out(pl_course *course, pl_exercise *exercise, const char *why) {
    pl_strings_add(&course->faulty, "%s", exercise->name);
    pl_strings_add(&course->faults, "%s", why);
    json_decref(exercise->description);
    *exercise = course->items[--course->count];
}

static bool is_taken(const pl_course *course, const char *name) {
    int32_t times = pl_lesson_named(name) != NULL ? 1 : 0;
    for (int32_t i = 0; i < course->count; i++) {
        times += strcmp(course->items[i].name, name) == 0 ? 1 : 0;
    }
    return times > 1;
}

// A folder may hold only a problem, for other exercises to pose.
static pl_status add_folder(pl_course *course, const pl_problem_type *lesson, const char *folder,
                            pl_error *error) {
    const pl_problem_type *own = NULL;
    pl_error of_problem = {0};
    pl_described_problem_load(lesson, folder, &own, &of_problem);
    char description[PL_PATH_BYTES];
    pl_format(description, sizeof description, "%s/exercise.json", folder);
    if (!pl_is_file(description)) {
        return PL_OK;
    }
    pl_exercise *items = realloc(course->items, ((size_t)course->count + 1) * sizeof *items);
    if (items == NULL) {
        return PL_FAIL(error, PL_UNAVAILABLE, "out of memory");
    }
    course->items = items;
    pl_exercise *exercise = &items[course->count++];
    *exercise = pl_exercise_of_lesson(lesson);
    exercise->problem = own != NULL ? own : lesson;
    pl_format(exercise->folder, sizeof exercise->folder, "%s", folder);
    pl_error fault = {0};
    if (!pl_format(exercise->name, sizeof exercise->name, "%s", pl_base_name(folder)) ||
        is_taken(course, exercise->name)) {
        pl_error_set(&fault, PL_BAD_INPUT, "%s: that name is taken, or too long", folder);
    } else {
        read_exercise(exercise, &fault);
    }
    if (of_problem.status != PL_OK) {
        pl_error_set(&fault, PL_BAD_INPUT, "%s%s%s", fault.message,
                     fault.status != PL_OK ? "\n" : "", of_problem.message);
    }
    if (fault.status != PL_OK) {
        leave_out(course, exercise, fault.message);
    }
    return PL_OK;
}

static pl_status add_lesson(pl_course *course, const pl_problem_type *lesson, pl_error *error) {
    char parent[PL_PATH_BYTES];
    pl_format(parent, sizeof parent, "%s/exercises", lesson->folder);
    pl_strings folders = {0};
    pl_course_list(parent, &folders);
    pl_status status = PL_OK;
    for (int32_t i = 0; i < folders.count && status == PL_OK; i++) {
        status = add_folder(course, lesson, folders.items[i], error);
    }
    pl_strings_free(&folders);
    return status;
}

static int course_order(const void *left, const void *right) {
    const pl_exercise *a = left;
    const pl_exercise *b = right;
    if (a->lesson->number != b->lesson->number) {
        return a->lesson->number < b->lesson->number ? -1 : 1;
    }
    return a->order != b->order ? (a->order < b->order ? -1 : 1) : strcmp(a->name, b->name);
}

pl_status pl_course_load(pl_course *course, pl_error *error) {
    *course = (pl_course){0};
    PL_TRY(pl_described_lessons_load(error));
    for (int32_t i = 0; pl_lesson_at(i) != NULL; i++) {
        PL_TRY(add_lesson(course, pl_lesson_at(i), error));
    }
    for (int32_t i = course->count - 1; i >= 0; i--) {
        pl_error fault = {0};
        if (find_problem(&course->items[i], &fault) != PL_OK) {
            pl_error_set(&fault, PL_BAD_INPUT, "%s/exercise.json: %s", course->items[i].folder,
                         fault.message);
            leave_out(course, &course->items[i], fault.message);
        }
    }
    if (course->count > 1) {
        qsort(course->items, (size_t)course->count, sizeof *course->items, course_order);
    }
    return PL_OK;
}

void pl_course_free(pl_course *course) {
    for (int32_t i = 0; i < course->count; i++) {
        json_decref(course->items[i].description);
    }
    free(course->items);
    pl_strings_free(&course->faulty);
    pl_strings_free(&course->faults);
    *course = (pl_course){0};
}

pl_status pl_course_find(const pl_course *course, const char *name, const pl_exercise **exercise,
                         pl_error *error) {
    char wanted[256];
    pl_format(wanted, sizeof wanted, "%.*s", (int)strcspn(pl_base_name(name), "."),
              pl_base_name(name));
    for (int32_t i = 0; i < course->faulty.count; i++) {
        if (strcmp(course->faulty.items[i], wanted) == 0) {
            return PL_FAIL(error, PL_BAD_INPUT, "%s", course->faults.items[i]);
        }
    }
    pl_strings names = {0};
    pl_text partial = {0};
    int32_t matches = 0;
    bool exact = false;
    for (int32_t i = 0; i < course->count && !exact; i++) {
        const pl_exercise *candidate = &course->items[i];
        pl_strings_add(&names, "%s", candidate->name);
        if (wanted[0] != '\0' && strstr(candidate->name, wanted) != NULL) {
            exact = strcmp(candidate->name, wanted) == 0;
            pl_text_add(&partial, "%s%s", matches++ > 0 ? ", " : "", candidate->name);
            *exercise = candidate;
        }
    }
    // Most commands take a lesson in the same place.
    for (int32_t i = 0; pl_lesson_at(i) != NULL; i++) {
        pl_strings_add(&names, "%s", pl_lesson_at(i)->name);
    }
    const char *nearest = pl_nearest(wanted, &names);
    pl_status status = PL_OK;
    if (!exact && matches > 1) {
        status = PL_FAIL(error, PL_BAD_INPUT, "'%s' could be any of %s", name, partial.data);
    } else if (matches == 0 && nearest != NULL) {
        status = PL_FAIL(error, PL_BAD_INPUT, "there is no exercise '%s'; did you mean %s?", name,
                         nearest);
    } else if (matches == 0) {
        status = PL_FAIL(error, PL_BAD_INPUT, "there is no exercise '%s'; `parlab list` shows them",
                         name);
    }
    pl_text_free(&partial);
    pl_strings_free(&names);
    return status;
}

pl_status pl_course_find_or_lesson(const pl_course *course, const char *name, pl_exercise *exercise,
                                   pl_error *error) {
    const pl_problem_type *lesson = pl_lesson_named(name);
    const pl_exercise *found = NULL;
    PL_TRY(lesson == NULL ? pl_course_find(course, name, &found, error) : PL_OK);
    if (found != NULL) {
        *exercise = *found;
    } else if (lesson != NULL) {
        *exercise = pl_exercise_of_lesson(lesson);
    }
    return PL_OK;
}
