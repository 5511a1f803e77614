// Laying out a workspace: starters, tasks, editor support and links to parlab.
#include "base/paths.h"
#include "course/workspace.h"
#include "json/file.h"

#include "base/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *folder;
    pl_strings *added;
} site;

static pl_status add_file(const site *s, const char *name, const pl_text *text, pl_error *error) {
    char path[PL_PATH_BYTES];
    pl_format(path, sizeof path, "%s/%s", s->folder, name);
    bool created = false;
    PL_TRY(pl_file_create(path, pl_text_string(text), text->length, &created, error));
    if (created) {
        pl_strings_add(s->added, "%s", name);
    }
    return PL_OK;
}

static pl_status add_copy(const site *s, const pl_exercise *exercise, const char *from,
                          const char *extension, pl_error *error) {
    char name[256];
    pl_format(name, sizeof name, "%s/%s%s", exercise->lesson->name, exercise->name, extension);
    pl_text text = {0};
    pl_status status = pl_file_read(from, 1U << 20U, &text, error);
    if (status == PL_OK) {
        status = add_file(s, name, &text, error);
    }
    pl_text_free(&text);
    return status;
}

static pl_status add_exercise(const site *s, const pl_exercise *exercise, pl_error *error) {
    char path[PL_PATH_BYTES];
    pl_format(path, sizeof path, "%s/%s", s->folder, exercise->lesson->name);
    PL_TRY(pl_folder_make(path, error));
    PL_TRY(add_copy(s, exercise, exercise->starter, exercise->extension, error));
    return add_copy(s, exercise, exercise->task, ".md", error);
}

static pl_status add_guide(const site *s, const pl_course *course, pl_error *error) {
    pl_text text = {0};
    pl_text_add(
        &text,
        "# Your parlab workspace\n\n"
        "Run `./parlab watch` here, open the file that it names, and save: each save is "
        "checked.\n`./parlab progress` lists the exercises, and `./parlab --help` the rest.\n\n");
    for (int32_t i = 0; i < course->count; i++) {
        const pl_problem_type *lesson = course->items[i].lesson;
        if (i == 0 || lesson != course->items[i - 1].lesson) {
            pl_text_add(&text, "- Lesson %d, [%s](%s/README.md), has its exercises in `%s/`.\n",
                        lesson->number, lesson->title, lesson->folder, lesson->name);
        }
    }
    const pl_status status = add_file(s, "README.md", &text, error);
    pl_text_free(&text);
    return status;
}

static json_t *compile_command(const site *s, const pl_exercise *exercise, const char *file) {
    char lesson[PL_PATH_BYTES];
    pl_course_path(exercise->lesson->folder, lesson);
    json_t *arguments = strcmp(exercise->extension, ".cl") == 0
                            ? json_pack("[ssssss]", "clang", "-x", "cl", "-cl-std=CL1.2", "-Xclang",
                                        "-finclude-default-header")
                            : json_pack("[ssssoo]", "clang", "-std=gnu11", "-fopenmp", "-Wall",
                                        json_sprintf("-I%s/common/include", pl_source_folder()),
                                        json_sprintf("-I%s", lesson));
    json_array_append_new(arguments, json_string("-c"));
    json_array_append_new(arguments, json_string(file));
    return json_pack("{s:o, s:s, s:o}", "directory", pl_json_text(s->folder), "file", file,
                     "arguments", arguments);
}

static bool has_command(const json_t *commands, const char *folder, const char *file) {
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const json_t *command = json_array_get(commands, i);
        const char *its_file = json_string_value(json_object_get(command, "file"));
        const char *its_folder = json_string_value(json_object_get(command, "directory"));
        if (its_file != NULL && its_folder != NULL && strcmp(its_file, file) == 0 &&
            strcmp(its_folder, folder) == 0) {
            return true;
        }
    }
    return false;
}

