#include "document.h"

#include "grow.h"

#include <parlab/sizes.h>

#include <stdlib.h>
#include <string.h>

enum { HEAD_BYTES = 4096 };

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

static bool is_utf16(const char *bytes, size_t length) {
    return has_at(bytes, length, 0, "\377\376") || has_at(bytes, length, 0, "\376\377");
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

static pl_status read_all(pl_source *source, pl_growing *bytes, pl_error *error) {
    bool ended = false;
    PL_TRY(read_more(source, bytes, HEAD_BYTES, &ended, error));
    PL_TRY(refuse_foreign(source->path, bytes->items, (size_t)bytes->count, error));
    if (!is_utf16(bytes->items, (size_t)bytes->count)) {
        PL_TRY(refuse_binary(source->path, bytes->items, (size_t)bytes->count, error));
    }
    while (!ended) {
        const int64_t left = source->size - bytes->count;
        PL_TRY(read_more(source, bytes, left >= 0 ? left + 1 : bytes->count / 2, &ended, error));
    }
    return PL_OK;
}

static char *put_utf8(char *to, uint32_t code) {
    if (code < 0x80) {
        *to++ = (char)code;
        return to;
    }
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    uint32_t following = 1U + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(lead[following] | code >> (6 * following));
    while (following-- > 0) {
        *to++ = (char)(0x80U | (code >> (6 * following) & 0x3FU));
    }
    return to;
}

// PowerShell's ">" and Excel's "Unicode text" write UTF-16.
static pl_status convert_utf16(pl_document *document, pl_error *error) {
    if (document->length % 2 != 0) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s: the UTF-16 text is cut short", document->path);
    }
    char *text = pl_allocate((int64_t)document->length / 2 + 1, 3, document->path, error);
    if (text == NULL) {
        return PL_BAD_INPUT;
    }
    const unsigned char *from = (const unsigned char *)document->text;
    const size_t high = from[0] == 0xFF ? 1 : 0;
    char *to = text;
    uint32_t surrogate = 0;
    for (size_t i = 2; i < document->length; i += 2) {
        const uint32_t unit = (uint32_t)from[i + high] << 8U | from[i + 1 - high];
        if (unit >> 10U == 0x36) {
            surrogate = unit;
            continue;
        }
        const uint32_t pair = 0x10000 + ((surrogate & 0x3FFU) << 10U | (unit & 0x3FFU));
        to = put_utf8(to, surrogate != 0 && unit >> 10U == 0x37 ? pair : unit);
        surrogate = 0;
    }
    free(document->text);
    document->text = text;
    document->length = (size_t)(to - text);
    return PL_OK;
}

// What text gathers on its way through editors, word processors and `cat`, and the one byte
// or none that takes its place.
static const struct {
    const char *from;
    const char *to;
} replacements[] = {
    {"\r\n", "\n"},        {"\r\r\n", "\n"}, // Converted for Windows twice.
    {"\r", "\n"},          {"\32", ""},      // The end-of-file mark of DOS.
    {"\f", " "},                             // Page break.
    {"\357\273\277", ""},                    // Byte-order mark.
    {"\342\200\213", ""},                    // Zero-width space.
    {"\302\240", " "},                       // No-break space.
    {"\342\200\257", " "},                   // Narrow no-break space.
    {"\342\210\222", "-"},                   // Minus sign.
};

// Replaces what stands at `*from`, or else copies one byte. Returns where the next byte goes.
static char *replace(const char **from, char *to) {
    for (int32_t i = 0; i < PL_COUNT(replacements); i++) {
        const char *old = replacements[i].from;
        const char *at = *from;
        while (*old != '\0' && *at == *old) {
            at++;
            old++;
        }
        if (*old == '\0') {
            *from = at;
            *to = replacements[i].to[0];
            return to + (*to != '\0');
        }
    }
    *to = *(*from)++;
    return to + 1;
}

static void normalise(pl_document *document) {
    static const char first_bytes[] = "\r\32\f\357\342\302";
    const char *from = document->text;
    char *to = document->text;
    for (;; to = replace(&from, to)) {
        const size_t plain = strcspn(from, first_bytes);
        if (to != from) {
            memmove(to, from, plain);
        }
        to += plain;
        from += plain;
        if (*from == '\0') {
            break;
        }
    }
    *to = '\0';
    document->length = (size_t)(to - document->text);
}

pl_status pl_document_read(pl_source *source, pl_document *document, pl_error *error) {
    pl_growing bytes = {0};
    const pl_status status = read_all(source, &bytes, error);
    *document = (pl_document){source->path, bytes.items, (size_t)bytes.count};
    PL_TRY(status);
    if (is_utf16(document->text, document->length)) {
        PL_TRY(convert_utf16(document, error));
    }
    PL_TRY(refuse_binary(document->path, document->text, document->length, error));
    normalise(document);
    if (document->text[strspn(document->text, " \t\n")] == '\0') {
        return PL_FAIL(error, PL_BAD_INPUT, "%s is empty", document->path);
    }
    return PL_OK;
}
