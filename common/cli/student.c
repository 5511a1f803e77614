#include "cli/student.h"

#include "terminal/grid.h"
#include "terminal/markdown.h"

#include <string.h>

pl_status pl_student_refresh(pl_student *student, pl_error *error) {
    json_decref(student->progress);
    student->progress = NULL;
    return student->has_workspace ? pl_progress_load(&student->workspace, &student->progress, error)
                                  : PL_OK;
}

bool pl_student_can_improve(const pl_student *student, const pl_exercise *exercise) {
    return exercise->medals != NULL &&
           pl_progress_record(student->progress, exercise).medal < PL_GOLD;
}

// The one last checked, unless that passed: then the next that has not.
static const pl_exercise *current_exercise(const pl_student *student) {
    const char *last = json_string_value(json_object_get(student->progress, "current"));
    int32_t start = 0;
    for (int32_t i = 0; last != NULL && i < student->course.count; i++) {
        const pl_exercise *exercise = &student->course.items[i];
        if (strcmp(exercise->name, last) == 0 && pl_student_can_improve(student, exercise)) {
            return exercise;
        }
        start = strcmp(exercise->name, last) == 0 ? i : start;
    }
    return pl_progress_next(student->progress, &student->course, start);
}

// A workspace that cannot be written to still works for what it has.
static void add_new_exercises(const pl_student *student) {
    int32_t count = 0;
    pl_error error = {0};
    pl_workspace_add_new(&student->workspace, &student->course, &count, &error);
    if (count > 0) {
        pl_print(stderr, PL_DIM, "note: added %d new exercise%s to your workspace\n", count,
                 count == 1 ? "" : "s");
    }
}

pl_status pl_student_open(const pl_invocation *invocation, bool needs_workspace,
                          pl_student *student, pl_error *error) {
    PL_TRY(pl_course_load(&student->course, error));
    const bool named = invocation->words.count > 0;
    if (named) {
        PL_TRY(pl_course_find(&student->course, invocation->words.items[0], &student->exercise,
                              error));
    }
    pl_error absent = {0};
    student->has_workspace = pl_workspace_find(&student->workspace, &absent) == PL_OK;
    if (!student->has_workspace && (needs_workspace || !named)) {
        *error = absent;
        return absent.status;
    }
    PL_TRY(pl_student_refresh(student, error));
    if (student->has_workspace) {
        add_new_exercises(student);
    }
    student->exercise = named ? student->exercise : current_exercise(student);
    return PL_OK;
}

void pl_student_close(pl_student *student) {
    pl_text_free(&student->account);
    json_decref(student->progress);
    pl_course_free(&student->course);
}

pl_status pl_student_file(const pl_student *student, char path[PL_PATH_BYTES], pl_error *error) {
    pl_workspace_file(&student->workspace, student->exercise, path);
    return pl_is_file(path) ? PL_OK
                            : PL_FAIL(error, PL_BAD_INPUT,
                                      "%s is missing; `parlab reset %s` brings back the starter",
                                      path, student->exercise->name);
}

pl_status pl_student_do(const pl_invocation *invocation, bool needs_workspace,
                        pl_student_action action, pl_error *error) {
    pl_student student = {0};
    pl_status status = pl_student_open(invocation, needs_workspace, &student, error);
    if (status == PL_OK) {
        status = action(&student, invocation, error);
    }
    pl_student_close(&student);
    return status;
}

void pl_student_note_faults(const pl_course *course) {
    for (int32_t i = 0; i < course->faulty.count; i++) {
        pl_print(stderr, PL_YELLOW, "note: %s is left out; `parlab validate %s` says why\n",
                 course->faulty.items[i], course->faulty.items[i]);
    }
}

static const char *kind_text(const pl_exercise *exercise) {
    if (exercise->medals != NULL) {
        return "make it fast";
    }
    return strcmp(exercise->kind, "write") == 0
               ? "write it"
               : (strcmp(exercise->kind, "fix") == 0 ? "fix it" : "make it cheaper");
}

static const char *backend_text(const pl_exercise *exercise) {
    return exercise->backend == PL_SERIAL ? "serial"
                                          : (exercise->backend == PL_OPENMP ? "OpenMP" : "OpenCL");
}

void pl_student_print_title(const pl_student *student, const pl_exercise *exercise) {
    pl_print(stdout, PL_BOLD, "%s", exercise->name);
    pl_print(stdout, PL_DIM, "  exercise %d of %d: %s, %s\n",
             (int32_t)(exercise - student->course.items) + 1, student->course.count,
             backend_text(exercise), kind_text(exercise));
}

