#include "document.h"

#include "base/grow.h"
#include "base/text_file.h"

#include <string.h>

enum { HEAD_BYTES = 1 << 16 };

static pl_status read_more(pl_source *source, pl_text *text, int64_t wanted, bool *ended,
                           pl_error *error) {
    pl_growing bytes = {text->data, (int64_t)text->length, (int64_t)text->capacity};
    PL_TRY(pl_grow(&bytes, wanted + 1, 1, source->path, error));
    text->data = bytes.items;
    text->capacity = (size_t)bytes.capacity;
    size_t got = 0;
    PL_TRY(pl_source_read(source, text->data + text->length, (size_t)wanted, &got, error));
    text->length += got;
    text->data[text->length] = '\0';
    *ended = (int64_t)got < wanted;
    return PL_OK;
}

static pl_status show_head(const pl_document *document, pl_preview *preview, const void *context,
                           pl_error *error) {
    pl_document head = {.path = document->path};
    pl_text_add_bytes(&head.text, document->text.data, document->text.length);
    // Its last character may be cut in two, which is no fault of the file's.
    pl_error fault = {0};
    pl_text_decode(head.path, &head.text, &fault);
    const bool binary = strlen(pl_text_string(&head.text)) < head.text.length;
    while (head.text.length > 0 && strchr("\r\n", head.text.data[head.text.length - 1]) == NULL) {
        head.text.data[--head.text.length] = '\0';
    }
    const pl_status status =
        binary ? PL_FAIL(error, PL_BAD_INPUT, "%s", fault.message) : preview(&head, context, error);
    pl_text_free(&head.text);
    return status;
}

pl_status pl_document_read(pl_source *source, pl_preview *preview, const void *context,
                           pl_document *document, pl_error *error) {
    *document = (pl_document){.path = source->path};
    pl_text *text = &document->text;
    bool ended = false;
    PL_TRY(read_more(source, text, HEAD_BYTES, &ended, error));
    PL_TRY(ended ? PL_OK : show_head(document, preview, context, error));
    while (!ended) {
        const int64_t left = source->size - (int64_t)text->length;
        PL_TRY(read_more(source, text, left >= 0 ? left + 1 : (int64_t)text->length / 2, &ended,
                         error));
    }
    PL_TRY(pl_text_decode(document->path, text, error));
    return text->data[strspn(text->data, " \t\r\n")] != '\0'
               ? PL_OK
               : PL_FAIL(error, PL_BAD_INPUT, "%s is empty", document->path);
}
