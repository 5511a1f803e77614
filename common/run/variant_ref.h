// A variant: anything that a worker can run. It is free of pointers, so it travels as bytes.
#ifndef PARLAB_RUN_VARIANT_REF_H
#define PARLAB_RUN_VARIANT_REF_H

#include "base/files.h"

#include <parlab/lesson.h>
#include <parlab/variant.h>

typedef enum {
    PL_BUILT_IN,       // A variant linked into the program.
    PL_MODULE,         // A shared object that registers a variant: a peer or a plug-in.
    PL_PLAIN_FUNCTION, // A shared object with a user's function and a generated caller.
    PL_PLAIN_KERNEL,   // A .cl file with a launch line.
} pl_origin;

// An expression over the problem's sizes (model/expression.h), with no macro left in it.
typedef struct {
    char text[256];
} pl_extent;

// The size of a kernel's `local` pointer.
typedef struct {
    char name[PL_NAME_BYTES];
    pl_extent elements;
} pl_local_array;

typedef struct {
    int32_t line; // Where it is in the file.
    int32_t dimensions;
    bool grouped;
    bool zeroed;
    pl_extent global[3];
    pl_extent local[3];
    int32_t array_count;
    pl_local_array arrays[8];
} pl_launch_line;

enum { PL_MAX_PARAMETERS = 16, PL_VARIANT_NAME_BYTES = 288 };

typedef struct {
    char name[PL_NAME_BYTES]; // Of the size or array that it receives.
    pl_passing passing;
    pl_type type;
    char own_name[PL_NAME_BYTES]; // What the file calls it,
    int32_t bytes;                // and how wide the file declares it, if it is a size.
} pl_plain_parameter;

// A lesson's contract, and what the file says about its launch.
typedef struct {
    char name[64];
    bool kernel;
    int32_t parameter_count;
    pl_plain_parameter parameters[PL_MAX_PARAMETERS];
    bool preset; // The outputs arrive filled by the lesson rather than poisoned.
    pl_launch_line launch;
} pl_plain;

typedef struct {
    pl_origin origin;
    pl_backend backend; // For a plug-in, unknown until its worker has loaded it.
    char lesson[64];
    char name[PL_VARIANT_NAME_BYTES]; // "openmp/rows", "peer/openblas", "file/mine.c".
    char source[PL_PATH_BYTES];       // The user's file, as they named it; else empty.
    char module[PL_PATH_BYTES];       // The shared object to load, if any.
    pl_plain plain;
} pl_variant_ref;

// A list that owns its variants. Start from {0}.
typedef struct {
    pl_variant_ref *items;
    int32_t count;
} pl_variant_list;

pl_status pl_variant_list_add(pl_variant_list *variants, const pl_variant_ref *variant,
                              pl_error *error);
void pl_variant_list_free(pl_variant_list *variants);

// A lesson's rungs in ladder order, then its installed peers, then its pitfalls.
pl_status pl_variants_of(const pl_problem_type *lesson, pl_variant_list *variants, pl_error *error);

// The variants that a comma-separated list of names and globs selects; NULL selects all but the
// pitfalls. A name or glob that matches nothing is an error.
pl_status pl_variants_select(const pl_problem_type *lesson, const char *patterns,
                             pl_variant_list *variants, pl_error *error);

// Whether one name or glob selects the variant. Only one that starts with "pitfall" selects a
// pitfall.
bool pl_variant_matches(const pl_variant_ref *variant, const char *pattern);

// The variant behind a built-in variant, or NULL.
const pl_variant *pl_variant_definition(const pl_variant_ref *variant);

static inline bool pl_variant_is_pitfall(const pl_variant_ref *variant) {
    return pl_starts_with(variant->name, "pitfall/");
}

static inline bool pl_variant_is_peer(const pl_variant_ref *variant) {
    return pl_starts_with(variant->name, "peer/");
}

static inline bool pl_variant_is_plain(const pl_variant_ref *variant) {
    return variant->origin == PL_PLAIN_FUNCTION || variant->origin == PL_PLAIN_KERNEL;
}

// Refuses a problem that is beyond the contract of a plain file.
pl_status pl_variant_takes(const pl_variant_ref *variant, const pl_problem *problem,
                           pl_error *error);

// Refuses a name or glob that selects nothing in a lesson, or with NULL, nothing in any.
pl_status pl_pattern_check(const pl_problem_type *lesson, const char *pattern, pl_error *error);

// Whether a path names a plug-in that is built already. It can be run, but not checked.
static inline bool pl_is_built_plug_in(const char *path) { return pl_ends_with(path, ".so"); }

#endif
