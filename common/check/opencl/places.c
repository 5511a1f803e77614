// OpenCL is given text, not files. This finds the file and line that the user knows for a line of
// that text.
#include "check/opencl/evidence.h"

#include "run/file/contract.h"

#include <string.h>
#include <unistd.h>

enum { MOST_NEIGHBOURS = 2000 };

// Oclgrind's name for the text itself. Any other comes from an #include or a #line.
static bool is_in_text(const pl_access *access) {
    return strcmp(pl_base_name(access->file), "input.cl") == 0;
}

static const char *source_of(const pl_evidence *evidence, const pl_access *access) {
    return pl_records_source(&evidence->simulation->records, access->program);
}

// NULL when there is no such line.
static const char *line_in_text(const pl_evidence *evidence, const pl_access *access) {
    return is_in_text(access) && access->line > 0
               ? pl_line_at(source_of(evidence, access), access->line)
               : NULL;
}

void pl_quote_access(const pl_evidence *evidence, const pl_access *access, char *line,
                     size_t size) {
    const char *start = evidence->problem == NULL ? line_in_text(evidence, access) : NULL;
    pl_place place;
    if (start != NULL || (!pl_place_of(evidence, access, &place) &&
                          (start = line_in_text(evidence, access)) != NULL)) {
        pl_format(line, size, "%.*s", (int)strcspn(start, "\r\n"), start);
    }
}

static int32_t number_of_line(const char *text, const char *at) {
    int32_t line = 1;
    for (; text < at; text++) {
        line += *text == '\n' ? 1 : 0;
    }
    return line;
}

// The line of a host file that holds a line of the text as a string, or 0. It looks for the whole
// line, or else, as the string may have no line breaks, for its statement.
static int32_t line_in_host_file(const pl_evidence *evidence, const pl_access *access,
                                 const char *path) {
    const char *source = source_of(evidence, access);
    const char *line = line_in_text(evidence, access);
    pl_text file = {0};
    pl_error ignored = {0};
    const char *found = NULL;
    if (line != NULL && pl_code_read(path, &file, &ignored) == PL_OK) {
        const size_t length = strcspn(line, "\n");
        const char *statement = line + pl_min(pl_max(access->column - 1, 0), (int64_t)length);
        char words[256];
        line += strspn(line, " \t");
        pl_format(words, sizeof words, "%.*s", (int)strcspn(line, "\n"), line);
        found = words[0] != '\0' ? strstr(pl_text_string(&file), words) : NULL;
        // The same words may stand on earlier lines of the kernel too.
        for (const char *earlier = strstr(source, words);
             found != NULL && earlier != NULL && earlier < line;
             earlier = strstr(earlier + 1, words)) {
            found = strstr(found + 1, words);
        }
        pl_format(words, sizeof words, "%.*s", (int)strcspn(statement, ";{\n"), statement);
        found = found != NULL || words[0] == '\0' ? found : strstr(pl_text_string(&file), words);
    }
    const int32_t number = found != NULL ? number_of_line(pl_text_string(&file), found) : 0;
    pl_text_free(&file);
    return number;
}

// The text may be several files, or have something put before one.
static bool find_in_kernel_file(const char *source, const char *line, const char *path,
                                pl_place *place) {
    pl_text file = {0};
    pl_error ignored = {0};
    pl_file_read(path, 1U << 22U, &file, &ignored);
    // A reader may drop the last line break.
    while (file.length > 0 && strchr("\r\n", file.data[file.length - 1]) != NULL) {
        file.data[--file.length] = '\0';
    }
    const char *start = file.length > 0 ? strstr(source, file.data) : NULL;
    const bool holds =
        start != NULL && start <= line + strcspn(line, "\n") && line < start + file.length;
    if (holds) {
        char here[PL_PATH_BYTES];
        const size_t length = getcwd(here, sizeof here) != NULL ? strlen(here) : 0;
        const bool below = length > 0 && pl_starts_with(path, here) && path[length] == '/';
        path += below ? length + 1 : (pl_starts_with(path, "./") ? 2 : 0);
        pl_format(place->file, sizeof place->file, "%s", path);
        place->line = number_of_line(start, line);
    }
    pl_text_free(&file);
    return holds;
}

