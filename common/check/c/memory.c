// The reports of AddressSanitizer and UndefinedBehaviorSanitizer, in a teacher's words.
#include "check/c/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char bounds_advice[] =
    "That memory belongs to something else, whether or not the value is used. Check the loop's "
    "bound, the stride that the index is multiplied by, and the last, partial block.";

static const char wide_advice[] =
    "An offset into this input does not fit in 32 bits. Keep offsets, and the products that make "
    "them, in int64_t.";

static void word(pl_finding *finding, pl_finding_kind kind, const char *message,
                 const char *advice) {
    finding->kind = kind;
    pl_format(finding->message, sizeof finding->message, "%s", message);
    pl_format(finding->advice, sizeof finding->advice, "%s", advice);
}

static bool is_huge(const pl_problem *problem) {
    bool huge = false;
    for (int32_t i = 0; problem != NULL && i < problem->array_count; i++) {
        huge = huge || problem->arrays[i].count > INT32_MAX;
    }
    return huge;
}

// "load of misaligned address 0x7f04 for type '__m128', which requires 16 byte alignment".
static void describe_misalignment(const pl_c_report *report, const char *what,
                                  pl_finding *finding) {
    int64_t bytes = 0;
    int64_t offset = 0;
    pl_numbers_after(what, "requires", &bytes, 1);
    const pl_array *array =
        pl_report_array(report, strtoull(pl_after(what, "misaligned address"), NULL, 16), &offset);
    char message[512];
    pl_format(message, sizeof message,
              "a misaligned %s: it needs an address that is a multiple of %d bytes, and %s is not "
              "at one",
              pl_starts_with(what, "store") ? "store" : "load", (int)bytes,
              array != NULL ? pl_element_text(array->name, &array->shape, offset).text
                            : "its data");
    word(finding, PL_FINDING_CRASH, message,
         bytes > (int64_t)sizeof(double)
             ? "An array may be aligned while its rows are not. Use the unaligned forms, such as "
               "_mm_loadu_ps and _mm_storeu_ps, or give a vector type the attribute aligned(4)."
             : "The pointer has been cast to a wider type than the memory holds. Keep the array's "
               "own type, or copy the bytes with memcpy.");
}

// Whether a report quotes what fresh heap blocks and local variables are filled with.
static bool has_junk(const char *message) {
    static const char *const junk[] = {"-1094795586", "-4702111234474983746", "0xbebebebebebebebe",
                                       "-1431655766", "-6148914691236517206", "0xaaaaaaaaaaaaaaaa"};
    bool has = false;
    for (int32_t i = 0; i < PL_COUNT(junk); i++) {
        has = has || strstr(message, junk[i]) != NULL;
    }
    return has;
}

static bool diagnose_undefined(const pl_c_report *report, pl_finding *finding) {
    const bool huge = is_huge(report->problem);
    for (const char *line = report->text; line != NULL; line = pl_next_line(line)) {
        pl_place place;
        const char *what = pl_place_parse(line, &place);
        if (what == NULL || !pl_starts_with(what, "runtime error: ")) {
            continue;
        }
        what += strlen("runtime error: ");
        if (!huge && pl_starts_with(what, "implicit conversion")) {
            continue;
        }
        char message[400];
        pl_format(message, sizeof message, "%.*s", (int)strcspn(what, "\n"), what);
        place = pl_report_claim(report, &place) ? place : pl_report_place(report, line);
        *finding = pl_report_finding(report, PL_FINDING_CRASH, &place);
        if (huge) {
            word(finding, PL_FINDING_OUT_OF_BOUNDS, message, wide_advice);
        } else if (has_junk(message)) {
            word(finding, PL_FINDING_UNINITIALISED,
                 "it computes with a value before anything has been stored there",
                 "A local variable, a `private` copy and memory from malloc all start with "
                 "whatever was there, which is often zero by luck. Give it a value first.");
        } else if (strstr(message, "misaligned address") != NULL) {
            describe_misalignment(report, message, finding);
        } else if (strstr(message, "out of bounds") != NULL) {
            word(finding, PL_FINDING_OUT_OF_BOUNDS, message, bounds_advice);
        } else {
            word(finding, PL_FINDING_CRASH, message,
                 "C leaves this undefined: it may crash, or seem to work until the compiler "
                 "assumes that it never happens.");
        }
        return true;
    }
    return false;
}

