// What one case showed under Oclgrind, and the words in which to tell it.
#ifndef PARLAB_CHECK_OPENCL_EVIDENCE_H
#define PARLAB_CHECK_OPENCL_EVIDENCE_H

#include "check/opencl/simulation.h"
#include "check/source.h"

typedef struct {
    const pl_check_state *check;
    const pl_simulation *simulation;
    const pl_problem *problem; // NULL for a whole program.
    const char *case_options;
} pl_evidence;

// One report among it.
typedef struct {
    const pl_evidence *evidence;
    const pl_report *report;
} pl_scene;

// The file and line of an access as the user knows them. False if the text is in no known file; the
// place is then a line of "kernel NAME".
bool pl_place_of(const pl_evidence *evidence, const pl_access *access, pl_place *place);

// Whether an access is in text that the user wrote, and not in a library's or a shipped kernel.
bool pl_is_users_code(const pl_evidence *evidence, const pl_access *access);

// The text of an access's line, where only the program that was built has it.
void pl_quote_access(const pl_evidence *evidence, const pl_access *access, char *line, size_t size);

// A finding at the place of one access, with that of another (or NULL) as its other line.
pl_finding pl_scene_finding(const pl_scene *scene, pl_finding_kind kind, const pl_access *at,
                            const pl_access *other);

// "line 12", or "line 12 of tree.cl" when that is not the file of `beside` (or NULL).
pl_short_text pl_scene_line(const pl_scene *scene, const pl_access *access,
                            const pl_access *beside);

// "(1,2)", or "7" in one dimension.
pl_short_text pl_scene_id(const pl_scene *scene, const int64_t id[3]);

// "work-item (1,2) of group (0,0)".
pl_short_text pl_scene_worker(const pl_scene *scene, const pl_access *access);

// An array, and a place in it.
typedef struct {
    bool known;
    bool is_single;      // It has one element.
    bool is_wide;        // The access takes several at once.
    pl_short_text array; // "c"
    pl_short_text name;  // "c[1][2]"
    pl_short_text size;  // "6 elements (2x3)", or empty.
} pl_element;

pl_element pl_scene_element(const pl_scene *scene, const pl_location *location);

// Adds the finding that best explains the reports, and says whether there was any.
bool pl_diagnose_kernels(const pl_evidence *evidence);

// Its steps. They are in order of cause: a fault of one kind often brings on the later kinds.
bool pl_diagnose_calls(const pl_evidence *evidence);
bool pl_diagnose_queues(const pl_evidence *evidence);
bool pl_diagnose_divergence(const pl_evidence *evidence);
bool pl_diagnose_bounds(const pl_evidence *evidence);
bool pl_diagnose_races(const pl_evidence *evidence);
bool pl_diagnose_misuse(const pl_evidence *evidence);
bool pl_diagnose_uninitialised(const pl_evidence *evidence);

// For a lesson's cases that showed no fault: goes on to longer ones if these were too small.
void pl_examine_long_cases(const pl_evidence *evidence, pl_records *records);

// The build that failed and that the program did not get past, or NULL.
const pl_report *pl_failed_build(const pl_simulation *simulation);

// For a whole program that ended well: adds a finding if it left a kernel on a queue.
bool pl_diagnose_abandoned(const pl_evidence *evidence);

// For runs that showed no fault: notes their harmless races, and says what went unwatched.
void pl_note_harmless_races(const pl_evidence *evidence);
void pl_note_unwatched(const pl_evidence *evidence);

// Copies Oclgrind's own words to the log for --verbose.
void pl_log_complaints(const pl_evidence *evidence);

#endif
