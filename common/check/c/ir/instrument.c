// The pass over a module, and its loads, stores and atomics.
#include "check/c/ir/instrument.h"

#include "base/output.h"
#include "run/resolve.h"

#include <inttypes.h>

static const char hooks[] = "declare void @pl_hook_access(i64, i64, i64)\n"
                            "declare void @pl_hook_masked(i64, i64, i64, i64)\n"
                            "declare void @pl_hook_free(i64, i64)\n"
                            "declare void @pl_hook_call(i64)\n"
                            "declare void @pl_hook_read_variable(i64, i64)\n"
                            "declare void @pl_hook_thread_local()\n"
                            "declare double @pl_hook_scale(double)\n"
                            "declare void @pl_hook_fence(i64)\n"
                            "declare void @pl_hook_before_atomic()\n"
                            "declare void @pl_hook_atomic(i64, i64, i64, i64, i64)\n"
                            "declare void @pl_hook_iteration(i64)\n"
                            "declare i64 @pl_hook_simd()\n"
                            "declare void @pl_hook_simd_iteration(i64, i64)\n"
                            "declare void @pl_hook_lane(i64, i64, i64, i64, i64, i64, i64)\n";

// No other thread can reach a variable whose address is never taken.
static bool is_shareable(const pl_rewriter *r, const pl_ir_access *access) {
    const pl_definition *variable = pl_ir_definition(&r->ir, access->address.value);
    return pl_ir_type_bytes(access->type) > 0 &&
           (variable == NULL || variable->escapes ||
            pl_ir_after(r->ir.lines.items[variable->line], "alloca") == NULL);
}

static pl_c_site site_of(pl_rewriter *r, int32_t line, const pl_ir_access *access) {
    char *const *lines = r->ir.lines.items;
    bool indexed = false;
    pl_ir_base(&r->ir, access->address.value, &indexed);
    const pl_piece type = access->type;
    const bool doubles =
        pl_piece_is(type, "double") || pl_starts_with(type.start + type.length - 7, "double>");
    // Where clang makes an update of a load and a compare-and-swap, it still counts as one atomic.
    const bool starts_update = (access->flags & PL_C_ATOMIC) != 0 &&
                               (strstr(lines[line + 1], "br label %atomic_cont") != NULL ||
                                strstr(lines[line + 1], ".atomic.cont") != NULL);
    return pl_ir_site(&r->ir, lines[line], r->sites) | access->flags |
           (indexed ? PL_C_INDEXED : 0) | (doubles ? PL_C_DOUBLE : 0) |
           (starts_update ? PL_C_UPDATES : 0);
}

static void copy_access(pl_rewriter *r, int32_t line, const pl_ir_access *access) {
    const char *text = r->ir.lines.items[line];
    const int32_t address = pl_rewrite_integer(r, access->address);
    const int64_t bytes = pl_ir_type_bytes(access->type);
    const pl_c_site site = site_of(r, line, access);
    if ((site & PL_C_ATOMIC) == 0) {
        pl_text_add(&r->out,
                    "  call void @pl_hook_access(i64 %%pl.%d, i64 %" PRId64 ", i64 %" PRIu64
                    ")\n%s\n",
                    address, bytes, site, text);
        return;
    }
    pl_text_add(&r->out, "  call void @pl_hook_before_atomic()\n%s\n", text);
    const int32_t outcome =
        access->may_fail ? pl_rewrite_value(r, "extractvalue {%.*s, i1} %.*s, 1",
                                            PL_PIECE(access->type), PL_PIECE(pl_ir_name(text + 2)))
                         : pl_rewrite_value(r, "bitcast i1 true to i1");
    const int32_t succeeded = pl_rewrite_value(r, "zext i1 %%pl.%d to i64", outcome);
    pl_text_add(&r->out,
                "  call void @pl_hook_atomic(i64 %%pl.%d, i64 %" PRId64 ", i64 %" PRIu64
                ", i64 %d, i64 %%pl.%d)\n",
                address, bytes, site, access->order, succeeded);
}

static bool uses_thread_local(const pl_rewriter *r, const char *line) {
    bool uses =
        strstr(line, "@__errno_location(") != NULL || strstr(line, "@pthread_self(") != NULL;
    for (const char *at = strchr(line, '@'); at != NULL; at = strchr(at + 1, '@')) {
        for (int32_t i = 0; i < r->thread_locals.count; i++) {
            uses = uses || pl_piece_is(pl_ir_name(at), r->thread_locals.items[i]);
        }
    }
    return uses && pl_ir_after(line, "phi") == NULL;
}

