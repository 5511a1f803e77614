#include "check/c/tools.h"

#include "base/hash.h"
#include "base/paths.h"
#include "probe/protocol.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TOOL_SECONDS = 120, OLDEST_CLANG = 13, NEWEST_CLANG = 30 };

// Without the optimiser, every access in the source reaches memory. With it, a variable that is
// shared by mistake can live in a register, where no detector sees it. Nothing is inlined
// either, so a function that is only `inline` needs the older rule that gives it a body.
#define UNOPTIMISED "-O0 -g -w -fgnu89-inline -fno-omit-frame-pointer " PL_PROBE_TEAM_CALLS

const pl_tool_recipe *pl_tool_recipe_of(pl_tool tool) {
    static const pl_tool_recipe recipes[] = {
        // A narrowed integer is no fault, but is worth knowing of when a vast case goes wrong.
        // In a task, clang's check of a variable length reads a 0 of its own and fails any code.
        [PL_TOOL_MEMORY] = {"memory", "AddressSanitizer", "-fsanitize=address,undefined",
                            UNOPTIMISED
                            " -fsanitize=address,undefined -fno-sanitize-recover=all"
                            " -fno-sanitize=vla-bound -fsanitize=implicit-integer-truncation"
                            " -fsanitize-recover=implicit-integer-truncation"
                            " -ftrivial-auto-var-init=pattern"},
        [PL_TOOL_RACE] = {"race", "ThreadSanitizer with Archer", "-fsanitize=thread",
                          UNOPTIMISED " -fsanitize=thread " PL_PROBE_TURN_CALLS
                                      " -mllvm -tsan-instrument-read-before-write"},
        [PL_TOOL_UNINITIALISED] = {"uninitialised", "MemorySanitizer",
                                   "-fsanitize=memory -fsanitize-memory-track-origins=2",
                                   UNOPTIMISED
                                   " -fsanitize=memory -fsanitize-memory-track-origins=2"},
        [PL_TOOL_COUNT] = {"count", "the cost counter", "", ""},
    };
    return &recipes[tool];
}

static bool find_clang(char path[PL_PATH_BYTES]) {
    const char *chosen = getenv("PARLAB_CLANG");
    if (chosen != NULL && chosen[0] != '\0') {
        return pl_find_program(chosen, path);
    }
    bool found = pl_find_program("clang", path);
    for (int32_t version = NEWEST_CLANG; version >= OLDEST_CLANG && !found; version--) {
        char name[16];
        pl_format(name, sizeof name, "clang-%d", version);
        found = pl_find_program(name, path);
    }
    return found;
}

// Archer is in clang's own lib/ (as a .bak in conda-forge's build), or else wherever the loader
// finds libraries.
static void find_archer(pl_tools *tools) {
    static const char *const names[] = {"libarcher.so", "libarcher.so.bak"};
    char real[PL_PATH_BYTES];
    const bool located = realpath(tools->clang, real) != NULL;
    for (int32_t i = 0; located && i < PL_COUNT(names) && !pl_is_file(tools->archer); i++) {
        pl_format(tools->archer, sizeof tools->archer, "%.*s../lib/%s",
                  (int)(pl_base_name(real) - real), real, names[i]);
    }
    if (!pl_is_file(tools->archer)) {
        pl_format(tools->archer, sizeof tools->archer, "libarcher.so");
    }
}

static uint64_t hash_identity(uint64_t hash, const char *path) {
    struct stat status = {0};
    const int64_t facts[] = {stat(path, &status), status.st_size, status.st_mtime};
    return pl_hash(pl_hash(hash, path, strlen(path)), facts, sizeof facts);
}

static void choose_cache(pl_tools *tools) {
    uint64_t key = hash_identity(hash_identity(0, tools->clang), tools->archer);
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
    for (int32_t i = 0; i < prefix->count; i++) {
        pl_strings_add(&trial, "%s", prefix->items[i]);
    }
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

void pl_tools_open(pl_tools *tools, const pl_subject *subject) {
    if (!find_clang(tools->clang)) {
        pl_error_set(&tools->absent, PL_UNAVAILABLE, "clang was not found");
        return;
    }
    if (pl_folder_make_temporary(tools->scratch, &tools->absent) != PL_OK) {
        return;
    }
    find_archer(tools);
    choose_cache(tools);
    const pl_strings *prefix = subject->request->worker.prefix;
    for (int32_t i = 0; prefix != NULL && i < prefix->count; i++) {
        pl_strings_add(&tools->prefix, "%s", prefix->items[i]);
    }
    add_fixed_addresses(&tools->prefix);
}

void pl_tools_close(pl_tools *tools) {
    pl_folder_remove(tools->scratch);
    pl_strings_free(&tools->prefix);
}

void pl_tools_environment(const pl_tools *tools, pl_tool tool, pl_strings *environment) {
    static const char common[] =
        "stack_trace_format='    #%n %s:%l:%c: %f' allow_addr2line=1 color=never print_summary=0";
    pl_strings_add(environment,
                   "ASAN_OPTIONS=%s detect_leaks=0 handle_abort=1 handle_sigill=1 print_legend=0 "
                   "redzone=512 max_malloc_fill_size=16777216 allocator_may_return_null=1",
                   common);
    pl_strings_add(environment,
                   "TSAN_OPTIONS=%s halt_on_error=1 atexit_sleep_ms=0 history_size=4 "
                   "detect_deadlocks=0 report_signal_unsafe=0 report_thread_leaks=0 "
                   "allocator_may_return_null=1",
                   common);
    pl_strings_add(environment, "MSAN_OPTIONS=%s", common);
    pl_strings_add(environment, "UBSAN_OPTIONS=%s", common);
    // Nothing in the user's environment may take the threads or the detector away.
    pl_strings_split(environment,
                     "OMP_THREAD_LIMIT=1024 OMP_DYNAMIC=false OMP_WAIT_POLICY=passive "
                     "KMP_WARNINGS=0 ARCHER_OPTIONS=enable=1 DEBUGINFOD_URLS=",
                     " ");
    pl_strings_add(environment, "OMP_TOOL=%s", tool == PL_TOOL_RACE ? "enabled" : "disabled");
    pl_strings_add(environment, "OMP_TOOL_LIBRARIES=%s", tools->archer);
}

pl_status pl_tools_make(const pl_tools *tools, pl_strings *arguments, const char *product,
                        pl_text *log, pl_error *error) {
    char partial[PL_PATH_BYTES];
    pl_format(partial, sizeof partial, "%s.%s", product, pl_base_name(tools->scratch));
    pl_strings command = {0};
    pl_strings_add(&command, "%s", tools->clang);
    for (int32_t i = 0; i < arguments->count; i++) {
        pl_strings_add(&command, "%s", arguments->items[i]);
    }
    pl_strings_add(&command, "-o");
    pl_strings_add(&command, "%s", partial);
    pl_process clang;
    pl_status status =
        pl_process_run(&(pl_command_line){.arguments = &command}, TOOL_SECONDS, &clang, error);
    if (status != PL_OK || clang.exit_code != 0 || rename(partial, product) != 0) {
        const char *said = pl_text_string(&clang.output);
        pl_text_add(log, "%s", said);
        status = PL_FAIL(error, PL_UNAVAILABLE, "clang cannot build for it (%s)",
                         pl_telling_line(said).text);
        remove(partial);
    }
    pl_process_free(&clang);
    pl_strings_free(&command);
    pl_strings_free(arguments);
    return status;
}
