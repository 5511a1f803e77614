// The two ways in which a `private` clause goes wrong. Its copy starts unset; and a function that
// the region calls still sees the global, and not the copy.
#include "check/c/ir/instrument.h"

#include <inttypes.h>

// clang's own have dots in their names, but for the one that holds the result.
static const char *declared_type(const pl_rewriter *r, const pl_definition *variable) {
    return variable != NULL &&
                   memchr(variable->name.start, '.', (size_t)variable->name.length) == NULL &&
                   !pl_starts_with(variable->name.start, "%retval")
               ? pl_ir_after(r->ir.lines.items[variable->line], "alloca")
               : NULL;
}

// clang copies a variable into a task or a region whether or not it is set.
static bool is_only_copied(const pl_rewriter *r, int32_t line, const pl_ir_access *load) {
    const char *store = pl_ir_after(r->ir.lines.items[line + 1], "store");
    const pl_definition *stored =
        store != NULL ? pl_ir_definition(&r->ir, pl_ir_operand(store, 0).value) : NULL;
    return pl_piece_is(load->type, "i8") || (stored != NULL && stored->line == line);
}

static const pl_piece flag_type = {"i64", 3};

static bool is_copy_of_a_global(const pl_rewriter *r, const pl_definition *variable) {
    char global[512];
    const char *type = declared_type(r, variable);
    return type != NULL && strstr(r->ir.lines.items[r->function], "omp_outlined") != NULL &&
           pl_format(global, sizeof global, "@%.*s = %.*s", variable->name.length - 1,
                     variable->name.start + 1, PL_PIECE(pl_ir_operand(type, 0).type)) &&
           pl_strings_contain(&r->globals, global);
}

// Anything but a store into it, or a step on the way to one, counts as reading it.
static void find_unread_copies(pl_rewriter *r) {
    bool any = false;
    for (int32_t i = 0; i < r->ir.definition_count; i++) {
        r->ir.definitions[i].is_unread_copy = is_copy_of_a_global(r, &r->ir.definitions[i]);
        any = any || r->ir.definitions[i].is_unread_copy;
    }
    for (int32_t line = r->function + 1; any && line < r->function_end; line++) {
        const char *text = r->ir.lines.items[line];
        pl_ir_access access = {0};
        const bool stores = pl_ir_access_of(text, &access) && access.flags == PL_C_WRITES;
        const bool steps = pl_ir_after(text, "getelementptr") != NULL;
        for (const char *at = strchr(text, '%'); at != NULL && !steps; at = strchr(at + 1, '%')) {
            bool indexed = false;
            pl_definition *used = pl_ir_base(&r->ir, pl_ir_name(at), &indexed);
            if (used != NULL && at != text + 2 && !(stores && at == access.address.value.start)) {
                used->is_unread_copy = false;
            }
        }
    }
}

// A variable that the text sets before it reads it is left to MemorySanitizer.
void pl_rewrite_before_function(pl_rewriter *r) {
    enum { SET_FIRST = -1 };
    for (int32_t line = r->function + 1; line < r->function_end; line++) {
        pl_ir_access access;
        pl_definition *variable = pl_ir_access_of(r->ir.lines.items[line], &access)
                                      ? pl_ir_definition(&r->ir, access.address.value)
                                      : NULL;
        if (declared_type(r, variable) == NULL || variable->escapes || variable->flag != 0) {
            continue;
        }
        if ((access.flags & PL_C_WRITES) != 0) {
            variable->flag = SET_FIRST;
        } else {
            variable->flag = pl_rewrite_value(r, "alloca i64");
            pl_text_add(&r->out, "  store i64 0, %s %%pl.%d\n",
                        pl_rewrite_pointer_to(r, flag_type).text, variable->flag);
        }
    }
    find_unread_copies(r);
}

void pl_rewrite_before_variable_access(pl_rewriter *r, int32_t line, const pl_ir_access *access) {
    bool indexed = false;
    const pl_definition *variable = pl_ir_base(&r->ir, access->address.value, &indexed);
    if (variable == NULL || (variable->flag <= 0 && !variable->is_unread_copy)) {
        return;
    }
    const pl_c_site site = pl_ir_site(&r->ir, r->ir.lines.items[line], r->sites);
    if (variable->is_unread_copy) {
        // As an atomic write to the global's first byte, it clashes only with a use of that.
        const int32_t address = pl_rewrite_value(
            r, "ptrtoint %s @%.*s to i64",
            pl_rewrite_pointer_to(r, pl_ir_operand(declared_type(r, variable), 0).type).text,
            variable->name.length - 1, variable->name.start + 1);
        pl_text_add(&r->out, "  call void @pl_hook_access(i64 %%pl.%d, i64 1, i64 %" PRIu64 ")\n",
                    address, site | PL_C_WRITES | PL_C_ATOMIC | PL_C_TO_COPY);
    } else if ((access->flags & PL_C_WRITES) != 0) {
        pl_text_add(&r->out, "  store i64 1, %s %%pl.%d\n",
                    pl_rewrite_pointer_to(r, flag_type).text, variable->flag);
    } else if (!is_only_copied(r, line, access)) {
        const int32_t is_set = pl_rewrite_value(
            r, "load i64, %s %%pl.%d", pl_rewrite_pointer_to(r, flag_type).text, variable->flag);
        pl_text_add(&r->out, "  call void @pl_hook_read_variable(i64 %" PRIu64 ", i64 %%pl.%d)\n",
                    site, is_set);
    }
}
