#include "authoring/release.h"

#include "authoring/tree.h"
#include "base/output.h"
#include "base/paths.h"
#include "model/problem_types.h"
#include "problem/description.h"
#include "json/file.h"

#include <fnmatch.h>
#include <string.h>

// Only what is named here is handed out. That leaves behind solutions/, the tests (some hold solved
// exercises), the history, and whatever else an instructor keeps beside them.
static const char *const program_parts[] = {"parlab",
                                            "LICENSE",
                                            "CMakeLists.txt",
                                            "CMakePresets.json",
                                            ".clang-format",
                                            ".clang-tidy",
                                            ".gitignore",
                                            "common",
                                            "docs",
                                            "kernels/ceilings",
                                            NULL};
static const char *const problem_parts[] = {"problem.json", "reference.c", "inputs.c", NULL};
static const char *const mistake_parts[] = {"*.c", NULL};
static const char *const task_parts[] = {"task.md", "starter.c", "starter.cl", "*.svg",
                                         "*.png",   "*.jpg",     NULL};

pl_status pl_release_check_folder(const char *folder, pl_error *error) {
    static const char *const copied[] = {"common", "docs", "kernels", "lessons"};
    for (int32_t i = 0; i < 2 * PL_COUNT(copied); i++) {
        const char *top = i % 2 == 0 ? pl_source_folder() : pl_course_folder();
        char part[PL_PATH_BYTES];
        if (top != NULL && pl_format(part, sizeof part, "%s/%s", top, copied[i / 2]) &&
            pl_path_is_within(folder, part)) {
            return PL_FAIL(error, PL_BAD_INPUT, "%s is inside %s, which is to be copied", folder,
                           part);
        }
    }
    return PL_OK;
}

static pl_status copy_part(const char *part, const char *folder, pl_error *error) {
    char from[PL_PATH_BYTES];
    char to[PL_PATH_BYTES];
    pl_course_path(part, from);
    pl_format(to, sizeof to, "%s/%s", folder, part);
    const pl_copying how = {.left_out = pl_starts_with(part, "lessons/") ? "exercises" : NULL};
    return pl_is_file(from) || pl_is_folder(from) ? pl_tree_copy(from, to, &how, error) : PL_OK;
}

// Where an exercise's folder goes: its last four parts are lessons/NN-name/exercises/NAME.
static void place_of(const char *own, const char *folder, char place[PL_PATH_BYTES]) {
    const char *tail = strchr(own, '\0');
    for (int32_t slashes = 0; tail > own && slashes < 4; slashes += *tail == '/' ? 1 : 0) {
        tail--;
    }
    pl_format(place, PL_PATH_BYTES, "%s%s", folder, tail);
}

static pl_status copy_matching(const char *own, const char *const *patterns, const char *place,
                               pl_error *error) {
    PL_TRY(pl_folder_make(place, error));
    pl_strings names = {0};
    pl_status status = pl_folder_list(own, &names, error);
    for (int32_t i = 0; i < names.count && status == PL_OK; i++) {
        char from[PL_PATH_BYTES];
        char to[PL_PATH_BYTES];
        pl_format(from, sizeof from, "%s/%s", own, names.items[i]);
        pl_format(to, sizeof to, "%s/%s", place, names.items[i]);
        for (const char *const *pattern = patterns; *pattern != NULL && status == PL_OK;
             pattern++) {
            // Several exercises may pose one problem.
            if (fnmatch(*pattern, names.items[i], 0) == 0 && !pl_is_file(to) && !pl_is_folder(to)) {
                status = pl_tree_copy(from, to, &(pl_copying){0}, error);
            }
        }
    }
    pl_strings_free(&names);
    return status;
}

static pl_status copy_exercise(const pl_exercise *exercise, const char *folder, bool for_grading,
                               pl_error *error) {
    char place[PL_PATH_BYTES];
    char path[PL_PATH_BYTES];
    const pl_description *problem = exercise->problem->description;
    if (problem != NULL && pl_lesson_named(exercise->problem->name) == NULL) {
        place_of(problem->folder, folder, place);
        PL_TRY(copy_matching(problem->folder, problem_parts, place, error));
        char mistakes[PL_PATH_BYTES];
        pl_format(mistakes, sizeof mistakes, "%s/mistakes", problem->folder);
        pl_format(path, sizeof path, "%s/mistakes", place);
        PL_TRY(pl_is_folder(mistakes) ? copy_matching(mistakes, mistake_parts, path, error)
                                      : PL_OK);
    }
    place_of(exercise->folder, folder, place);
    PL_TRY(copy_matching(exercise->folder, task_parts, place, error));
    pl_format(path, sizeof path, "%s/exercise.json", place);
    json_t *description = json_deep_copy(exercise->description);
    if (!for_grading) {
        json_object_del(description, "hidden_cases");
    }
    const pl_status status = pl_json_write(description, path, error);
    json_decref(description);
    return status;
}

