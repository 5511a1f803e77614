/** @file
 *  Growing strings, strict number parsing and the wording of quantities. */
#ifndef PARLAB_TEXT_H
#define PARLAB_TEXT_H

#include <parlab/error.h>

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** A string that grows. Start from `{0}`; release with pl_text_free(). */
typedef struct {
    char *data;      /**< NUL-terminated, or NULL while empty: read it with pl_text_string(). */
    size_t length;   /**< Bytes before the NUL. */
    size_t capacity; /**< Bytes allocated. */
    bool truncated;  /**< Memory ran out, and something was dropped. */
} pl_text;

/** Appends formatted text. */
void pl_text_add(pl_text *text, const char *format, ...) PL_PRINTF(2, 3);
/** Appends formatted text from a `va_list`. */
void pl_text_add_list(pl_text *text, const char *format, va_list arguments) PL_PRINTF(2, 0);
/** Appends `length` bytes. */
void pl_text_add_bytes(pl_text *text, const char *bytes, size_t length);
/** The contents; never NULL. */
const char *pl_text_string(const pl_text *text);
/** Releases the contents and leaves the text empty. */
void pl_text_free(pl_text *text);

/** A list of strings that it owns. Start from `{0}`; release with pl_strings_free(). */
typedef struct {
    char **items;   /**< NULL-terminated once anything is added, so it serves as an argv. */
    int32_t count;  /**< Strings in the list. */
    bool truncated; /**< Memory ran out, and something was dropped. */
} pl_strings;

/** Appends one formatted string. */
void pl_strings_add(pl_strings *list, const char *format, ...) PL_PRINTF(2, 3);
/** Appends each non-empty piece of `text` between any of the `separators`. */
void pl_strings_split(pl_strings *list, const char *text, const char *separators);
/** Appends a copy of each string of another list, which may be NULL. */
void pl_strings_add_all(pl_strings *list, const pl_strings *more);
/** Whether the list has this string. */
bool pl_strings_contain(const pl_strings *list, const char *string);
/** Releases the strings and leaves the list empty. */
void pl_strings_free(pl_strings *list);

/** Formats into a fixed buffer, cutting what does not fit. Returns false if it had to cut. */
bool pl_format(char *buffer, size_t size, const char *format, ...) PL_PRINTF(3, 4);

/** Whether `text` begins with `prefix`. */
bool pl_starts_with(const char *text, const char *prefix);
/** Whether `text` ends with `suffix`. */
bool pl_ends_with(const char *text, const char *suffix);

/** Parses a whole string as a decimal integer in [low, high]. `what` names it in the message. */
pl_status pl_parse_integer(const char *text, int64_t low, int64_t high, const char *what,
                           int64_t *value, pl_error *error);

/** The candidate that `word` is most likely a mistyping of, or NULL when none is near. */
const char *pl_nearest(const char *word, const pl_strings *candidates);

/** A short string returned by value, for use inside one call: `pl_bytes_text(n).text`. */
typedef struct {
    char text[200]; /**< NUL-terminated. */
} pl_short_text;

/** A phrase from a format. One that has to be cut ends on a whole character. */
pl_short_text pl_short_text_of(const char *format, ...) PL_PRINTF(1, 2);
/** An amount, rounded for people: "0.016", "2.5", "41.5", "16,384". */
pl_short_text pl_number_text(double value);
/** "1.5 GiB". */
pl_short_text pl_bytes_text(double bytes);
/** "12.3 ms". */
pl_short_text pl_seconds_text(double seconds);
/** "1,048,576". */
pl_short_text pl_count_text(int64_t count);

#endif
