// Undoes what differs between the programs that save text. Texts end with a NUL.
#ifndef PARLAB_DATA_ENCODING_H
#define PARLAB_DATA_ENCODING_H

#include "document.h"

// Whether the bytes begin with a byte-order mark of UTF-16.
bool pl_is_utf16(const char *bytes);
// Replaces such a text by its UTF-8.
pl_status pl_convert_utf16(pl_document *document, pl_error *error);
// Makes line ends, spaces and minus signs plain, in place. The text may hold no other NUL.
void pl_normalise(pl_document *document);

#endif
