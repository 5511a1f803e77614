#include "check/c/tools.h"

#include "base/hash.h"
#include "base/paths.h"

#include <glob.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TOOL_SECONDS = 120, OLDEST_CLANG = 14, NEWEST_CLANG = 40 };

// Without the optimiser, every access in the source reaches memory. With it, a variable that is
// shared by mistake can live in a register, where no detector sees it. Nothing is inlined either,
// so a function that is only `inline` needs the older rule that gives it a body. What the usual
// compiler has let through, clang must too.
#define UNOPTIMISED                                                                                \
    "-O0 -gline-tables-only -w -Qunused-arguments -fgnu89-inline -fno-omit-frame-pointer "         \
    "-U_FORTIFY_SOURCE -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion "  \
    "-Wno-incompatible-pointer-types -Wno-incompatible-function-pointer-types "                    \
    "-Wno-return-type " PL_OPENMP_WITHOUT_RUNTIME " -Wl,-Bsymbolic " PL_PROBE_WRAPPED_CALLS

// A sanitizer's code tells the probe of each branch, so that threads take turns.
#define SANITIZED UNOPTIMISED " -fsanitize-coverage=trace-pc,no-prune"

const pl_tool_recipe *pl_tool_recipe_of(pl_tool tool) {
    static const pl_tool_recipe recipes[] = {
        // A narrowed integer is no fault, but is worth knowing of when a huge case goes wrong.
        // In a task, clang's check of a variable length reads a 0 of its own and fails any code.
        [PL_TOOL_MEMORY] = {"memory", "AddressSanitizer", "-fsanitize=address,undefined",
                            SANITIZED " -fsanitize=address,undefined -fno-sanitize-recover=all"
                                      " -fno-sanitize=vla-bound,function"
                                      " -fsanitize=implicit-integer-truncation"
                                      " -fsanitize-recover=implicit-integer-truncation"
                                      " -ftrivial-auto-var-init=pattern"},
        [PL_TOOL_RACE] = {"race", "the race detector", "", UNOPTIMISED " -fno-discard-value-names"},
        [PL_TOOL_UNINITIALISED] = {"uninitialised", "MemorySanitizer",
                                   "-fsanitize=memory -fsanitize-memory-track-origins=2",
                                   SANITIZED " -fsanitize=memory -fsanitize-memory-track-origins=2"
                                             " -Wl,--wrap=fwrite,--wrap=write"},
        [PL_TOOL_PROFILE] = {"profile", "the profiler", "",
                             UNOPTIMISED " -fno-discard-value-names"},
    };
    return &recipes[tool];
}

static bool has_part(const char *clang, const char *pattern) {
    char path[PL_PATH_BYTES];
    char real[PL_PATH_BYTES];
    glob_t found = {0};
    const bool has = realpath(clang, real) != NULL &&
                     pl_format(path, sizeof path, "%.*s../lib*/clang/*/%s",
                               (int)(pl_base_name(real) - real), real, pattern) &&
                     glob(path, 0, NULL, &found) == 0;
    globfree(&found);
    return has;
}

// The newest that has its omp.h and its sanitizers, or else the usual one, or else the newest.
static bool find_clang(char path[PL_PATH_BYTES]) {
    const char *chosen = getenv("PARLAB_CLANG");
    if (chosen != NULL && chosen[0] != '\0') {
        return pl_find_program(chosen, path);
    }
    char usual[PL_PATH_BYTES];
    bool found = pl_find_program("clang", usual);
    for (int32_t version = NEWEST_CLANG; version >= OLDEST_CLANG; version--) {
        char name[16];
        pl_format(name, sizeof name, "clang-%d", version);
        if (!pl_find_program(name, path)) {
            continue;
        }
        if (has_part(path, "include/omp.h") && has_part(path, "lib/*/libclang_rt.asan*")) {
            return true;
        }
        found = found || pl_format(usual, sizeof usual, "%s", path);
    }
    return found && pl_format(path, PL_PATH_BYTES, "%s", usual);
}

