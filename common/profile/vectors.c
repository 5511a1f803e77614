#include "profile/vectors.h"

#include "base/clock.h"
#include "base/process.h"
#include "base/tokens.h"
#include "check/source.h"

#include <string.h>

enum { VECTOR_BYTES = 16 };
static const double least_share = 0.05;

static const char reorder[] =
    "Adding floats in another order changes the rounding, so the compiler needs leave. Put "
    "`#pragma omp simd reduction(+ : sum)` on the loop, with the sum in a local variable; or swap "
    "the loops, so that the innermost one adds into different cells.";
static const char one_value[] =
    "Each step needs the value that the last one left. If that is a sum, a maximum or the like, "
    "keep it in a local variable and put `#pragma omp simd reduction(+ : sum)` on the loop, with "
    "your own operator and variable.";
static const char overlap[] =
    "The compiler fears that a step reads what an earlier one wrote. If none does, say so with "
    "`#pragma omp simd`, or `restrict` on the pointers. If one does, make another loop the "
    "innermost.";
static const char straighten[] =
    "All lanes of a vector take the same steps. Move any call, `break` or `return` out of the "
    "loop, and write a choice as `x = test ? a : b`.";

// The words of gcc and clang. Of those said of one loop, the earliest here tells the most.
static const struct {
    const char *words;
    pl_loop_state state;
    const char *cure;
} remarks[] = {
    {"in-order (fold-left) reduction", PL_NOT_VECTORISED, reorder},
    {"loop vectorized using", PL_VECTORISED, NULL},
    {"vectorized loop (", PL_VECTORISED, NULL},
    {"safe to reorder floating-point", PL_NOT_VECTORISED, reorder},
    {"possible dependence between", PL_NOT_VECTORISED, overlap},
    {"unsafe dependent memory", PL_NOT_VECTORISED, overlap},
    {"Unknown def-use cycle", PL_NOT_VECTORISED, one_value},
    {"could not be identified as reduction", PL_NOT_VECTORISED, one_value},
    {"not vectorized: control flow", PL_NOT_VECTORISED, straighten},
    {"not vectorized: loop contains function calls", PL_NOT_VECTORISED, straighten},
    {"call instruction cannot", PL_NOT_VECTORISED, straighten},
    {"library call cannot", PL_NOT_VECTORISED, straighten},
    {"loop not vectorized: ", PL_NOT_VECTORISED, NULL},
    {"not vectorized: complicated", PL_NOT_VECTORISED, NULL},
    {"not vectorized: number of iterations", PL_NOT_VECTORISED, NULL},
    {"couldn't vectorize loop", PL_NOT_VECTORISED, NULL},
};

static bool starts_loop(pl_token token) {
    return pl_token_among(token, "for while") && pl_token_is(pl_token_next(token), "(");
}

// The last token of the statement that starts here.
static pl_token statement_end(pl_token token) {
    while (token.length > 0 && !pl_token_is(token, ";") && !pl_token_is(token, "{")) {
        token = pl_token_next(pl_token_is(token, "(") ? pl_token_closing(token) : token);
    }
    return pl_token_is(token, "{") ? pl_token_closing(token) : token;
}

static void weigh(const pl_code_profile *profile, pl_profiled_loop *loop) {
    int64_t work = 0;
    int64_t wide = 0;
    int64_t narrow = 0;
    loop->is_regular = true;
    PL_EACH_ROW (const pl_spot, spot, profile->spots) {
        if (spot->file == loop->file && spot->line >= loop->line && spot->line <= loop->last_line) {
            work += spot->counts.of[PL_OPERATIONS];
            *(spot->widest >= VECTOR_BYTES ? &wide : &narrow) += spot->counts.of[PL_BYTES_ACCESSED];
            loop->is_regular &=
                spot->counts.of[PL_ATOMICS] + spot->counts.of[PL_LOCKED_OPERATIONS] == 0 &&
                4 * spot->short_strides >= 3 * spot->strides;
        }
    }
    loop->is_regular &= narrow > 0;
    loop->share = pl_ratio(work, profile->totals.of[PL_OPERATIONS]);
    loop->state = wide > narrow ? PL_WRITTEN_IN_VECTORS : PL_NOT_VECTORISED;
}

// Whether a loop calls a function that moves vectors, as load() does in lesson 1. That is one whose
// name is on the line of a wide access.
static bool calls_for_vectors(const pl_code_profile *profile, pl_token first, pl_token end) {
    PL_EACH_ROW (const pl_spot, spot, profile->spots) {
        if (spot->widest < VECTOR_BYTES || spot->file < 0) {
            continue;
        }
        const char *line =
            pl_line_at(pl_text_string(&pl_file_at(profile, spot->file)->text), spot->line);
        pl_token name = pl_token_first(line != NULL ? line : "");
        const bool defines = pl_token_is(name, "static");
        while (name.length > 0 && !pl_token_is(pl_token_next(name), "(")) {
            name = pl_token_next(name);
        }
        for (pl_token own = first; defines && own.start < end.start; own = pl_token_next(own)) {
            if (pl_token_same(own, name)) {
                return true;
            }
        }
    }
    return false;
}

static int32_t line_before_if_directive(const char *text, pl_token before, int32_t line) {
    return before.start != NULL && *before.start == '#' ? pl_token_line(text, before) : line;
}

