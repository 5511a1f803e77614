// What each part of the pass writes its instructions with.
#include "check/c/ir/instrument.h"

int32_t pl_rewrite_value(pl_rewriter *r, const char *format, ...) {
    pl_text_add(&r->out, "  %%pl.%d = ", ++r->values);
    va_list arguments;
    va_start(arguments, format);
    pl_text_add_list(&r->out, format, arguments);
    va_end(arguments);
    pl_text_add(&r->out, "\n");
    return r->values;
}

int32_t pl_rewrite_integer(pl_rewriter *r, pl_operand operand) {
    const pl_piece type = operand.type;
    const bool pointer = pl_piece_is(type, "ptr") || type.start[type.length - 1] == '*';
    const char *cast = pointer ? "ptrtoint" : (pl_piece_is(type, "i64") ? "bitcast" : "zext");
    return pl_rewrite_value(r, "%s %.*s %.*s to i64", cast, PL_PIECE(type),
                            PL_PIECE(operand.value));
}

pl_short_text pl_rewrite_pointer_to(const pl_rewriter *r, pl_piece type) {
    pl_short_text pointer = {"ptr"};
    if (r->ir.has_typed_pointers) {
        pl_format(pointer.text, sizeof pointer.text, "%.*s*", PL_PIECE(type));
    }
    return pointer;
}

void pl_rewrite_add_construct(pl_rewriter *r, pl_c_site site, pl_construct kind) {
    if (site != 0 && !pl_c_sites_add_construct(r->sites, site, kind)) {
        r->out.truncated = true;
    }
}
