// Running the C compiler on users' code.
#ifndef PARLAB_RUN_FILE_COMPILER_H
#define PARLAB_RUN_FILE_COMPILER_H

#include <parlab/error.h>
#include <parlab/text.h>

// How to compile C. NULL in its place, or as its compiler, means: optimised, with the compiler that
// built parlab.
typedef struct {
    const char *compiler;
    const char *flags;        // Separated by spaces: optimisation, sanitizers, warnings.
    const pl_strings *prefix; // A command to run the compiler under; may be NULL.
    const pl_strings *parts;  // The lesson's parts, ready compiled; NULL to compile them too.
    // If set, this carries out the compiler's command, in steps of its own.
    pl_status (*run)(void *context, const pl_strings *command, pl_text *log, pl_error *error);
    void *context;
} pl_toolchain;

// The compiler that built parlab, if it is still there.
const char *pl_default_compiler(void);

// How users' code is optimised: as the rungs are, by common/cmake/Widths.cmake.
#define PL_OPTIMISED "-O3 " PL_TIMED_FLAGS

// The compiler's flag for all that this processor can do. Users' code runs where it is built.
#if defined(__x86_64__) || defined(__i386__)
#define PL_THIS_PROCESSOR "-march=native"
#elif defined(__aarch64__) || defined(__powerpc64__)
#define PL_THIS_PROCESSOR "-mcpu=native"
#else
#define PL_THIS_PROCESSOR ""
#endif

// Runs a compiler, and appends its messages to `log`. An error in the code is PL_FAILED, and a full
// disk PL_UNAVAILABLE.
pl_status pl_compiler_run(const pl_strings *command, pl_text *log, pl_error *error);

// Compiles C sources into a module that a worker can load. `extra` holds the sources and any
// further arguments.
pl_status pl_module_compile(const pl_toolchain *toolchain, const pl_strings *extra,
                            const char *module, pl_text *log, pl_error *error);

#endif
