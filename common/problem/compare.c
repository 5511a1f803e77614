#include "problem/compare.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A value further off than this has lost more than rounding can take.
static const double most_drift = 0.02;

// How far sums may have taken an int from the poison.
enum { POISON_REACH = 1 << 20 };

double pl_element_value(const pl_array *array, const void *elements, int64_t index) {
    return array->type == PL_FLOAT32 ? (double)((const float *)elements)[index]
           : array->type == PL_INT32 ? (double)((const int32_t *)elements)[index]
                                     : (double)((const int64_t *)elements)[index];
}

static uint64_t bits_of(const pl_array *array, const void *elements, int64_t index) {
    return array->type == PL_INT64 ? ((const uint64_t *)elements)[index]
                                   : ((const uint32_t *)elements)[index];
}

static bool is_poison(const pl_array *array, const void *elements, int64_t index) {
    const uint64_t upper = array->type == PL_INT64 ? (uint64_t)PL_POISON << 32U : 0;
    return bits_of(array, elements, index) == (upper | PL_POISON);
}

bool pl_element_is_unset(const pl_array *array, const void *elements, int64_t index) {
    const uint64_t bits = bits_of(array, elements, index);
    if (array->role != PL_OUTPUT) {
        return false;
    }
    return array->type == PL_FLOAT32 ? bits == PL_POISON || bits == PL_POISON_QUIETED
           : array->type == PL_INT32 ? llabs((int64_t)bits - (int64_t)PL_POISON) < POISON_REACH
                                     : bits >> 32U == PL_POISON;
}

pl_short_text pl_value_text(const pl_array *array, const void *elements, int64_t index) {
    pl_short_text value = {"unset"};
    if (pl_element_is_unset(array, elements, index)) {
        return value;
    }
    if (array->type == PL_INT64) {
        pl_format(value.text, sizeof value.text, "%" PRId64, ((const int64_t *)elements)[index]);
    } else {
        pl_format(value.text, sizeof value.text, "%.*g", array->type == PL_INT32 ? 10 : 9,
                  pl_element_value(array, elements, index));
    }
    return value;
}

static double allowance(const pl_comparison *c, int64_t index) {
    const double expected = pl_element_value(c->array, c->expected, index);
    return c->array->type == PL_FLOAT32 && isfinite(expected)
               ? c->description->absolute + c->description->relative * fabs(expected)
               : 0.0;
}

static bool is_right(const pl_comparison *c, int64_t index) {
    const pl_array *array = c->array;
    if (bits_of(array, array->data, index) == bits_of(array, c->expected, index)) {
        return true;
    }
    const double found = pl_element_value(array, array->data, index);
    const double expected = pl_element_value(array, c->expected, index);
    return array->type == PL_FLOAT32 && !pl_element_is_unset(array, array->data, index) &&
           !pl_element_is_unset(array, c->expected, index) &&
           (fabs(found - expected) <= allowance(c, index) || (isnan(found) && isnan(expected)));
}

static bool is_as_it_arrived(const pl_array *array, int64_t index) {
    return array->role == PL_INOUT
               ? bits_of(array, array->data, index) == bits_of(array, array->initial, index)
               : is_poison(array, array->data, index);
}

pl_cell pl_compared_cell(const void *comparison, int64_t index) {
    const pl_comparison *c = comparison;
    const double found = pl_element_value(c->array, c->array->data, index);
    if (is_right(c, index)) {
        return PL_CELL_RIGHT;
    }
    if (is_as_it_arrived(c->array, index)) {
        return PL_CELL_UNWRITTEN;
    }
    return isnan(found) ? PL_CELL_NAN : (found == 0.0 ? PL_CELL_ZERO : PL_CELL_WRONG);
}

static void count_faults(pl_comparison *c) {
    const pl_array *array = c->array;
    for (int64_t i = 0; i < array->count; i++) {
        const double found = pl_element_value(array, array->data, i);
        c->zero += found == 0.0;
        if (is_right(c, i)) {
            continue;
        }
        const double expected = pl_element_value(array, c->expected, i);
        const bool untouched = is_as_it_arrived(array, i);
        c->first = c->wrong++ == 0 ? i : c->first;
        *(array->role == PL_INOUT ? &c->unchanged : &c->unwritten) += untouched;
        c->uncleared += !untouched && pl_element_is_unset(array, array->data, i);
        c->low += found < expected;
        c->high += found > expected;
        c->near += allowance(c, i) > 0.0 && fabs(found - expected) < most_drift * fabs(expected);
        c->negated += found == -expected;
    }
}

pl_comparison pl_compare(const pl_problem *problem, const pl_expected_outputs *expected) {
    pl_comparison c = {0};
    for (int32_t i = 0; i < problem->array_count && c.wrong == 0; i++) {
        if (expected->elements[i] != NULL && !expected->is_empty[i]) {
            c = (pl_comparison){.description = problem->type->description,
                                .array = &problem->arrays[i],
                                .expected = expected->elements[i]};
            count_faults(&c);
        }
    }
    return c;
}

void pl_described_judge(const pl_problem *problem, pl_verdict *verdict) {
    const pl_description *d = problem->type->description;
    const pl_comparison c = pl_compare(problem, problem->reference);
    pl_format(verdict->method, sizeof verdict->method, "every element against a serial program, %s",
              d->relative + d->absolute > 0.0 ? "within the tolerance" : "exactly");
    verdict->pass = c.wrong == 0;
    if (verdict->pass) {
        return;
    }
    const pl_array *array = c.array;
    pl_text message = {0};
    pl_text_add(&message, "%s ", pl_element_text(array->name, &array->shape, c.first).text);
    const bool untouched = is_as_it_arrived(array, c.first);
    if (pl_element_is_unset(array, array->data, c.first)) {
        pl_text_add(&message, untouched ? "was never written"
                                        : "was added to without being cleared, or was computed "
                                          "from an element that nothing had written yet");
    } else {
        pl_text_add(&message, "is %s%s, but should be %s", untouched ? "unchanged at " : "",
                    pl_value_text(array, array->data, c.first).text,
                    pl_value_text(array, c.expected, c.first).text);
        if (allowance(&c, c.first) > 0.0) {
            pl_text_add(&message, ", give or take %.2g for rounding", allowance(&c, c.first));
        }
    }
    pl_format(verdict->message, sizeof verdict->message, "%s", pl_text_string(&message));
    pl_text_free(&message);
}

const void *pl_expected(const pl_problem *problem, const char *name) {
    const pl_array *array = pl_problem_array(problem, name);
    const pl_expected_outputs *expected = problem->reference;
    return array != NULL ? expected->elements[array - problem->arrays] : NULL;
}
