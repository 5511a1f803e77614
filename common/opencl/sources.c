// The text of kernel files. They are embedded at build time, and a user's copy comes first.
#include "opencl/sources.h"

#include "base/code.h"
#include "base/files.h"
#include "base/list.h"
#include "base/paths.h"
#include "base/tokens.h"
#include "model/job.h"
#include "opencl/session.h"

#include <stdlib.h>
#include <string.h>

static pl_list embedded_names;
static pl_list embedded_texts;

void pl_kernel_register(const char *name, const char *text) {
    pl_list_insert(&embedded_names, embedded_names.count, name);
    pl_list_insert(&embedded_texts, embedded_texts.count, text);
}

static const char *embedded(const char *lesson, const char *name) {
    char file[PL_PATH_BYTES];
    pl_format(file, sizeof file, "%s/%s", lesson, name);
    for (int32_t i = 0; i < embedded_names.count; i++) {
        if (strcmp(embedded_names.items[i], file) == 0) {
            return embedded_texts.items[i];
        }
    }
    return NULL;
}

bool pl_kernel_is_shipped(const char *lesson, const char *name) {
    return embedded(lesson, name) != NULL;
}

typedef struct {
    const char *lesson;
    const char *own_file; // The user's kernel or plug-in, or NULL.
    pl_strings included;
    pl_text *text;
} expansion;

// A copy beside the user's own file, or else one under $PARLAB_KERNEL_DIR; or a course's own.
static bool find_copy(const expansion *e, const char *name, char path[PL_PATH_BYTES]) {
    const char *own = e->own_file;
    const char *folder = getenv("PARLAB_KERNEL_DIR");
    return (own != NULL &&
            pl_format(path, PL_PATH_BYTES, "%.*s%s", (int)(pl_base_name(own) - own), own, name) &&
            pl_is_file(path)) ||
           (folder != NULL && pl_format(path, PL_PATH_BYTES, "%s/%s/%s", folder, e->lesson, name) &&
            pl_is_file(path)) ||
           (pl_course_folder() != NULL && embedded(e->lesson, name) == NULL &&
            pl_format(path, PL_PATH_BYTES, "%s/kernels/%s/%s", pl_course_folder(), e->lesson,
                      name) &&
            pl_is_file(path));
}

// `path` becomes what messages call the file.
static pl_status read_kernel(const expansion *e, const char *name, char path[PL_PATH_BYTES],
                             pl_text *text, pl_error *error) {
    if (find_copy(e, name, path)) {
        return pl_code_read(path, text, error);
    }
    pl_format(path, PL_PATH_BYTES, "kernels/%s/%s", e->lesson, name);
    if (!pl_kernel_is_shipped(e->lesson, name)) {
        return PL_FAIL(error, PL_FAILED, "there is no kernel file %s", path);
    }
    pl_text_add(text, "%s", embedded(e->lesson, name));
    return PL_OK;
}

static bool is_include(pl_token line, char name[PL_PATH_BYTES]) {
    if (*line.start != '#') {
        return false;
    }
    const pl_token directive = pl_token_first(line.start + 1);
    const pl_token quoted = pl_token_next(directive);
    return pl_token_is(directive, "include") && *quoted.start == '"' && quoted.length > 2 &&
           pl_format(name, PL_PATH_BYTES, "%.*s", quoted.length - 2, quoted.start + 1) &&
           strchr(name, '/') == NULL;
}

// "#line" marks keep the compiler's and the detectors' line numbers true to the real files.
static void expand(expansion *e, const char *path, const char *source) {
    if (pl_strings_contain(&e->included, path)) {
        return;
    }
    pl_strings_add(&e->included, "%s", path);
    const bool marks = getenv(PL_UNMARKED_LINES) == NULL;
    if (marks) {
        pl_text_add_line_mark(e->text, path, 1);
    }
    const char *copied = source;
    for (pl_token line = pl_token_first(source); line.length > 0; line = pl_token_next(line)) {
        char name[PL_PATH_BYTES];
        char header[PL_PATH_BYTES];
        pl_text contents = {0};
        pl_error ignored = {0}; // The driver then reports the #include.
        if (is_include(line, name) && read_kernel(e, name, header, &contents, &ignored) == PL_OK) {
            pl_text_add(e->text, "%.*s\n", (int)(line.start - copied), copied);
            expand(e, header, pl_text_string(&contents));
            copied = line.start + line.length;
            if (marks) {
                pl_text_add_line_mark(e->text, path, pl_token_line(source, (pl_token){copied, 0}));
            }
        }
        pl_text_free(&contents);
    }
    pl_text_add(e->text, "%s\n", copied);
}

void pl_text_add_with_headers(pl_text *text, const char *lesson, const char *path,
                              const char *source) {
    expansion e = {.lesson = lesson, .own_file = path, .text = text};
    expand(&e, path, source);
    pl_strings_free(&e.included);
}

const char *pl_cl_source(pl_job *job, const char *file) {
    char lesson[PL_PATH_BYTES];
    const char *name = pl_base_name(file);
    pl_format(lesson, sizeof lesson, "%.*s", name > file ? (int)(name - file) - 1 : 0, file);
    pl_text text = {0};
    pl_text expanded = {0};
    expansion e = {.lesson = lesson, .own_file = job->owner->source, .text = &expanded};
    char path[PL_PATH_BYTES];
    pl_error error = {0};
    if (read_kernel(&e, name, path, &text, &error) != PL_OK) {
        pl_job_stop(job, PL_FAILED, PL_CAUSE_BUILD, "%s", error.message);
    }
    expand(&e, path, pl_text_string(&text));
    char *source = pl_scratch(job, (int64_t)expanded.length + 1, 1);
    if (source != NULL) {
        memcpy(source, pl_text_string(&expanded), expanded.length + 1);
    }
    pl_strings_free(&e.included);
    pl_text_free(&expanded);
    pl_text_free(&text);
    return source;
}
