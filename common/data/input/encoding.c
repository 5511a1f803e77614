#include "encoding.h"

#include <parlab/sizes.h>

#include <stdlib.h>
#include <string.h>

bool pl_is_utf16(const char *bytes) {
    return strncmp(bytes, "\377\376", 2) == 0 || strncmp(bytes, "\376\377", 2) == 0;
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
pl_status pl_convert_utf16(pl_document *document, pl_error *error) {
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

void pl_normalise(pl_document *document) {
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