static uint64_t hash_identity(uint64_t hash, const char *path) {
    struct stat status = {0};
    const int64_t facts[] = {stat(path, &status), status.st_size, status.st_mtime};
    return pl_hash(pl_hash(hash, path, strlen(path)), facts, sizeof facts);
}

static void choose_cache(pl_tools *tools) {
    uint64_t key = hash_identity(0, tools->clang);
    char program[PL_PATH_BYTES]; // It instruments the code.
    pl_format(program, sizeof program, "%s/bin/parlab", pl_prefix_folder());
    key = hash_identity(key, program);
    for (int32_t tool = 0; tool < PL_TOOL_KINDS; tool++) {
        const pl_tool_recipe *recipe = pl_tool_recipe_of((pl_tool)tool);
        char archive[PL_PATH_BYTES];
        pl_format(archive, sizeof archive, "%s/lib/parlab/probes/%s.a", pl_prefix_folder(),
                  recipe->name);
        key = pl_hash(hash_identity(key, archive), recipe->module_flags,
                      strlen(recipe->module_flags));
    }
    char name[64];
    pl_format(name, sizeof name, "detectors/%016" PRIx64, key);
    pl_error ignored = {0};
    if (pl_cache_folder(name, tools->cache, &ignored) != PL_OK || access(tools->cache, W_OK) != 0) {
        pl_format(tools->cache, sizeof tools->cache, "%s", tools->scratch);
    }
}

// Sanitizers before clang 18 fail at random where the kernel scatters memory widely.
static void add_fixed_addresses(pl_strings *prefix) {
    pl_strings trial = {0};
    pl_strings_add_all(&trial, prefix);
    pl_strings_split(&trial, "setarch -R true", " ");
    pl_process process;
    pl_error ignored = {0};
    if (pl_process_run(&(pl_command_line){.arguments = &trial}, TOOL_SECONDS, &process, &ignored) ==
            PL_OK &&
        process.exit_code == 0) {
        pl_strings_split(prefix, "setarch -R", " ");
    }
    pl_process_free(&process);
    pl_strings_free(&trial);
}

void pl_tools_open(pl_tools *tools, const pl_check_state *check) {
    if (!find_clang(tools->clang)) {
        pl_error_set(&tools->absent, PL_UNAVAILABLE, "clang was not found");
        return;
    }
    if (pl_folder_make_temporary(tools->scratch, &tools->absent) != PL_OK) {
        return;
    }
    choose_cache(tools);
    pl_strings_add_all(&tools->prefix, check->request->worker.prefix);
    add_fixed_addresses(&tools->prefix);
}

void pl_tools_close(pl_tools *tools) {
    pl_folder_remove(tools->scratch);
    pl_strings_free(&tools->prefix);
    pl_c_sites_free(&tools->sites);
}

void pl_tools_environment(const pl_steering *steering, pl_strings *environment) {
    static const char common[] =
        "stack_trace_format='    #%n %s:%l:%c: %f' allow_addr2line=1 color=never print_summary=0";
    pl_strings_add(environment,
                   "ASAN_OPTIONS=%s detect_leaks=0 handle_abort=1 handle_sigill=1 print_legend=0 "
                   "redzone=512 max_malloc_fill_size=16777216 allocator_may_return_null=1",
                   common);
    pl_strings_add(environment, "MSAN_OPTIONS=%s allocator_may_return_null=1", common);
    pl_strings_add(environment, "UBSAN_OPTIONS=%s print_stacktrace=1", common);
    pl_strings_add(environment, "DEBUGINFOD_URLS=");
    int64_t numbers[PL_STEERING_NUMBERS];
    memcpy(numbers, steering, sizeof numbers);
    pl_text text = {0};
    for (size_t i = 0; i < PL_STEERING_NUMBERS; i++) {
        pl_text_add(&text, " %" PRId64, numbers[i]);
    }
    pl_strings_add(environment, PL_PROBE_STEERING "=%s", pl_text_string(&text));
    pl_text_free(&text);
}