// Commands that are already there stay as they are, and so does a file that is not a list.
static pl_status add_compile_commands(const site *s, const pl_course *course, pl_error *error) {
    char path[PL_PATH_BYTES];
    pl_format(path, sizeof path, "%s/compile_commands.json", s->folder);
    json_error_t fault;
    json_t *commands = access(path, F_OK) == 0 ? pl_json_load(path, &fault) : json_array();
    const size_t before = json_array_size(commands);
    for (int32_t i = 0; i < course->count && json_is_array(commands); i++) {
        const pl_exercise *exercise = &course->items[i];
        char file[256];
        pl_format(file, sizeof file, "%s/%s%s", exercise->lesson->name, exercise->name,
                  exercise->extension);
        if (!has_command(commands, s->folder, file)) {
            json_array_append_new(commands, compile_command(s, exercise, file));
        }
    }
    pl_status status = PL_OK;
    if (json_array_size(commands) > before) {
        status = pl_json_write(commands, path, error);
        pl_strings_add(s->added, "compile_commands.json");
    }
    json_decref(commands);
    return status;
}

static void add_link(const site *s, const char *name, const char *target) {
    char link[PL_PATH_BYTES];
    pl_format(link, sizeof link, "%s/%s", s->folder, name);
    struct stat status;
    if (lstat(link, &status) == 0 && S_ISLNK(status.st_mode) && access(link, F_OK) != 0) {
        unlink(link); // The checkout has moved.
    }
    if (symlink(target, link) == 0) {
        pl_strings_add(s->added, "%s", name);
    }
}

// So that ./parlab, and the pages that findings point to, are where they are in the checkout. A
// file system without links costs only that convenience.
static void add_links(const site *s) {
    static const char *const names[] = {"parlab", "lessons", "docs"};
    for (int32_t i = 0; i < PL_COUNT(names); i++) {
        char target[PL_PATH_BYTES];
        pl_format(target, sizeof target, "%s/%s", pl_source_folder(), names[i]);
        if (i == 0 && !pl_is_file(target)) {
            pl_format(target, sizeof target, "%s/bin/parlab", pl_prefix_folder());
        }
        add_link(s, names[i], target);
    }
    if (pl_course_folder() != NULL) {
        add_link(s, PL_WORKSPACE_COURSE, pl_course_folder());
    }
}

pl_status pl_workspace_init(const char *folder, const pl_course *course, pl_workspace *workspace,
                            pl_strings *added, pl_error *error) {
    if (pl_path_is_within(folder, pl_source_folder())) {
        return PL_FAIL(
            error, PL_BAD_INPUT,
            "%s is inside parlab's own folder, where an update or `git clean` could take "
            "your work. Choose one outside it, such as ~/parlab-work",
            folder);
    }
    PL_TRY(pl_folder_make(folder, error));
    if (realpath(folder, workspace->folder) == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "cannot use %s: %s", folder, strerror(errno));
    }
    const site s = {workspace->folder, added};
    char path[PL_PATH_BYTES];
    pl_format(path, sizeof path, "%s/%s", s.folder, PL_WORKSPACE_MARK);
    PL_TRY(pl_folder_make(path, error));
    // Also there so that git, which keeps no empty folder, carries the mark to another machine.
    static const char nothing_yet[] = "{\"format\": 1, \"exercises\": {}}\n";
    pl_format(path, sizeof path, "%s/%s/progress.json", s.folder, PL_WORKSPACE_MARK);
    bool created = false;
    PL_TRY(pl_file_create(path, nothing_yet, strlen(nothing_yet), &created, error));

    for (int32_t i = 0; i < course->count; i++) {
        PL_TRY(add_exercise(&s, &course->items[i], error));
    }
    PL_TRY(add_guide(&s, course, error));
    add_links(&s);
    return add_compile_commands(&s, course, error);
}

pl_status pl_workspace_add_new(const pl_workspace *workspace, const pl_course *course,
                               int32_t *count, pl_error *error) {
    pl_strings added = {0};
    const site s = {workspace->folder, &added};
    pl_status status = PL_OK;
    for (int32_t i = 0; i < course->count && status == PL_OK; i++) {
        const pl_exercise *exercise = &course->items[i];
        char code[PL_PATH_BYTES];
        char task[PL_PATH_BYTES];
        pl_workspace_file(workspace, exercise, code);
        pl_format(task, sizeof task, "%s/%s/%s.md", s.folder, exercise->lesson->name,
                  exercise->name);
        if (access(code, F_OK) != 0 && access(task, F_OK) != 0) {
            status = add_exercise(&s, exercise, error);
            *count += status == PL_OK ? 1 : 0;
        }
    }
    status = status == PL_OK && *count > 0 ? add_compile_commands(&s, course, error) : status;
    pl_strings_free(&added);
    return status;
}