// parlab's own lessons are public: those written in C, and the warm-up, which is number 0. One of
// the instructor's goes out with its first exercise.
static bool is_released(const pl_problem_type *lesson, const pl_rubric *rubric) {
    bool released = lesson->description == NULL || lesson->number == 0;
    for (int32_t i = 0; i < rubric->count; i++) {
        const pl_exercise *exercise = rubric->items[i].exercise;
        released = released || exercise->lesson == lesson ||
                   strcmp(exercise->problem->folder, lesson->folder) == 0;
    }
    return released;
}

// A chapter's link to an exercise that is not there becomes its plain name.
static pl_status unlink_the_rest(const char *lesson_folder, pl_error *error) {
    char path[PL_PATH_BYTES];
    pl_format(path, sizeof path, "%s/README.md", lesson_folder);
    pl_text chapter = {0};
    pl_text changed = {0};
    pl_status status = pl_is_file(path) ? pl_file_read(path, SIZE_MAX, &chapter, error) : PL_OK;
    const char *copied = pl_text_string(&chapter);
    for (const char *link = strstr(copied, "]("); link != NULL; link = strstr(link + 1, "](")) {
        const int length = (int)strcspn(link + 2, ")#");
        char target[PL_PATH_BYTES];
        pl_format(target, sizeof target, "%s/%.*s", lesson_folder, length, link + 2);
        const char *open = link;
        while (open > copied && *open != '[') {
            open--;
        }
        const char *relative = target + strlen(lesson_folder);
        if ((strstr(relative, "/exercises/") != NULL || strstr(relative, "/solutions/") != NULL) &&
            !pl_is_file(target) && !pl_is_folder(target) && strchr(link, ')') != NULL) {
            pl_text_add(&changed, "%.*s%.*s", (int)(open - copied), copied, (int)(link - open) - 1,
                        open + 1);
            copied = strchr(link, ')') + 1;
        }
    }
    if (status == PL_OK && changed.length > 0) {
        pl_text_add(&changed, "%s", copied);
        status = pl_file_write(path, changed.data, changed.length, error);
    }
    pl_text_free(&chapter);
    pl_text_free(&changed);
    return status;
}

static pl_status write_readme(const char *folder, const pl_rubric *rubric, pl_error *error) {
    pl_text list = {0};
    for (int32_t i = 0; pl_lesson_at(i) != NULL; i++) {
        const pl_problem_type *lesson = pl_lesson_at(i);
        if (is_released(lesson, rubric)) {
            pl_text_add(&list, "%s- [%d. %s](%s/README.md)", list.length > 0 ? "\n" : "",
                        lesson->number, lesson->title, lesson->folder);
        }
        for (const pl_rubric_item *item = rubric->items; item < rubric->items + rubric->count;
             item++) {
            if (item->exercise->lesson == lesson) {
                pl_text_add(&list, "\n  - [%s](%s/exercises/%s/task.md): `%s`",
                            item->exercise->title, lesson->folder, item->exercise->name,
                            item->exercise->name);
            }
        }
    }
    char from[PL_PATH_BYTES];
    char to[PL_PATH_BYTES];
    pl_format(from, sizeof from, "%s/common/templates/handout/README.md", pl_source_folder());
    pl_format(to, sizeof to, "%s/README.md", folder);
    const char *const blanks[] = {"RELEASED_WORK", pl_text_string(&list), NULL};
    const pl_status status = pl_tree_copy(from, to, &(pl_copying){.blanks = blanks}, error);
    pl_text_free(&list);
    return status;
}

pl_status pl_release_write(const char *folder, const pl_rubric *rubric, bool for_grading,
                           pl_error *error) {
    char part[PL_PATH_BYTES];
    for (const char *const *each = program_parts; *each != NULL; each++) {
        pl_format(part, sizeof part, "%s/%s", pl_source_folder(), *each);
        PL_TRY(pl_is_file(part) || pl_is_folder(part) ? copy_part(*each, folder, error) : PL_OK);
    }
    for (int32_t i = 0; pl_lesson_at(i) != NULL; i++) {
        const pl_problem_type *lesson = pl_lesson_at(i);
        pl_format(part, sizeof part, "kernels/%s", lesson->name);
        if (is_released(lesson, rubric)) {
            PL_TRY(copy_part(lesson->folder, folder, error));
            PL_TRY(copy_part(part, folder, error));
        }
    }
    for (int32_t i = 0; i < rubric->count; i++) {
        PL_TRY(copy_exercise(rubric->items[i].exercise, folder, for_grading, error));
    }
    for (int32_t i = 0; pl_lesson_at(i) != NULL; i++) {
        pl_format(part, sizeof part, "%s/%s", folder, pl_lesson_at(i)->folder);
        PL_TRY(unlink_the_rest(part, error));
    }
    return write_readme(folder, rubric, error);
}
