// What only the profile's probe is told: each line's operations, and where arrays begin and end.
#include "check/c/ir/instrument.h"

#include "base/hash.h"

#include <parlab/sizes.h>

#include <inttypes.h>

// Comparisons, conversions and address arithmetic mostly come free with one of these.
static bool is_operation(const char *line) {
    static const char *const opcodes[] = {
        "add", "sub", "mul",  "sdiv", "udiv", "srem", "urem", "shl",  "lshr",  "ashr",   "and",
        "or",  "xor", "fadd", "fsub", "fmul", "fdiv", "frem", "fneg", "br i1", "select", "switch"};
    for (int32_t i = 0; i < PL_COUNT(opcodes); i++) {
        if (pl_ir_after(line, opcodes[i]) != NULL) {
            return true;
        }
    }
    return pl_ir_after(line, "call") != NULL && strstr(line, "@__kmpc_") == NULL &&
           strstr(line, "@llvm.stack") == NULL && strstr(line, "@llvm.experimental") == NULL;
}

static void send_operations(pl_rewriter *r) {
    if (r->operations > 0) {
        pl_text_add(&r->out, "  call void @pl_hook_work(i64 %" PRIu64 ", i64 %d)\n",
                    r->operations_site, r->operations);
    }
    r->operations = 0;
}

void pl_rewrite_count_operation(pl_rewriter *r, int32_t line) {
    const char *text = r->ir.lines.items[line];
    const pl_c_site site = is_operation(text) ? pl_ir_site(&r->ir, text, r->sites) : 0;
    if (site != 0) {
        if ((site ^ r->operations_site) >> PL_C_LINE_SHIFT != 0) {
            send_operations(r);
        }
        r->operations_site = site;
        r->operations++;
    }
    // A block ends where a label or the function's end comes next. A switch takes several lines.
    const bool ends = r->ir.lines.items[line + 1][0] != ' ' || pl_ir_after(text, "switch") != NULL;
    if (ends || (pl_ir_after(text, "call") != NULL && strstr(text, "@llvm.") == NULL)) {
        send_operations(r);
    }
}

static uint64_t identity_of(const char *context, const char *declaration) {
    return pl_hash(pl_hash(0, context, strlen(context)), declaration, strlen(declaration)) >> 1;
}

// The bytes in a row of "[4 x [8 x float]]", or 0 for a type with fewer axes.
static int64_t row_bytes(pl_piece type) {
    const char *last = type.start;
    for (const char *at = type.start; *at == '['; at = strstr(at, " x ") + strlen(" x ")) {
        last = at;
    }
    if (last == type.start) {
        return 0;
    }
    const char *element = strstr(last, " x ") + strlen(" x ");
    return pl_ir_number(last, "[") *
           pl_ir_type_bytes((pl_piece){element, (int)strcspn(element, "]")});
}

// Gives the value of its end, and in `start` that of its start.
static int32_t extent_of(pl_rewriter *r, pl_piece type, pl_piece name, pl_operand count,
                         int32_t *start) {
    const pl_short_text pointer = pl_rewrite_pointer_to(r, type);
    const int32_t past =
        pl_rewrite_value(r, "getelementptr %.*s, %s %.*s, %.*s %.*s", PL_PIECE(type), pointer.text,
                         PL_PIECE(name), PL_PIECE(count.type), PL_PIECE(count.value));
    *start = pl_rewrite_value(r, "ptrtoint %s %.*s to i64", pointer.text, PL_PIECE(name));
    return pl_rewrite_value(r, "ptrtoint %s %%pl.%d to i64", pointer.text, past);
}

static const pl_operand just_one = {{"i64", 3}, {"1", 1}};

static void hook_variable(pl_rewriter *r, pl_piece type, pl_piece name, pl_operand count,
                          uint64_t identity) {
    int32_t start = 0;
    const int32_t end = extent_of(r, type, name, count, &start);
    pl_text_add(&r->out,
                "  call void @pl_hook_variable(i64 %%pl.%d, i64 %%pl.%d, i64 %" PRIu64
                ", i64 %" PRId64 ")\n",
                start, end, identity, row_bytes(type));
}

static bool starts_threads(const pl_rewriter *r) {
    bool starts = false;
    for (int32_t line = r->function; line < r->function_end && !starts; line++) {
        starts = strstr(r->ir.lines.items[line], "@__kmpc_fork_") != NULL;
    }
    return starts;
}

