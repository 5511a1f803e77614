#include "check/program.h"

#include "base/paths.h"
#include "base/shell_words.h"
#include "check/build.h"
#include "check/c/examine.h"
#include "check/opencl/simulator.h"
#include "check/program_runs.h"
#include "run/file/contract.h"

#include <string.h>

enum { MOST_PROGRAM_BYTES = 1 << 30 };

static pl_status check_sources(const pl_program *program, pl_error *error) {
    for (int32_t i = 0; i < program->files.count; i++) {
        const char *file = program->files.items[i];
        if (!pl_ends_with(file, ".c")) {
            return PL_FAIL(error, PL_BAD_INPUT,
                           pl_ends_with(file, ".cl")
                               ? "%s is a kernel, which needs a lesson or a host program to launch "
                                 "it; give the program's .c files, and it will load its own kernels"
                               : "%s is not a C source; --file takes a program's .c files, and "
                                 "--cflags its -I folders and libraries",
                           file);
        }
        pl_text text = {0};
        const pl_status status = pl_code_read(file, &text, error);
        pl_text_free(&text);
        PL_TRY(status);
    }
    return PL_OK;
}

static pl_finding build_finding(const pl_check_state *check, const char *log) {
    static const char undefined[] = "undefined reference to ";
    const char *unlinked = strstr(log, undefined);
    if (unlinked == NULL) {
        const char *twice = strstr(log, "multiple definition of");
        pl_short_text summary = pl_telling_line(log);
        if (twice != NULL) {
            pl_format(summary.text, sizeof summary.text, "%.*s", (int)strcspn(twice, ";\n"), twice);
        }
        return pl_build_finding(check, log, summary.text);
    }
    unlinked += strlen(undefined) + 1;
    const int length = (int)strcspn(unlinked, "'\n");
    pl_finding finding = pl_check_finding(check, PL_FINDING_BUILD);
    const bool is_main = pl_starts_with(unlinked, "main'");
    pl_format(finding.message, sizeof finding.message,
              is_main ? "it has no %.*s()" : "it uses %.*s, which none of its files defines",
              length, unlinked);
    pl_format(finding.advice, sizeof finding.advice, "%s",
              is_main && check->request->exercise != NULL ? "This exercise is a whole program."
              : is_main ? "To check a lone function, name the lesson or exercise that calls it, as "
                          "in `parlab check matmul --file mine.c`."
                        : "Give each of the program's sources with a --file of its own, and its "
                          "libraries with --cflags, as in --cflags -lpng.");
    return finding;
}

// The usual compiler decides whether it is a program, and gives the one that the simulator runs.
static pl_status build(pl_check_state *check, const char *path, pl_error *error) {
    pl_strings command = {0};
    pl_strings_add_all(&command, check->request->worker.prefix);
    pl_strings_add(&command, "%s", pl_default_compiler());
    pl_strings_split(&command, "-std=gnu11 -O1 -g -Wall -fopenmp " PL_THIS_PROCESSOR, " ");
    // gcc 14 made errors of these, which much of the code in books and courses has.
    pl_strings_split(&command,
                     "-Wno-error=implicit-int -Wno-error=implicit-function-declaration "
                     "-Wno-error=incompatible-pointer-types -Wno-error=int-conversion",
                     " ");
    pl_program_add_inputs(check->request->program, &command);
    pl_strings_add(&command, "-o");
    pl_strings_add(&command, "%s", path);
    pl_text log = {0};
    const pl_status status = pl_compiler_run(&command, &log, error);
    const char *said = pl_text_string(&log);
    pl_check_log(check, "the compiler", &log);
    if (status == PL_FAILED) {
        const pl_finding finding = build_finding(check, said);
        pl_findings_add(check->findings, &finding);
    } else if (status == PL_OK) {
        pl_build_note_warnings(check, said);
        check->main_is_void = strstr(said, "return type of 'main' is not 'int'") != NULL;
    }
    pl_text_free(&log);
    pl_strings_free(&command);
    return status;
}

// The linker has kept only the libraries that the program calls.
static bool calls_opencl(const char *path) {
    static const char library[] = "libOpenCL.so";
    pl_text bytes = {0};
    pl_error ignored = {0};
    const bool calls = pl_file_read(path, MOST_PROGRAM_BYTES, &bytes, &ignored) == PL_OK &&
                       memmem(bytes.data, bytes.length, library, strlen(library)) != NULL;
    pl_text_free(&bytes);
    return calls;
}

static bool names_libraries(const pl_program *program) {
    pl_strings words = {0};
    pl_strings_split_shell_words(&words, program->cflags != NULL ? program->cflags : "");
    bool names = false;
    for (int32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const bool system = strcmp(word, "-lm") == 0 || strcmp(word, "-lpthread") == 0;
        names = names || (pl_starts_with(word, "-l") && !system) || pl_ends_with(word, ".o") ||
                pl_ends_with(word, ".a") || strstr(word, ".so") != NULL;
    }
    pl_strings_free(&words);
    return names;
}

static void examine(pl_check_state *check, const char *path) {
    const pl_program *program = check->request->program;
    const bool opencl = calls_opencl(path);
    check->findings->backend = check->variant.backend = opencl ? PL_OPENCL : PL_OPENMP;
    if (opencl) {
        pl_strings command = {0};
        pl_strings_add(&command, "%s", path);
        pl_strings_add_all(&command, &program->arguments);
        pl_check_show_activity(check, "simulating the kernels", 0.1);
        pl_simulator_check_command(check, &command);
        pl_strings_free(&command);
    }
    // A faulty kernel could take the host down with it on a real device.
    if (check->findings->count == 0) {
        pl_tools tools = {0};
        pl_tools_open(&tools, check);
        pl_c_examine_program(&tools, check, opencl || names_libraries(program));
        check->findings->costs.parallel = opencl || tools.sites.is_parallel;
        pl_tools_close(&tools);
    }
    pl_program_judge_runs(check, path);
}

static pl_status check_command(pl_check_state *check, pl_error *error) {
    const pl_strings *command = &check->request->program->arguments;
    char path[PL_PATH_BYTES];
    if (!pl_find_program(command->items[0], path)) {
        return PL_FAIL(error, PL_BAD_INPUT, "cannot find the program %s", command->items[0]);
    }
    check->findings->backend = check->variant.backend = PL_OPENCL;
    pl_check_show_activity(check, "simulating the kernels", 0.1);
    if (!pl_simulator_check_command(check, command) && check->findings->missing.count == 0) {
        pl_strings_add(&check->findings->missing,
                       "it made no OpenCL call, and that is all that can be watched in a built "
                       "program. For C and OpenMP, give the sources with --file");
    }
    return PL_OK;
}

pl_status pl_program_check(pl_check_state *check, pl_error *error) {
    const pl_program *program = check->request->program;
    check->source = check->request->file;
    if (program->files.count == 0) {
        return check_command(check, error);
    }
    PL_TRY(check_sources(program, error));
    check->variant.origin = PL_MODULE;
    pl_format(check->variant.source, sizeof check->variant.source, "%s", check->source);
    char folder[PL_PATH_BYTES] = "";
    char path[PL_PATH_BYTES];
    pl_status status = pl_folder_make_temporary(folder, error);
    pl_format(path, sizeof path, "%s/a.out", folder);
    status = status == PL_OK ? build(check, path, error) : status;
    if (status == PL_OK) {
        examine(check, path);
    } else if (status != PL_FAILED) {
        pl_strings_add(&check->findings->missing, "it could not be built: %s", error->message);
    }
    pl_folder_remove(folder);
    *error = (pl_error){0};
    return PL_OK;
}
