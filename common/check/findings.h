// What a check found.
#ifndef PARLAB_CHECK_FINDINGS_H
#define PARLAB_CHECK_FINDINGS_H

#include "base/files.h"

#include <parlab/variant.h>

typedef enum {
    PL_FINDING_BUILD,
    PL_FINDING_LAUNCH,
    PL_FINDING_WRONG_RESULT,
    PL_FINDING_RACE,
    PL_FINDING_BARRIER,
    PL_FINDING_OUT_OF_BOUNDS,
    PL_FINDING_UNINITIALISED,
    PL_FINDING_CRASH,
    PL_FINDING_TIMEOUT,
    PL_FINDING_BUDGET,
} pl_finding_kind;

typedef struct {
    char who[96]; // "thread 2".
    bool writes;
    int32_t line;
} pl_race_side;

// One root cause.
typedef struct {
    pl_finding_kind kind;
    char file[PL_PATH_BYTES]; // As the user named it, or relative to pl_source_folder().
    int32_t line;             // 0 when no one line is at fault.
    int32_t other_line;       // The other access of a race, or the like; else 0.
    char quoted[2][400];      // The text of those lines, where `file` is only a name for it.
    char message[1024];       // What happened, to which work-items or threads, at which element.
    char advice[1024];        // Why that is wrong, and which way the cure lies.
    char effect[1024];        // What this cause did to the output; pl_check() fills it in.
    char map[4096];           // A picture of a wrong output, or empty.
    char options[1024];       // The smallest case that showed it, as the lesson's options.
    char knobs[256];          // The form that it showed in, or empty.
    bool evades;              // The parallelism that an exercise asks for is gone.
    const char *reading;      // The page that covers it; NULL for the usual one for its kind.
    struct {                  // Of a race between two accesses, for its picture.
        char object[200];
        bool is_update; // The write is of a value that came from the same place.
        pl_race_side sides[2];
    } race;
} pl_finding;

// Work counted on the lesson's PL_CASES_COST case, the same on any machine. Each count is per
// element of the first output.
typedef struct {
    bool counted;
    double global_bytes_read; // For C: from the problem's arrays.
    double global_bytes_written;
    double local_bytes_read;
    double local_bytes_written;
    double atomics;        // For C: atomic operations, and entries to a lock or critical section.
    double global_atomics; // Those of them that are not on local memory.
    double barriers;       // Once for each work-item or thread that meets one.
    // Whether the work is really shared out, or one thread or work-item does nearly all of it.
    bool parallel;
    char sharing[256];          // The evidence: "one thread did 100% of the work".
    const char *sharing_advice; // If it is not, the cure; NULL for the usual one.
    // If the work grows far faster than the problem's between its `growth_cases`, the evidence.
    char growth[256];
} pl_costs;

enum { PL_MAX_FINDINGS = 8 };

// Start from {0}; release with pl_findings_free().
typedef struct {
    pl_finding items[PL_MAX_FINDINGS];
    int32_t count;
    pl_strings notes;   // Worth knowing, but no failure.
    pl_strings missing; // Each detector that could not run, and how to install it.
    pl_strings passed;  // Each step that ran and found nothing: "outputs right on 31 shapes".
    pl_costs costs;
    pl_backend backend;    // What it ran on.
    pl_text log;           // The tools' own output, for --verbose.
    pl_text printed;       // The code's own,
    char printed_on[1024]; // on this case.
} pl_findings;

// Adds a finding, unless one of that kind is already there for the same lines.
void pl_findings_add(pl_findings *findings, const pl_finding *finding);

// PL_FAILED with any finding, else PL_UNAVAILABLE ("incomplete") with a detector missing.
pl_status pl_findings_status(const pl_findings *findings);

void pl_findings_free(pl_findings *findings);

// "wrong-result".
const char *pl_finding_kind_name(pl_finding_kind kind);

#endif