static void describe_array(const pl_array *array, int64_t offset, const char *verb,
                           pl_finding *finding) {
    char message[512];
    const pl_short_text element = pl_element_text(array->name, &array->shape, offset);
    if (offset >= 0 && offset < array->count) {
        pl_format(message, sizeof message, "it %s %s, but %s is an input", verb, element.text,
                  array->name);
        word(finding, PL_FINDING_CRASH, message,
             "Inputs are read-only. Copy what you need to change into memory of your own.");
        return;
    }
    char flat[64] = "";
    if (array->shape.rank == 2 && array->shape.layout == PL_ROW_MAJOR && offset > 0) {
        pl_format(flat, sizeof flat, ", which would be row %" PRId64,
                  offset / array->shape.extent[1]);
    }
    pl_format(message, sizeof message, "it %s %s%s, but %s has only %s element%s", verb,
              element.text, flat, array->name, pl_shape_text(&array->shape).text,
              array->count == 1 ? "" : "s");
    word(finding, PL_FINDING_OUT_OF_BOUNDS, message, bounds_advice);
}

static void describe_overflow(const pl_c_report *report, const char *text, const pl_place *place,
                              const char *verb, pl_finding *finding) {
    const pl_short_text name = pl_report_variable(report, place);
    // "is located 4 bytes after 40-byte region", or before clang 16, "to the right of 40-byte".
    const char *region = strstr(text, "-byte region");
    while (region != NULL && region[-1] != ' ') {
        region--;
    }
    const long long bytes = region != NULL ? strtoll(region, NULL, 10) : 0;
    char size[64] = "";
    if (bytes > 0) {
        pl_format(size, sizeof size, ", which has %lld bytes", bytes);
    }
    char message[512];
    pl_format(message, sizeof message, "it %s %s outside %s%s", verb,
              name.text[0] != '\0' ? name.text : "memory",
              pl_starts_with(text, "heap") ? "the block that was allocated" : "the array", size);
    word(finding, PL_FINDING_OUT_OF_BOUNDS, message, bounds_advice);
}

static void describe_crash(const char *text, uint64_t address, pl_finding *finding) {
    static const struct {
        const char *fault, *message, *advice;
    } crashes[] = {
        {"SEGV", "it uses an address that belongs to no array",
         "The index is far out of range, or the pointer was never set."},
        {"heap-use-after-free", "it uses memory after freeing it",
         "Free a block once, after the last thread is done with it."},
        {"attempting", "it frees memory that is already free, or that malloc did not give",
         "Inside a parallel region, every thread runs the call to free."},
        {"stack-overflow", "it runs out of stack",
         "Either a recursion never ends, or a local array is too large: take that from malloc."},
        {"stack-use-after", "it uses a local variable after the end of its block", ""},
        {"FPE", "it divides a whole number by zero", ""},
        {"ABRT", "it aborts, as a failed assert does", ""},
        {"memcpy-param-overlap", "it calls memcpy on ranges that overlap", "Use memmove."},
    };
    enum { FIRST_PAGES = 65536 };
    pl_format(finding->message, sizeof finding->message, "it crashes: %.*s",
              (int)strcspn(text, " \n"), text);
    for (int32_t i = 0; i < PL_COUNT(crashes); i++) {
        if (pl_starts_with(text, crashes[i].fault)) {
            word(finding, PL_FINDING_CRASH, crashes[i].message, crashes[i].advice);
        }
    }
    if (pl_starts_with(text, "SEGV on unknown address 0x") && address < FIRST_PAGES) {
        word(finding, PL_FINDING_CRASH, "it follows a null pointer",
             "A pointer needs memory behind it before it is indexed.");
    }
}

bool pl_c_diagnose_memory(const pl_c_report *report, pl_finding *finding) {
    if (diagnose_undefined(report, finding)) {
        return true;
    }
    const char *text = pl_after(report->text, "ERROR: AddressSanitizer: ");
    if (text == NULL) {
        return false;
    }
    // The sanitizer's own want of memory is no fault of the code's.
    if (pl_starts_with(text, "out of memory") || pl_starts_with(text, "allocator is out")) {
        return false;
    }
    char header[200];
    pl_format(header, sizeof header, "%.*s", (int)strcspn(text, "\n"), text);
    const char *at = pl_after(header, " address ");
    const uint64_t address = at != NULL ? strtoull(at, NULL, 16) : 0;
    const bool writes = strstr(text, "WRITE of size") != NULL || strstr(text, "a WRITE") != NULL;
    const char *verb = writes ? "writes" : "reads";
    const pl_place place = pl_report_place(report, text);
    *finding = pl_report_finding(report, PL_FINDING_CRASH, &place);
    int64_t offset = 0;
    const pl_array *array = pl_report_array(report, address, &offset);
    if (array != NULL) {
        describe_array(array, offset, verb, finding);
    } else if (strstr(header, "-buffer-") != NULL) {
        describe_overflow(report, text, &place, verb, finding);
    } else if (is_huge(report->problem) && pl_starts_with(text, "SEGV")) {
        word(finding, PL_FINDING_OUT_OF_BOUNDS, "it reaches far outside its arrays", wide_advice);
    } else {
        describe_crash(text, address, finding);
    }
    return true;
}
