// The harness's side of a job: its first failure, its knobs and the scratch memory it owns.
#ifndef PARLAB_MODEL_JOB_H
#define PARLAB_MODEL_JOB_H

#include <parlab/variant.h>

// What kind of thing failed.
typedef enum {
    PL_CAUSE_OTHER,
    PL_CAUSE_BUILD,     // A kernel or module did not build or load.
    PL_CAUSE_SIGNATURE, // A plain kernel is missing, or its parameters are not the expected ones.
    PL_CAUSE_LAUNCH,    // The device refused a launch or another call.
    PL_CAUSE_ENDLESS,   // A plain kernel's `changed` flag never stayed 0.
} pl_cause;

enum { PL_KNOB_BYTES = 512, PL_DESCRIPTION_BYTES = 192 };

// Scratch space up to this many bytes arrives poisoned, on the host and on a device.
enum { PL_POISONED_UP_TO = 16 << 20 };

struct pl_job_owner {
    pl_error error;
    pl_cause cause;
    char description[PL_DESCRIPTION_BYTES];
    const char *knobs;              // "name=1,other=2"; the last of a name wins.
    char knobs_read[PL_KNOB_BYTES]; // Each knob that the variant asked for, with its value.
    const char *source;             // A plug-in's own file, or NULL.
    void **blocks;                  // Scratch memory, oldest first.
    int32_t block_count;
    struct pl_cl_session *cl; // NULL unless the backend is OpenCL.
};

// Records a failure unless there already is one.
void pl_job_stop(pl_job *job, pl_status status, pl_cause cause, const char *format, ...)
    PL_PRINTF(4, 5);

// Releases all scratch memory but the oldest `keep` blocks.
void pl_job_free_scratch(pl_job *job, int32_t keep);

// Finds a knob in settings such as "name=1,other=2".
bool pl_knobs_find(const char *settings, const char *name, int32_t *value);

// Refuses settings that are not of that form.
pl_status pl_knobs_check(const char *settings, pl_error *error);

#endif
