// Places in source files, for quoting them.
#ifndef PARLAB_CHECK_SOURCE_H
#define PARLAB_CHECK_SOURCE_H

#include "check/check.h"

typedef struct {
    char file[PL_PATH_BYTES];
    int32_t line; // 0 when the place is unknown.
    int32_t column;
} pl_place;

// Parses the "file:line:" or "file:line:column" that starts a line of a tool's output. Gives what
// follows it, or NULL when there is none.
const char *pl_place_parse(const char *text, pl_place *place);

// The line after this one, or NULL at the end of the text.
const char *pl_next_line(const char *text);
// The line of that number, from 1; or NULL if the text is shorter, or is NULL itself.
const char *pl_line_at(const char *text, int32_t number);

// Where a file that a finding names is, and its text.
void pl_source_path(const pl_check_request *request, const char *file, char path[PL_PATH_BYTES]);
bool pl_source_text(const pl_check_request *request, const char *file, pl_text *text);

// Copies one of its lines. False when there is no such line.
bool pl_source_line(const pl_check_request *request, const char *file, int32_t number, char *line,
                    size_t size);

#endif
