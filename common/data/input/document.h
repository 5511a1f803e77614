// A text file in memory, freed of all that differs between the programs that save text.
#ifndef PARLAB_DATA_DOCUMENT_H
#define PARLAB_DATA_DOCUMENT_H

#include "source.h"

typedef struct {
    const char *path;
    // UTF-8 with "\n" line ends and no byte-order mark, then a NUL. Release with free().
    char *text;
    size_t length;
} pl_document;

// A look at the whole lines among a text's first 64 KiB, which may refuse it before the rest is
// read.
typedef struct {
    pl_status (*look)(const pl_document *head, const void *context, pl_error *error);
    const void *context;
} pl_preview;

// Reads the rest of a source. A binary file is refused, by the name of its kind where it is known.
pl_status pl_document_read(pl_source *source, pl_preview preview, pl_document *document,
                           pl_error *error);

#endif
