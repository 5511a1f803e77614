// Text for standard output that is held back, so that only as much is shown as fits.
#ifndef PARLAB_TERMINAL_CAPTURE_H
#define PARLAB_TERMINAL_CAPTURE_H

#include "terminal/terminal.h"

typedef struct {
    FILE *stream;
    char *bytes;
    size_t length;
} pl_capture;

// Gives a stream that has the width and colours of standard output; or failing that, that itself.
FILE *pl_capture_begin(pl_capture *capture);
void pl_capture_end(pl_capture *capture, pl_text *text);

// Prints the lines that fit in so many rows of the terminal, and gives how many are left.
int32_t pl_print_rows(const char *text, int32_t rows);

#endif
