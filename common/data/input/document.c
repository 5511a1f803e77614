#include "document.h"

#include "encoding.h"
#include "grow.h"

#include <parlab/sizes.h>

#include <stdlib.h>
#include <string.h>

enum { HEAD_BYTES = 1 << 16 };

// Files that people bring by mistake, known by the bytes at an offset.
static const struct {
    size_t offset;
    const char *signature;
    const char *advice;
} foreign_kinds[] = {
    {0, "PK\3\4", "a zip archive (as .npz and .xlsx files are); unpack it, or save it as CSV"},
    {257, "ustar", "a tar archive; unpack it, and name the file inside"},
    {4, "1AY&SY", "compressed with bzip2; unpack it with bunzip2"},
    {0, "\3757zXZ", "compressed with xz; unpack it with unxz"},
    {0, "\50\265\57\375", "compressed with zstd; unpack it with unzstd"},
    {0, "\37\213", "gzipped twice; unpack it once with gunzip"},
    {0, "\211HDF", "an HDF5 file; save the data as .npy or as text"},
    {0, "MATLAB 5.0 MAT", "a MATLAB file; save the data as .npy or Matrix Market"},
    {0, "\223NUMPY", "a .npy array, which cannot be read as a graph; save it as an edge list"},
    {0, "version https://git-lfs", "a Git LFS pointer, not the data; run git lfs pull"},
    {0, "<!DOCTYPE html", "a web page, not the data; download the raw file"},
    {0, "<!doctype html", "a web page, not the data; download the raw file"},
    {0, "<html", "a web page, not the data; download the raw file"},
    {0, "<?xml", "XML; save the data as CSV"},
    {0, "graph [", "GML; save it as an edge list"},
    {0, "graph\n[", "GML; save it as an edge list"},
    {0, "Creator \"", "GML; save it as an edge list"},
    {0, "digraph ", "a Graphviz drawing; save it as an edge list"},
    {0, "\211PNG", "an image; save its pixels as .npy"},
    {0, "\377\330\377", "an image; save its pixels as .npy"},
    {0, "*Vertices", "a Pajek network; save it as an edge list"},
    {0, "*vertices", "a Pajek network; save it as an edge list"},
};

static bool has_at(const char *bytes, size_t length, size_t offset, const char *signature) {
    const size_t size = strlen(signature);
    return offset + size <= length && memcmp(bytes + offset, signature, size) == 0;
}

static pl_status refuse_foreign(const char *path, const char *head, size_t length,
                                pl_error *error) {
    const size_t blanks = strspn(head, " \r\n");
    for (int32_t i = 0; i < PL_COUNT(foreign_kinds); i++) {
        const size_t offset = foreign_kinds[i].offset;
        if (has_at(head, length, offset == 0 ? blanks : offset, foreign_kinds[i].signature) &&
            (offset == 0 || strlen(head) < length || has_at(head, length, 0, "BZh"))) {
            return PL_FAIL(error, PL_BAD_INPUT, "%s is %s", path, foreign_kinds[i].advice);
        }
    }
    return PL_OK;
}

// Appends up to `wanted` bytes, and keeps a NUL after them.
static pl_status read_more(pl_source *source, pl_growing *bytes, int64_t wanted, bool *ended,
                           pl_error *error) {
    PL_TRY(pl_grow(bytes, wanted + 1, 1, source->path, error));
    char *end = (char *)bytes->items + bytes->count;
    size_t got = 0;
    PL_TRY(pl_source_read(source, end, (size_t)wanted, &got, error));
    end[got] = '\0';
    bytes->count += (int64_t)got;
    *ended = (int64_t)got < wanted;
    return PL_OK;
}

static pl_status refuse_binary(const char *path, const char *bytes, size_t length,
                               pl_error *error) {
    const char *nul = memchr(bytes, '\0', length);
    if (nul == NULL) {
        return PL_OK;
    }
    long long line = 1;
    for (const char *at = bytes; at < nul; at++) {
        line += *at == '\n';
    }
    return PL_FAIL(error, PL_BAD_INPUT,
                   "%s:%lld: a NUL byte: the file is damaged, or is binary and not .npy", path,
                   line);
}

static pl_status show_head(pl_preview preview, const char *path, const pl_growing *bytes,
                           pl_error *error) {
    pl_document head = {path, strdup(bytes->items), (size_t)bytes->count};
    if (head.text == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "out of memory for %s", path);
    }
    pl_normalise(&head);
    while (head.length > 0 && head.text[head.length - 1] != '\n') {
        head.text[--head.length] = '\0';
    }
    const pl_status status = preview.look(&head, preview.context, error);
    free(head.text);
    return status;
}

static pl_status read_all(pl_source *source, pl_preview preview, pl_growing *bytes,
                          pl_error *error) {
    bool ended = false;
    PL_TRY(read_more(source, bytes, HEAD_BYTES, &ended, error));
    PL_TRY(refuse_foreign(source->path, bytes->items, (size_t)bytes->count, error));
    if (!pl_is_utf16(bytes->items)) {
        PL_TRY(refuse_binary(source->path, bytes->items, (size_t)bytes->count, error));
        PL_TRY(show_head(preview, source->path, bytes, error));
    }
    while (!ended) {
        const int64_t left = source->size - bytes->count;
        PL_TRY(read_more(source, bytes, left >= 0 ? left + 1 : bytes->count / 2, &ended, error));
    }
    return PL_OK;
}

pl_status pl_document_read(pl_source *source, pl_preview preview, pl_document *document,
                           pl_error *error) {
    pl_growing bytes = {0};
    const pl_status status = read_all(source, preview, &bytes, error);
    *document = (pl_document){source->path, bytes.items, (size_t)bytes.count};
    PL_TRY(status);
    if (pl_is_utf16(document->text)) {
        PL_TRY(pl_convert_utf16(document, error));
    }
    PL_TRY(refuse_binary(document->path, document->text, document->length, error));
    pl_normalise(document);
    if (document->text[strspn(document->text, " \t\n")] == '\0') {
        return PL_FAIL(error, PL_BAD_INPUT, "%s is empty", document->path);
    }
    return PL_OK;
}
