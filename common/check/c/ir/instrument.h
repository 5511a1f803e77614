// Has compiled C call the race probe's hooks (observe/c/watch/) for each access that could be
// shared, each iteration of a parallel loop and each call to the OpenMP runtime. Or those of the
// profile's probe (observe/c/profile/), which wants operations and arrays in place of iterations.
#ifndef PARLAB_CHECK_C_IR_INSTRUMENT_H
#define PARLAB_CHECK_C_IR_INSTRUMENT_H

#include "check/c/ir/ir.h"

// Rewrites a file of LLVM's assembly in place, and adds its files and constructs to `sites`.
pl_status pl_instrument(const char *path, bool for_profile, pl_c_sites *sites, pl_error *error);

// The rest is what the files of this folder share.

// A `simd` loop whose body is being copied.
typedef struct {
    int32_t end;       // The line of its branch back, or 0 outside any.
    int32_t counter;   // The line that declares its counter; what follows is private.
    int32_t start;     // The line at which the construct starts to run.
    int32_t run;       // The values that number this run of it,
    int32_t iteration; // and this iteration.
    int64_t lanes;     // Its `safelen`, or 0.
} pl_simd_loop;

typedef struct {
    pl_ir ir;
    pl_c_sites *sites;
    pl_text out;
    int32_t values;   // New ones are called %pl.1, %pl.2, ...
    int32_t function; // The lines of the present one.
    int32_t function_end;
    pl_strings thread_locals;
    pl_strings globals;      // The other variables, each as "@name = type".
    bool awaits_shared_loop; // The runtime has been asked for one, which comes next.
    pl_operand counter;      // The number of the latest loop's iteration.
    pl_simd_loop simd;
    bool for_profile;
    int32_t operations;        // That the probe has yet to be told of,
    pl_c_site operations_site; // all on this line.
} pl_rewriter;

// Writes an instruction that yields a value, and gives that value's number.
int32_t pl_rewrite_value(pl_rewriter *r, const char *format, ...) PL_PRINTF(2, 3);

// The same for a pointer or a whole number, as an i64.
int32_t pl_rewrite_integer(pl_rewriter *r, pl_operand operand);

// A pointer to a type, as this module writes it.
pl_short_text pl_rewrite_pointer_to(const pl_rewriter *r, pl_piece type);

void pl_rewrite_add_construct(pl_rewriter *r, pl_c_site site, pl_construct kind);

// Each of these writes what is needed to follow a function's own variables.
void pl_rewrite_before_function(pl_rewriter *r);
void pl_rewrite_before_variable_access(pl_rewriter *r, int32_t line, const pl_ir_access *access);

// Each writes what has to go before a line, if anything.
void pl_rewrite_before_call(pl_rewriter *r, int32_t line);
void pl_rewrite_before_loop(pl_rewriter *r, int32_t line);
void pl_rewrite_before_iteration(pl_rewriter *r, int32_t line);
void pl_rewrite_before_lane_access(pl_rewriter *r, int32_t line, const pl_ir_access *access);

// Writes a line in another form, if it compares a size with the threshold of an `if` clause.
bool pl_rewrite_threshold(pl_rewriter *r, int32_t line);

// For a profile: what goes before a line, after it, and at the end of the module.
void pl_rewrite_count_operation(pl_rewriter *r, int32_t line);
void pl_rewrite_after_allocation(pl_rewriter *r, int32_t line);
void pl_rewrite_globals(pl_rewriter *r);

#endif