// A remark on a loop under a directive may be given at the directive, which may have others that
// are about code of the compiler's own. So those count only if the loop has none.
static bool hear(const pl_strings *said, int32_t first_line, int32_t last_line,
                 pl_profiled_loop *loop) {
    for (int32_t i = 0; i < PL_COUNT(remarks); i++) {
        for (int32_t j = 0; j < said->count; j++) {
            pl_place place;
            const char *rest = pl_place_parse(said->items[j], &place);
            if (rest != NULL && place.line >= first_line && place.line <= last_line &&
                strstr(rest, remarks[i].words) != NULL) {
                rest += strcspn(rest, ":");
                rest += strspn(rest, ": ");
                rest += strstr(rest, "not vectorized: ") != NULL ? strcspn(rest, ":") + 2 : 0;
                rest += pl_starts_with(rest, "loop vectorized ") ? strlen("loop vectorized ") : 0;
                pl_format(loop->remark, sizeof loop->remark, "%.*s", (int)strcspn(rest, ".;[*"),
                          rest);
                loop->state = remarks[i].state;
                loop->cure = remarks[i].cure;
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    const char *name; // Of the file whose remarks are wanted.
    pl_text line;
    pl_strings *kept;
} listener;

// gcc explains itself only among megabytes of other notes.
static bool keep_remarks(void *context, const char *bytes, size_t length) {
    listener *l = context;
    for (const char *end = bytes + length; bytes < end;) {
        const char *stop = memchr(bytes, '\n', (size_t)(end - bytes));
        pl_text_add_bytes(&l->line, bytes, (size_t)((stop != NULL ? stop : end) - bytes));
        bytes = stop != NULL ? stop + 1 : end;
        const char *line = pl_text_string(&l->line);
        pl_place place;
        for (int32_t i = 0; stop != NULL && i < PL_COUNT(remarks); i++) {
            if (strstr(line, remarks[i].words) != NULL && pl_place_parse(line, &place) != NULL &&
                strcmp(pl_base_name(place.file), l->name) == 0 &&
                !pl_strings_contain(l->kept, line)) {
                pl_strings_add(l->kept, "%s", line);
            }
        }
        if (stop != NULL) {
            pl_text_free(&l->line);
        }
    }
    return true;
}

static pl_status run_compiler(void *context, const pl_strings *command, pl_text *log,
                              pl_error *error) {
    (void)log;
    enum { SECONDS = 30 };
    pl_process compiler;
    PL_TRY(pl_process_start(&(pl_command_line){.arguments = command}, &compiler, error));
    compiler.listener = keep_remarks;
    compiler.listener_context = context;
    pl_process_wait(&compiler, -1, pl_now() + SECONDS);
    pl_process_free(&compiler);
    return PL_OK;
}

// A header's loops are compiled with the file that is profiled.
static void ask_compiler(const pl_check_state *check, const char *file, pl_strings *said) {
    const pl_check_request *request = check->request;
    char path[PL_PATH_BYTES];
    pl_source_path(request, pl_ends_with(file, ".c") ? file : check->source, path);
    pl_strings arguments = {0};
    pl_strings_split(&arguments, "-S -w -D_GNU_SOURCE", " ");
#ifdef __clang__
    pl_strings_split(&arguments, "-Rpass=loop-vectorize -Rpass-analysis=loop-vectorize", " ");
#else
    pl_strings_add(&arguments, "-fopt-info-vec-all-internals");
#endif
    pl_lesson_add_includes(request->problem_type, &arguments);
    pl_strings_add(&arguments, "%s%s", strchr("-@", path[0]) != NULL ? "./" : "", path);
    listener l = {.name = pl_base_name(file), .kept = said};
    const pl_toolchain toolchain = {.compiler = pl_default_compiler(),
                                    .flags = PL_OPTIMISED,
                                    .prefix = request->worker.prefix,
                                    .run = run_compiler,
                                    .context = &l};
    pl_error ignored = {0};
    pl_module_compile(&toolchain, &arguments, "/dev/null", NULL, &ignored);
    pl_text_free(&l.line);
    pl_strings_free(&arguments);
}

static void examine_file(const pl_check_state *check, pl_code_profile *profile, int32_t file) {
    const char *text = pl_text_string(&pl_file_at(profile, file)->text);
    pl_strings said = {0};
    bool asked = false;
    pl_token before = {0};
    for (pl_token token = pl_token_first(text); token.length > 0;
         before = token, token = pl_token_next(token)) {
        if (!starts_loop(token)) {
            continue;
        }
        const pl_token end = statement_end(pl_token_next(token));
        pl_token inner = pl_token_next(token);
        while (inner.start < end.start && !starts_loop(inner)) {
            inner = pl_token_next(inner);
        }
        pl_profiled_loop loop = {.file = file,
                                 .line = pl_token_line(text, token),
                                 .last_line = pl_token_line(text, end)};
        weigh(profile, &loop);
        if (inner.start < end.start || loop.share < least_share) {
            continue;
        }
        loop.state = calls_for_vectors(profile, token, end) ? PL_WRITTEN_IN_VECTORS : loop.state;
        if (!asked && loop.state != PL_WRITTEN_IN_VECTORS) {
            ask_compiler(check, pl_file_at(profile, file)->name, &said);
            asked = true;
        }
        const int32_t directive = line_before_if_directive(text, before, loop.line);
        const bool known = loop.state == PL_WRITTEN_IN_VECTORS ||
                           hear(&said, loop.line, loop.last_line, &loop) ||
                           hear(&said, directive, directive, &loop);
        pl_profiled_loop *kept = known ? pl_grow_row(&profile->loops, sizeof loop) : NULL;
        if (kept != NULL) {
            *kept = loop;
        }
    }
    pl_strings_free(&said);
}

void pl_loops_examine(const pl_check_state *check, pl_code_profile *profile) {
    for (int32_t file = 0; file < profile->files.count; file++) {
        examine_file(check, profile, file);
    }
}
