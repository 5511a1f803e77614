// Reads the rest of a text on every core, with the result that reading it line by line would give.
#ifndef PARLAB_DATA_SLICES_H
#define PARLAB_DATA_SLICES_H

#include "base/grow.h"
#include "scanner.h"

typedef struct {
    // Turns the scanner's lines into items. Many calls run at once, and some are only guesses, so
    // it must change nothing else.
    pl_status (*read)(const void *context, pl_scanner *scanner, pl_growing *items, pl_error *error);
    // Takes the items of one slice. It is called in the order of the text, while nothing is read.
    pl_status (*keep)(void *context, const pl_growing *items, pl_error *error);
    void *context;
} pl_slice_reader;

// Leaves the scanner on the last line, or on the first faulty one.
pl_status pl_scan_in_slices(pl_scanner *scanner, const pl_slice_reader *reader, pl_error *error);

#endif
