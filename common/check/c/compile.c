// Runs clang for a tool. For the race detector and the profile, each source goes through ir/ on its
// way.
#include "base/code.h"
#include "check/c/ir/instrument.h"
#include "check/c/target.h"
#include "check/c/tools.h"

static bool is_source(const pl_strings *command, int32_t i) {
    return i > 0 && command->items[i][0] != '-' && pl_ends_with(command->items[i], ".c") &&
           strcmp(command->items[i - 1], "-include") != 0;
}

// Runs the command on one input alone, for another output, which is the command's last word.
static pl_status run_step(const pl_strings *command, const char *flags, const char *input,
                          const char *output, pl_text *log, pl_error *error) {
    pl_strings step = {0};
    for (int32_t i = 0; i < command->count - 1; i++) {
        if (!is_source(command, i)) {
            pl_strings_add(&step, "%s", command->items[i]);
        }
    }
    pl_strings_add(&step, "%s", output);
    pl_strings_split(&step, flags, " ");
    pl_strings_add(&step, "%s", input);
    const pl_status status = pl_compiler_run(&step, log, error);
    pl_strings_free(&step);
    return status;
}

static pl_status translate(const pl_strings *command, const char *source, const char *assembly,
                           const pl_tool_build *b, pl_text *log, pl_error *error) {
    PL_TRY(run_step(command, "-S -emit-llvm", source, assembly, log, error));
    if (pl_has_target_region(assembly)) {
        char copy[PL_PATH_BYTES];
        pl_format(copy, sizeof copy, "%s.c", assembly);
        PL_TRY(run_step(command, "-E -frewrite-includes", source, copy, log, error));
        PL_TRY(pl_share_target_scalars(copy, error));
        PL_TRY(run_step(command, "-S -emit-llvm", copy, assembly, log, error));
    }
    return pl_instrument(assembly, b->tool == PL_TOOL_PROFILE, b->sites, error);
}

static pl_status compile(const pl_tool_build *b, const pl_strings *command, pl_text *log,
                         pl_error *error) {
    pl_strings last_step = {0};
    pl_status status = PL_OK;
    for (int32_t i = 0; i < command->count && status == PL_OK; i++) {
        if ((b->tool == PL_TOOL_RACE || b->tool == PL_TOOL_PROFILE) && is_source(command, i)) {
            pl_strings_add(&last_step, "%s/source-%d.ll", b->tools->scratch, i);
            status = translate(command, command->items[i], last_step.items[i], b, log, error);
        } else {
            pl_strings_add(&last_step, "%s", command->items[i]);
        }
    }
    status = status == PL_OK ? pl_compiler_run(&last_step, log, error) : status;
    pl_strings_free(&last_step);
    return status;
}

static bool has_scan(const char *source) {
    pl_text text = {0};
    pl_error ignored = {0}; // The compiler reports it.
    const bool has = pl_code_read(source, &text, &ignored) == PL_OK &&
                     strstr(pl_text_string(&text), "inscan") != NULL;
    pl_text_free(&text);
    return has;
}

// clang's code for a `scan` of n iterations makes log2(n) passes, and runs wild if that is 0. So
// its calls of log2, and not the user's, go to the probe's (openmp/routines.c).
pl_status pl_tools_compile(void *build, const pl_strings *command, pl_text *log, pl_error *error) {
    bool scans = false;
    for (int32_t i = 0; i < command->count; i++) {
        scans = scans || (is_source(command, i) && has_scan(command->items[i]));
    }
    pl_strings mended = {0};
    for (int32_t i = 0; i < command->count; i++) {
        if (scans && strcmp(command->items[i], "-o") == 0) {
            pl_strings_split(&mended, "-Dlog2=__real_log2 -Wl,--wrap=log2", " ");
        }
        pl_strings_add(&mended, "%s", command->items[i]);
    }
    const pl_status status = compile(build, &mended, log, error);
    pl_strings_free(&mended);
    return status;
}

pl_status pl_tools_make(pl_tool_build build, pl_strings *arguments, const char *product,
                        pl_text *log, pl_error *error) {
    char partial[PL_PATH_BYTES];
    pl_format(partial, sizeof partial, "%s.%s", product, pl_base_name(build.tools->scratch));
    pl_strings command = {0};
    pl_strings_add(&command, "%s", build.tools->clang);
    pl_strings_add_all(&command, arguments);
    pl_strings_add(&command, "-o");
    pl_strings_add(&command, "%s", partial);
    pl_text said = {0};
    pl_status status = pl_tools_compile(&build, &command, &said, error);
    if (status == PL_FAILED || (status == PL_OK && rename(partial, product) != 0)) {
        status = PL_FAIL(error, PL_UNAVAILABLE, "clang cannot build for it (%s)",
                         pl_telling_line(pl_text_string(&said)).text);
    }
    if (status != PL_OK) {
        pl_text_add(log, "%s", pl_text_string(&said));
        remove(partial);
    }
    pl_text_free(&said);
    pl_strings_free(&command);
    pl_strings_free(arguments);
    return status;
}
