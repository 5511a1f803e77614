#include "check/source.h"

#include "base/paths.h"
#include "run/file/contract.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *pl_place_parse(const char *text, pl_place *place) {
    for (const char *colon = text; *colon != '\0' && *colon != '\n'; colon++) {
        if (colon[0] != ':' || !isdigit((unsigned char)colon[1])) {
            continue;
        }
        char *end = NULL;
        const long line = strtol(colon + 1, &end, 10);
        if (*end == ':') {
            pl_format(place->file, sizeof place->file, "%.*s", (int)(colon - text), text);
            place->line = (int32_t)line;
            place->column = isdigit((unsigned char)end[1]) ? (int32_t)strtol(end + 1, &end, 10) : 0;
            return end + strspn(end, ": ");
        }
    }
    return NULL;
}

const char *pl_next_line(const char *text) {
    const char *end = strchr(text, '\n');
    return end != NULL && end[1] != '\0' ? end + 1 : NULL;
}

void pl_source_path(const pl_check_request *request, const char *file, char path[PL_PATH_BYTES]) {
    const bool users = file[0] == '/' || (request->file != NULL && pl_is_file(file));
    pl_format(path, PL_PATH_BYTES, "%s%s%s", users ? "" : pl_source_folder(), users ? "" : "/",
              file);
}

bool pl_source_text(const pl_check_request *request, const char *file, pl_text *text) {
    char path[PL_PATH_BYTES];
    pl_source_path(request, file, path);
    pl_error ignored = {0};
    return pl_code_read(path, text, &ignored) == PL_OK;
}

const char *pl_line_at(const char *text, int32_t number) {
    for (int32_t i = 1; i < number && text != NULL; i++) {
        text = pl_next_line(text);
    }
    return text;
}

bool pl_source_line(const pl_check_request *request, const char *file, int32_t number, char *line,
                    size_t size) {
    pl_text text = {0};
    const char *start = number > 0 && pl_source_text(request, file, &text)
                            ? pl_line_at(pl_text_string(&text), number)
                            : NULL;
    if (start != NULL) {
        pl_format(line, size, "%.*s", (int)strcspn(start, "\r\n"), start);
    }
    pl_text_free(&text);
    return start != NULL;
}
