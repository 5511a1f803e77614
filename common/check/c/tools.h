// clang, and what is built with it for the detectors: probes and modules.
#ifndef PARLAB_CHECK_C_TOOLS_H
#define PARLAB_CHECK_C_TOOLS_H

#include "check/c/sites.h"
#include "check/state.h"

typedef enum {
    PL_TOOL_MEMORY,        // AddressSanitizer and UndefinedBehaviorSanitizer.
    PL_TOOL_RACE,          // parlab's own, which also counts costs.
    PL_TOOL_UNINITIALISED, // MemorySanitizer.
    PL_TOOL_PROFILE,       // No detector, unlike those before it.
    PL_TOOL_KINDS,
} pl_tool;

typedef struct {
    const char *name;         // Of its probe.
    const char *title;        // For the user.
    const char *probe_flags;  // To link its probe.
    const char *module_flags; // To compile and link the code.
} pl_tool_recipe;

// The probe is the runtime. A call that it lacks must fail to load, and not reach another.
#define PL_OPENMP_WITHOUT_RUNTIME "-fno-openmp -Xclang -fopenmp"

const pl_tool_recipe *pl_tool_recipe_of(pl_tool tool);

// Start from {0}; release with pl_tools_close().
typedef struct {
    pl_error absent; // Why no tool can be used, if none can.
    char clang[PL_PATH_BYTES];
    char cache[PL_PATH_BYTES];   // For this clang and this build of parlab.
    char scratch[PL_PATH_BYTES]; // For this check.
    pl_strings prefix;           // What a probe runs under.
    pl_variant_ref modules[PL_TOOL_KINDS];
    pl_c_sites sites; // Of the race detector's module, or the profile's.
    struct {
        pl_c_site site;            // Where that has been seen to use doubles, or 0,
        char array[PL_NAME_BYTES]; // on this array of floats.
    } doubles;
} pl_tools;

void pl_tools_open(pl_tools *tools, const pl_check_state *check);
void pl_tools_close(pl_tools *tools);

// Appends the settings that a probe runs with.
void pl_tools_environment(const pl_steering *steering, pl_strings *environment);

// How to compile for a tool. The race detector's adds to `sites`.
typedef struct {
    const pl_tools *tools;
    pl_tool tool;
    pl_c_sites *sites;
} pl_tool_build;

// Carries out a command of clang's that ends with its output, as a pl_toolchain's `run`. `build` is
// a pl_tool_build.
pl_status pl_tools_compile(void *build, const pl_strings *command, pl_text *log, pl_error *error);

// Runs clang to make `product`, which appears whole or not at all. Frees `arguments`.
pl_status pl_tools_make(pl_tool_build build, pl_strings *arguments, const char *product,
                        pl_text *log, pl_error *error);

// Gives a tool's probe. The first time on a machine it is linked, and proved on planted faults.
pl_status pl_tools_probe(const pl_tools *tools, pl_tool tool, char path[PL_PATH_BYTES],
                         pl_text *log, pl_error *error);

// Gives the code compiled for a tool. PL_FAILED means that clang rejects it.
pl_status pl_tools_module(pl_tools *tools, pl_tool tool, pl_check_state *check,
                          const pl_variant_ref **module, pl_text *log, pl_error *error);

#endif
