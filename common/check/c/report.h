// Reading what a probe and its sanitizer printed.
#ifndef PARLAB_CHECK_C_REPORT_H
#define PARLAB_CHECK_C_REPORT_H

#include "check/c/sites.h"
#include "check/state.h"

typedef struct {
    const pl_check_state *check;
    const pl_problem *problem; // NULL if it failed before it had one.
    const char *text;          // From the start of the step that failed.
    const pl_c_sites *sites;
    const pl_steering *steering;
} pl_c_report;

// Reads up to `count` numbers after the first `words`. Gives what follows, or NULL without them.
const char *pl_numbers_after(const char *text, const char *words, int64_t *numbers, int32_t count);

// What a probe or its sanitizer said of a failure of its own, or "".
pl_short_text pl_probe_trouble(const char *output);

// What follows the first `words` in `text`, which may be NULL; or NULL.
const char *pl_after(const char *text, const char *words);

// What follows the last `words`, or NULL.
const char *pl_after_last(const char *text, const char *words);

// Renames a place's file as findings name it. False if it is neither the user's nor a lesson's.
bool pl_report_claim(const pl_c_report *report, pl_place *place);

// The innermost place in the code's code, on the first stack at or after `text`. The race probe
// gives a site in place of a stack.
pl_place pl_report_place(const pl_c_report *report, const char *text);

// The place of a site, as findings name it.
pl_place pl_report_site(const pl_c_report *report, int64_t site);

// The array in or near which an address lies, with its offset in elements; or NULL.
const pl_array *pl_report_array(const pl_c_report *report, uint64_t address, int64_t *offset);

bool pl_report_is_directive(const pl_c_report *report, const pl_place *place);

// The variable that is accessed at a place: the name at its column, or left of the operator there.
pl_short_text pl_report_variable(const pl_c_report *report, const pl_place *place);

// A blank finding at a place.
pl_finding pl_report_finding(const pl_c_report *report, pl_finding_kind kind,
                             const pl_place *place);

// Each gives false when the report holds no such fault.
typedef bool (*pl_c_diagnosis)(const pl_c_report *report, pl_finding *finding);
bool pl_c_diagnose_race(const pl_c_report *report, pl_finding *finding);
bool pl_c_diagnose_memory(const pl_c_report *report, pl_finding *finding);
bool pl_c_diagnose_hang(const pl_c_report *report, pl_finding *finding);
bool pl_c_diagnose_unset_variable(const pl_c_report *report, pl_finding *finding);
bool pl_c_diagnose_uninitialised(const pl_c_report *report, pl_finding *finding);

// Adds a finding for each variable or array that has a race, where pl_c_diagnose_race() gives one.
void pl_c_add_races(const pl_c_report *report, pl_findings *findings);

#endif
