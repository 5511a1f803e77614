#include "terminal/capture.h"

#include "check/source.h"

#include <stdlib.h>

FILE *pl_capture_begin(pl_capture *capture) {
    *capture = (pl_capture){0};
    capture->stream = open_memstream(&capture->bytes, &capture->length);
    return capture->stream != NULL ? capture->stream : stdout;
}

void pl_capture_end(pl_capture *capture, pl_text *text) {
    if (capture->stream != NULL && fclose(capture->stream) == 0) {
        pl_text_add_bytes(text, capture->bytes, capture->length);
    }
    free(capture->bytes);
}

static int32_t rows_of(const char *line) {
    int64_t width = 0;
    for (; *line != '\n' && *line != '\0'; line++) {
        if (*line == '\033') {
            line += strspn(line + 1, "[0123456789;") + 1;
        } else {
            width += *line == '\t' ? 8 : pl_text_width_of(line, 1);
        }
    }
    return (int32_t)pl_max(pl_ceil_div(width, pl_terminal_width(stdout)), 1);
}

int32_t pl_print_rows(const char *text, int32_t rows) {
    int32_t left = 0;
    for (const char *line = text; line != NULL; line = pl_next_line(line)) {
        rows -= rows_of(line);
        if (rows >= 0) {
            printf("%.*s\n", (int)strcspn(line, "\n"), line);
        } else {
            left++;
        }
    }
    if (left > 0 && strchr(text, '\033') != NULL) {
        fputs("\033[0m", stdout); // A style may have been due to end on the next line.
    }
    return left;
}
