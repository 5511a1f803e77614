// MemorySanitizer's report, in a teacher's words. It lists where an unset value was used, then each
// store that passed it on, newest first, and last where it arose.
#include "check/c/report.h"

#include <string.h>

static const char variable_advice[] =
    "A local variable starts with whatever was in that memory, which is often zero by luck. Give "
    "it a value first. A `private` copy starts unset too, and is thrown away at the end: "
    "`firstprivate` copies the value in, and `reduction` also combines the copies.";

static pl_finding early_read(const pl_c_report *report, const pl_place *place, const char *name,
                             const char *advice) {
    pl_finding finding = pl_report_finding(report, PL_FINDING_UNINITIALISED, place);
    pl_format(finding.message, sizeof finding.message,
              "it reads %s before anything has been stored there", name);
    pl_format(finding.advice, sizeof finding.advice, "%s", advice);
    return finding;
}

// The race probe's report.
bool pl_c_diagnose_unset_variable(const pl_c_report *report, pl_finding *finding) {
    int64_t site = 0;
    if (pl_numbers_after(report->text, PL_PROBE_UNSET, &site, 1) == NULL) {
        return false;
    }
    const pl_place place = pl_report_site(report, site);
    const pl_short_text variable = pl_report_variable(report, &place);
    char name[sizeof variable.text + 2];
    pl_format(name, sizeof name, "`%s`", variable.text);
    *finding =
        early_read(report, &place, variable.text[0] != '\0' ? name : "a variable", variable_advice);
    return true;
}

// Whether the code asked for a block itself, or through pl_scratch(), by the stack that made it.
static bool is_own_block(const pl_c_report *report, const char *stack) {
    const char *caller = pl_after(stack, "    #1 ");
    const char *aligned = strstr(stack, "posix_memalign");
    pl_place place;
    return caller != NULL &&
           ((aligned != NULL && aligned < caller) ||
            (pl_place_parse(caller, &place) != NULL && pl_report_claim(report, &place)));
}

// Names the memory that was never set. False if it is a library's, which is set where the sanitizer
// cannot see.
static bool name_origin(const pl_c_report *report, const char *text, pl_short_text *name,
                        const char **advice) {
    const char *variable = pl_after(text, "created by an allocation of '");
    const char *heap = pl_after(text, "created by a heap allocation");
    if (variable != NULL) {
        pl_format(name->text, sizeof name->text, "`%.*s`", (int)strcspn(variable, "'"), variable);
        if (strcmp(name->text, "`vla`") == 0) { // clang's name for any of them.
            *name = (pl_short_text){"an element of a variable-length array"};
        }
        *advice = variable_advice;
        return strchr(name->text, '.') == NULL; // The compiler's own have dots.
    }
    if (heap != NULL && strstr(heap, "pl_probe_enter") == NULL) {
        *name = (pl_short_text){"allocated memory"};
        *advice = "Memory from malloc or pl_scratch holds whatever was there, which is often zero "
                  "by luck. Fill it first, or use calloc.";
        return is_own_block(report, heap);
    }
    *name = (pl_short_text){"an element of the output"};
    *advice = "The output does not arrive as zeros. Clear it first, or sum in a local variable "
              "that starts at 0 and store that.";
    return true;
}

// A directive hands on the variables that it names, set or not.
static bool is_at_a_directive(const pl_c_report *report, const char *stack) {
    const pl_place place = pl_report_place(report, stack);
    return pl_report_is_directive(report, &place);
}

bool pl_c_diagnose_uninitialised(const pl_c_report *report, pl_finding *finding) {
    const char *text = pl_after(report->text, "MemorySanitizer: use-of-uninitialized-value");
    pl_short_text name;
    const char *advice = NULL;
    const bool in_library = strstr(report->text, "bytes in __interceptor") != NULL;
    if (text == NULL || in_library || is_at_a_directive(report, text) ||
        !name_origin(report, text, &name, &advice)) {
        return false;
    }
    pl_place first_read = pl_report_place(report, text);
    static const char stored[] = "was stored to memory at";
    for (text = pl_after(text, stored); text != NULL; text = pl_after(text, stored)) {
        const pl_place place = pl_report_place(report, text);
        first_read = place.line > 0 ? place : first_read;
    }
    *finding = early_read(report, &first_read, name.text, advice);
    return first_read.line > 0;
}
