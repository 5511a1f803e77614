/** @file
 *  A variant: one way to solve a lesson's problem. A plug-in is a C file that includes this.
 *
 *  The life cycle, in a worker process of its own. Only `compute` is required.
 *
 *      init -> { arrange -> resize -> prepare -> { upload -> compute, ... -> download } } ->
 * release
 *
 *  A job remembers its first failure. After one, the helpers here and in opencl.h do nothing and
 *  the harness calls only `release`, so a variant needs no error path of its own: it asks
 *  pl_job_ok() before it uses scratch memory or loops on a value read from the device. */
#ifndef PARLAB_VARIANT_H
#define PARLAB_VARIANT_H

#include <parlab/error.h>
#include <parlab/problem.h>
#include <parlab/sizes.h>
#include <parlab/version.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** What a variant runs on. */
typedef enum {
    PL_BACKEND_FROM_NAME, /**< Whatever the part of the name before the slash says. */
    PL_SERIAL,            /**< One host thread. */
    PL_OPENMP,            /**< The host's threads. */
    PL_OPENCL,            /**< The chosen OpenCL device. */
} pl_backend;

/** What the harness hands to each step of a variant. */
typedef struct {
    const pl_problem *problem;  /**< The current problem; NULL during `init`. */
    void *state;                /**< The variant's own `state_size` bytes, zeroed before `init`. */
    int32_t threads;            /**< Host threads to use. OpenMP is already set to this many. */
    struct pl_job_owner *owner; /**< The harness's side of the job. */
} pl_job;

/** A setting that `parlab tune` searches. A list of them ends with `{0}`. */
typedef struct {
    const char *name;      /**< As passed to pl_knob(). */
    int32_t cpu_values[8]; /**< Candidates on the host or a CPU device; a 0 ends them. */
    int32_t gpu_values[8]; /**< Candidates on any other device; a 0 ends them. */
} pl_knob_range;

/** A variant. Register it with PL_VARIANT(). */
typedef struct {
    char version[8];    /**< Set by PL_VARIANT(). A plug-in built for another must be rebuilt. */
    const char *file;   /**< Set by PL_VARIANT(): the source file. */
    const char *lesson; /**< "matmul". */
    const char *name;   /**< "backend/name", "peer/name" or "pitfall/name". */
    const char *idea;   /**< The one idea that this rung adds, in a line. */
    int32_t rung;       /**< Place on its backend's ladder, from 1. */
    pl_backend backend; /**< Needed when the name does not say it. */
    size_t state_size;  /**< Bytes of `job->state`. */

    /** Once: builds kernels. */
    void (*init)(pl_job *job);
    /** Per problem: puts the inputs into the layout that the variant wants, through
     *  pl_input_copy(). It is timed and shown with `prepare`. */
    void (*arrange)(pl_job *job, pl_problem *problem);
    /** Per problem: takes scratch memory. It may use the shapes, but not the inputs' values. */
    void (*resize)(pl_job *job);
    /** Per problem: one-off preparation of a graph, timed and shown apart. */
    void (*prepare)(pl_job *job);
    /** Only for a variant that makes its own context and buffers: copies every array to the
     *  device, the poisoned outputs too. Its `compute` must then wait for the device itself. */
    void (*upload)(pl_job *job);
    /** Timed and repeated: everything that depends on the inputs' values, clearing included. */
    void (*compute)(pl_job *job);
    /** With `upload`: copies the outputs back. */
    void (*download)(pl_job *job);
    /** Once, also after a failure: releases what the variant did not get from the harness. */
    void (*release)(pl_job *job);

    /** Rough work per second on one CPU core. A rung that would take too long is skipped unless
     *  named. 0 means that it is never too slow. */
    double pace;
    /** The work that this rung really does, where that is not `problem->work`. */
    double (*work)(const pl_problem *problem);
    /** Repeated runs must agree bit for bit, or the variant fails. */
    bool deterministic;
    /** Pitfalls only: the kind of finding that `parlab check` must report, such as "race". */
    const char *fault;
    /** What `parlab tune` searches. */
    const pl_knob_range *knobs;
    /** Knob settings ("name=1,other=2"), NULL-terminated, that tests and `check` also run. They
     *  reach code that this machine or a tiny problem would not: a GPU design, say. */
    const char *const *forms;
    /** Before each timed run, and itself untimed: puts back what `compute` changes in place. */
    void (*rewind)(pl_job *job);
} pl_variant;

/** Adds a variant to the registry. PL_VARIANT() calls it when the file is loaded. */
void pl_variant_register(pl_variant *variant);

/** Defines and registers this file's variant from designated initialisers of pl_variant. */
#define PL_VARIANT(...)                                                                            \
    static pl_variant pl_this_variant;                                                             \
    __attribute__((constructor)) static void pl_register_this_variant(void) {                      \
        pl_variant_register(&pl_this_variant);                                                     \
    }                                                                                              \
    static pl_variant pl_this_variant = {.version = PL_VERSION, .file = __FILE__, __VA_ARGS__}

/** Whether nothing has failed so far. */
bool pl_job_ok(const pl_job *job);

/** Fails the job. */
void pl_job_fail(pl_job *job, const char *format, ...) PL_PRINTF(2, 3);

/** Ends the job because this machine or device cannot run it. The row says "skip" and why. */
void pl_job_skip(pl_job *job, const char *format, ...) PL_PRINTF(2, 3);

/** Says in a few words what was chosen at run time: "AVX2 6x16", or a library's version. What
 *  follows "; " is a warning, which tables and charts repeat. */
void pl_job_describe(pl_job *job, const char *format, ...) PL_PRINTF(2, 3);

/** Uninitialised memory aligned to 64 bytes, or NULL once the job has failed. The harness owns it:
 *  it lasts until the next problem, or to the end when taken in `init`. */
void *pl_scratch(pl_job *job, int64_t count, size_t element_size);

/** In `arrange`: gives an input a copy of its elements that may be written, and returns that. NULL
 *  once the job has failed. */
void *pl_input_copy(pl_job *job, pl_array *input);

/** The value of a knob: from `--set`, else from `parlab tune`, else `fallback`. */
int32_t pl_knob(pl_job *job, const char *name, int32_t fallback);

#endif