static void copy_instruction(pl_rewriter *r, int32_t line) {
    const char *text = r->ir.lines.items[line];
    if (line == r->function + 2) {
        pl_rewrite_before_function(r);
    }
    pl_rewrite_before_iteration(r, line);
    if (uses_thread_local(r, text)) {
        pl_text_add(&r->out, "  call void @pl_hook_thread_local()\n");
    }
    if (pl_ir_after(text, "fence") != NULL) {
        pl_text_add(&r->out, "  call void @pl_hook_fence(i64 %d)\n", pl_ir_order(text));
    }
    pl_rewrite_before_call(r, line);
    pl_rewrite_before_loop(r, line);
    pl_ir_access access;
    const bool accesses = pl_ir_access_of(text, &access);
    if (accesses) {
        pl_rewrite_before_variable_access(r, line, &access);
        pl_rewrite_before_lane_access(r, line, &access);
    }
    if (accesses && is_shareable(r, &access)) {
        copy_access(r, line, &access);
    } else if (!pl_rewrite_threshold(r, line)) {
        pl_text_add(&r->out, "%s\n", text);
    }
}

static void copy_for_profile(pl_rewriter *r, int32_t line) {
    const char *text = r->ir.lines.items[line];
    pl_rewrite_count_operation(r, line);
    // Changing threads is slow, and these do not depend on which asks first.
    if (strstr(text, "@omp_get_") == NULL && strstr(text, "@__kmpc_global_thread_num") == NULL) {
        pl_rewrite_before_call(r, line);
    }
    pl_ir_access access;
    if (pl_ir_access_of(text, &access) && is_shareable(r, &access)) {
        copy_access(r, line, &access);
    } else {
        pl_text_add(&r->out, "%s\n", text);
        pl_rewrite_after_allocation(r, line);
    }
}

static void rewrite(pl_rewriter *r) {
    // clang has one thread combine a `scan`, in n log n steps. That is no work of the user's.
    bool in_scan = false;
    for (int32_t line = 0; line < r->ir.lines.count; line++) {
        const char *text = r->ir.lines.items[line];
        if (text[0] == '@' && strstr(text, " thread_local") != NULL) {
            pl_strings_add(&r->thread_locals, "%.*s", PL_PIECE(pl_ir_name(text)));
        } else if (text[0] == '@' && strstr(text, " global ") != NULL) {
            pl_strings_add(
                &r->globals, "%.*s = %.*s", PL_PIECE(pl_ir_name(text)),
                PL_PIECE(pl_ir_operand(strstr(text, " global ") + strlen(" global "), 0).type));
        } else if (pl_starts_with(text, "define ")) {
            r->function = line;
            const bool is_ours = r->for_profile && strstr(text, "@" PL_PLAIN_CALLER "(") != NULL;
            r->function_end = is_ours ? line : pl_ir_enter_function(&r->ir, line);
        }
        if (pl_starts_with(text, "omp.outer.log.scan.")) {
            in_scan = pl_starts_with(text, "omp.outer.log.scan.body");
        }
        if (line < r->function_end && text[0] == ' ' && !in_scan) {
            (r->for_profile ? copy_for_profile : copy_instruction)(r, line);
        } else {
            pl_text_add(&r->out, "%s\n", text);
        }
    }
    if (r->for_profile) {
        pl_rewrite_globals(r);
    }
    pl_text_add(&r->out, "%s", hooks);
}

pl_status pl_instrument(const char *path, bool for_profile, pl_c_sites *sites, pl_error *error) {
    pl_rewriter r = {.sites = sites, .for_profile = for_profile};
    pl_status status = pl_ir_read(path, &r.ir, error);
    if (status == PL_OK) {
        rewrite(&r);
        status = r.out.truncated ? PL_FAIL(error, PL_UNAVAILABLE, "the machine is out of memory")
                                 : pl_file_write(path, r.out.data, r.out.length, error);
    }
    pl_ir_free(&r.ir);
    pl_text_free(&r.out);
    pl_strings_free(&r.thread_locals);
    pl_strings_free(&r.globals);
    return status == PL_OK ? PL_OK : PL_FAIL(error, PL_UNAVAILABLE, "%s", error->message);
}