static void add_kernel_files(const char *folder, int32_t depth, pl_strings *paths) {
    pl_strings names = {0};
    pl_error ignored = {0};
    pl_folder_list(folder, &names, &ignored);
    for (int32_t i = 0; i < pl_min(names.count, MOST_NEIGHBOURS); i++) {
        char path[PL_PATH_BYTES];
        pl_format(path, sizeof path, "%s/%s", folder, names.items[i]);
        if (pl_ends_with(path, ".cl") && pl_is_file(path)) {
            pl_strings_add(paths, "%s", path);
        } else if (depth > 0 && names.items[i][0] != '.' && pl_is_folder(path)) {
            add_kernel_files(path, depth - 1, paths);
        }
    }
    pl_strings_free(&names);
}

// First among the files that the program opened, then near it, as it may have one built in.
static bool find_kernel_file(const pl_evidence *evidence, const pl_access *access,
                             pl_place *place) {
    const char *source = source_of(evidence, access);
    const char *line = line_in_text(evidence, access);
    const pl_strings *opened = &evidence->simulation->records.files;
    bool found = false;
    for (int32_t i = 0; i < opened->count && line != NULL && !found; i++) {
        found = find_in_kernel_file(source, line, opened->items[i], place);
    }
    pl_strings near = {0};
    const char *program = evidence->check->source;
    if (line != NULL && !found && evidence->problem == NULL) {
        char folder[PL_PATH_BYTES];
        pl_format(folder, sizeof folder, "%.*s",
                  (int)pl_max(pl_base_name(program) - program - 1, 0), program);
        add_kernel_files(".", 1, &near);
        add_kernel_files(folder, 1, &near);
    }
    for (int32_t i = 0; i < near.count && !found; i++) {
        found = find_in_kernel_file(source, line, near.items[i], place);
    }
    pl_strings_free(&near);
    return found;
}

static bool is_in_plain_kernel(const pl_evidence *evidence, const pl_access *access) {
    const pl_check_state *check = evidence->check;
    return evidence->problem != NULL && check->variant.origin == PL_PLAIN_KERNEL &&
           strcmp(pl_base_name(access->file), pl_base_name(check->source)) == 0;
}

bool pl_place_of(const pl_evidence *evidence, const pl_access *access, pl_place *place) {
    const pl_check_state *check = evidence->check;
    const bool own = access->line == 0 || is_in_plain_kernel(evidence, access);
    *place = (pl_place){.line = access->line};
    pl_format(place->file, sizeof place->file, "%s", own ? check->source : access->file);
    if (own || !is_in_text(access) || find_kernel_file(evidence, access, place)) {
        return true;
    }
    const int32_t line =
        evidence->problem != NULL ? line_in_host_file(evidence, access, check->variant.source) : 0;
    place->line = line > 0 ? line : access->line;
    pl_format(place->file, sizeof place->file, "%s%s", line > 0 ? "" : "kernel ",
              line > 0 ? check->source : access->kernel);
    return line > 0;
}

static bool is_in_any(const pl_evidence *evidence, const pl_access *access,
                      const pl_strings *paths) {
    bool found = false;
    for (int32_t i = 0; i < paths->count && !found; i++) {
        found =
            pl_is_file(paths->items[i]) && line_in_host_file(evidence, access, paths->items[i]) > 0;
    }
    return found;
}

bool pl_is_users_code(const pl_evidence *evidence, const pl_access *access) {
    const pl_check_request *request = evidence->check->request;
    pl_place place;
    if (request->file == NULL || !is_in_text(access)) {
        return request->file != NULL && is_in_plain_kernel(evidence, access);
    }
    if (pl_place_of(evidence, access, &place)) {
        return !pl_starts_with(place.file, "/usr/") && strstr(place.file, "-packages/") == NULL;
    }
    return request->program != NULL && (is_in_any(evidence, access, &request->program->files) ||
                                        is_in_any(evidence, access, &request->program->arguments));
}