// Any array but one of vectors, which is meant for registers; and any variable that the threads of
// a region may share.
static void after_declaration(pl_rewriter *r, const char *text, const char *list) {
    const pl_piece type = pl_ir_operand(list, 0).type;
    const pl_piece name = pl_ir_name(text + 2);
    const pl_operand count = pl_ir_operand(list, 1);
    const bool varies = count.type.start[0] == 'i';
    const pl_definition *variable = pl_ir_definition(&r->ir, name);
    const bool of_vectors = !varies && memchr(type.start, '<', (size_t)type.length) != NULL;
    if (name.start[1] != '.' && !of_vectors && variable != NULL &&
        (varies || type.start[0] == '[' || (variable->escapes && starts_threads(r)))) {
        hook_variable(r, type, name, varies ? count : just_one,
                      identity_of(r->ir.lines.items[r->function], text));
    }
}

static void after_call(pl_rewriter *r, const char *text) {
    static const struct {
        const char *name;
        int32_t count, size; // Which arguments they are. A count of -1 is one.
    } allocators[] = {{"malloc", -1, 0},        {"calloc", 0, 1},    {"realloc", -1, 1},
                      {"aligned_alloc", -1, 1}, {"memalign", -1, 1}, {"pl_scratch", 1, 2},
                      {"posix_memalign", -1, 2}};
    const char *arguments = NULL;
    const pl_piece callee = pl_ir_callee(text, &arguments);
    for (int32_t i = 0; i < PL_COUNT(allocators); i++) {
        if (!pl_piece_is(callee, allocators[i].name) || text[2] != '%') {
            continue;
        }
        const bool indirect = pl_piece_is(callee, "posix_memalign");
        const pl_piece bytes =
            r->ir.has_typed_pointers ? (pl_piece){"i8*", 3} : (pl_piece){"ptr", 3};
        const int32_t start = pl_rewrite_integer(
            r, indirect ? pl_ir_operand(arguments, 0) : (pl_operand){bytes, pl_ir_name(text + 2)});
        const int32_t count = pl_rewrite_integer(
            r, allocators[i].count >= 0 ? pl_ir_operand(arguments, allocators[i].count) : just_one);
        const int32_t size = pl_rewrite_integer(r, pl_ir_operand(arguments, allocators[i].size));
        pl_text_add(
            &r->out,
            "  call void @pl_hook_block%s(i64 %%pl.%d, i64 %%pl.%d, i64 %%pl.%d, i64 %" PRIu64
            ")\n",
            indirect ? "_at" : "", start, count, size,
            identity_of(r->ir.lines.items[r->function], text));
    }
}

void pl_rewrite_after_allocation(pl_rewriter *r, int32_t line) {
    const char *text = r->ir.lines.items[line];
    const char *list = pl_ir_after(text, "alloca");
    if (list != NULL) {
        after_declaration(r, text, list);
    } else {
        after_call(r, text);
    }
}

// A linker puts single values side by side, where they can share a cache line.
void pl_rewrite_globals(pl_rewriter *r) {
    pl_text_add(&r->out, "define internal void @pl.globals() {\n");
    for (int32_t i = 0; i < r->globals.count; i++) {
        const char *global = r->globals.items[i];
        const pl_piece name = pl_ir_name(global);
        const char *rest = global + name.length + strlen(" = ");
        const pl_piece type = {rest, (int)strlen(rest)};
        if (pl_starts_with(global, "@llvm.") || pl_starts_with(global, "@.")) {
            continue;
        }
        if (pl_ir_type_bytes(type) == 0) {
            hook_variable(r, type, name, just_one, identity_of("", global));
            continue;
        }
        int32_t start = 0;
        extent_of(r, type, name, just_one, &start);
        pl_text_add(&r->out,
                    "  call void @pl_hook_block(i64 %%pl.%d, i64 1, i64 %" PRId64 ", i64 1)\n",
                    start, pl_ir_type_bytes(type));
    }
    pl_text_add(&r->out,
                "  ret void\n}\n"
                "@pl.start = internal global %s @pl.globals, section \".init_array\", align 8\n"
                "declare void @pl_hook_work(i64, i64)\n"
                "declare void @pl_hook_variable(i64, i64, i64, i64)\n"
                "declare void @pl_hook_block(i64, i64, i64, i64)\n"
                "declare void @pl_hook_block_at(i64, i64, i64, i64)\n",
                pl_rewrite_pointer_to(r, (pl_piece){"void ()", 7}).text);
}