void pl_student_print_task(const pl_student *student, const pl_exercise *exercise) {
    pl_student_print_title(student, exercise);
    pl_text task = {0};
    pl_error error = {0};
    const bool read = pl_file_read(exercise->task, 1U << 20U, &task, &error) == PL_OK;
    putchar('\n');
    pl_markdown_print(stdout, read ? pl_text_string(&task) : error.message);
    pl_text_free(&task);
}

void pl_student_print_bar(const pl_student *student) {
    const bool unicode = pl_terminal_has_unicode();
    for (int32_t i = 0; i < student->course.count; i++) {
        const pl_exercise *exercise = &student->course.items[i];
        const bool passed = pl_progress_record(student->progress, exercise).passed;
        const bool new_lesson = i > 0 && exercise->lesson != exercise[-1].lesson;
        pl_print(stdout, passed ? PL_GREEN : PL_DIM, "%s%s", new_lesson ? " " : "",
                 passed ? (unicode ? "●" : "#") : (unicode ? "○" : "."));
    }
    printf("  %d/%d\n", pl_progress_passed(student->progress, &student->course),
           student->course.count);
}

const char *pl_student_state(const pl_student *student, const pl_exercise *exercise) {
    char path[PL_PATH_BYTES];
    pl_workspace_file(&student->workspace, exercise, path);
    const uint64_t hash = pl_file_hash(path);
    const pl_record record = pl_progress_record(student->progress, exercise);
    if (hash == 0) {
        return "missing";
    }
    if (record.passed) {
        return hash == record.passed_hash ? "passed" : "changed";
    }
    return hash == pl_file_hash(exercise->starter) ? "new" : "started";
}

void pl_student_print_progress(const pl_student *student, const pl_problem_type *lesson) {
    pl_grid grid = {0};
    bool any_changed = false;
    bool any_missing = false;
    for (int32_t i = 0; i < student->course.count; i++) {
        const pl_exercise *exercise = &student->course.items[i];
        if (lesson != NULL && exercise->lesson != lesson) {
            continue;
        }
        const char *state = pl_student_state(student, exercise);
        const bool passed = strcmp(state, "passed") == 0;
        any_changed = any_changed || strcmp(state, "changed") == 0;
        any_missing = any_missing || strcmp(state, "missing") == 0;
        pl_grid_add(&grid, PL_BOLD, "%s", exercise == student->exercise ? ">" : "");
        const pl_medal medal = pl_progress_record(student->progress, exercise).medal;
        pl_grid_add(&grid, passed ? PL_GREEN : (strcmp(state, "new") == 0 ? PL_DIM : PL_YELLOW),
                    "%s", passed && medal != PL_NO_MEDAL ? pl_medal_name(medal) : state);
        pl_grid_add(&grid, exercise == student->exercise ? PL_BOLD : PL_PLAIN, "%s",
                    exercise->name);
        pl_grid_add(&grid, PL_DIM, "%s",
                    pl_terminal_width(stdout) >= 90 ? backend_text(exercise) : "");
        pl_grid_add_span(&grid, PL_DIM, exercise->title);
        pl_grid_end_row(&grid);
    }
    pl_grid_print(&grid, stdout);
    pl_grid_free(&grid);
    if (any_changed) {
        puts("\"changed\" passed once, and has been edited since.");
    }
    if (any_missing) {
        puts("`parlab init .` in the workspace's top folder brings back a missing file.");
    }
}

pl_status pl_student_hint(pl_student *student, pl_error *error) {
    const pl_exercise *exercise = student->exercise;
    if (exercise == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "every exercise has passed; name one to see its hints");
    }
    const int32_t count = (int32_t)json_array_size(exercise->hints);
    if (count == 0) {
        pl_print(stdout, PL_PLAIN, "%s has no hints.\n", exercise->name);
        return PL_OK;
    }
    pl_record record = {0};
    PL_TRY(pl_progress_add(&student->workspace, exercise, PL_EVENT_HINT, 0, &record, error));
    pl_student_print_title(student, exercise);
    for (int64_t i = 0; i < record.hints; i++) {
        char lead[32];
        pl_format(lead, sizeof lead, "Hint %d of %d: ", (int32_t)i + 1, count);
        putchar('\n');
        pl_print_wrapped(stdout, i + 1 == record.hints ? PL_PLAIN : PL_DIM, lead,
                         json_string_value(json_array_get(exercise->hints, (size_t)i)));
    }
    if (record.hints == count && pl_is_file(exercise->solution)) {
        pl_print(stdout, PL_DIM,
                 "\nThat was the last hint. `parlab solution %s` shows an answer.\n",
                 exercise->name);
    }
    return PL_OK;
}
