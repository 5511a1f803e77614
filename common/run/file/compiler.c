#include "run/file/compiler.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/process.h"

#include <parlab/sizes.h>

#include <string.h>

enum { COMPILE_TIMEOUT = 30 };

// A compiler that cannot write its files says nothing about the code.
static pl_status blame(const char *output, pl_error *error) {
    static const char *const causes[] = {"No space left on device", "Disk quota exceeded"};
    for (int32_t i = 0; i < PL_COUNT(causes); i++) {
        if (strstr(output, causes[i]) != NULL) {
            return PL_FAIL(error, PL_UNAVAILABLE,
                           "the compiler cannot write its files: %s. Make room in TMPDIR (/tmp "
                           "unless it is set) and HOME",
                           causes[i]);
        }
    }
    return PL_FAIL(error, PL_FAILED, "it does not compile");
}

pl_status pl_compiler_run(const pl_strings *command, pl_text *log, pl_error *error) {
    // A compiler that fails may leave its temporary files behind.
    char scratch[PL_PATH_BYTES];
    PL_TRY(pl_folder_make_temporary(scratch, error));
    pl_strings environment = {0};
    pl_strings_add(&environment, "LC_ALL=C");
    pl_strings_add(&environment, "TMPDIR=%s", scratch);
    pl_process compiler;
    pl_status status =
        pl_process_run(&(pl_command_line){.arguments = command, .environment = &environment},
                       COMPILE_TIMEOUT, &compiler, error);
    pl_text_add(log, "%s", pl_text_string(&compiler.output));
    if (status == PL_OK && compiler.exit_code != 0) {
        status = blame(pl_text_string(&compiler.output), error);
    }
    pl_process_free(&compiler);
    pl_strings_free(&environment);
    pl_folder_remove(scratch);
    return status;
}

const char *pl_default_compiler(void) {
    char path[PL_PATH_BYTES];
    return pl_find_program(PL_C_COMPILER, path) ? PL_C_COMPILER : "cc";
}

pl_status pl_module_compile(const pl_toolchain *toolchain, const pl_strings *extra,
                            const char *module, pl_text *log, pl_error *error) {
    const pl_toolchain usual = {.compiler = pl_default_compiler(),
                                .flags = PL_OPTIMISED " -g -Wall",
                                .prefix = toolchain != NULL ? toolchain->prefix : NULL};
    toolchain = toolchain != NULL && toolchain->compiler != NULL ? toolchain : &usual;
    pl_strings arguments = {0};
    for (int32_t i = 0; toolchain->prefix != NULL && i < toolchain->prefix->count; i++) {
        pl_strings_add(&arguments, "%s", toolchain->prefix->items[i]);
    }
    pl_strings_add(&arguments, "%s", toolchain->compiler);
    // A module's own names win over the C library's, and parlab's are found when it is loaded.
#ifdef __APPLE__
    pl_strings_split(&arguments, "-Xpreprocessor -fopenmp -lomp -undefined dynamic_lookup", " ");
    const char *homebrew = pl_is_folder("/opt/homebrew") ? "/opt/homebrew" : "/usr/local";
    pl_strings_add(&arguments, "-I%s/opt/libomp/include", homebrew);
    pl_strings_add(&arguments, "-L%s/opt/libomp/lib", homebrew);
#else
    pl_strings_split(&arguments, "-fopenmp -Wl,-Bsymbolic", " ");
#endif
    pl_strings_split(&arguments, "-std=gnu11 -shared -fPIC " PL_THIS_PROCESSOR, " ");
    pl_strings_split(&arguments, toolchain->flags, " ");
    pl_strings_add(&arguments, "-I%s/common/include", pl_source_folder());
    for (int32_t i = 0; i < extra->count; i++) {
        pl_strings_add(&arguments, "%s", extra->items[i]);
    }
    pl_strings_split(&arguments, "-lm -o", " ");
    pl_strings_add(&arguments, "%s", module);
    const pl_status status = toolchain->run != NULL
                                 ? toolchain->run(toolchain->context, &arguments, log, error)
                                 : pl_compiler_run(&arguments, log, error);
    pl_strings_free(&arguments);
    return status;
}
