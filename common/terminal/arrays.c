#include "terminal/arrays.h"

#include "model/request.h"
#include "terminal/terminal.h"

#include <parlab/sizes.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_ROWS = 20, MOST_NEIGHBOURS = 16 };

// An array as rows along its last axis, whatever its layout in memory.
typedef struct {
    const pl_array *array;
    int64_t rows, columns;
    int64_t first_row, first_column; // Of the part that is shown.
    double rounding;                 // Floats that are no further apart count as equal.
} table;

static table table_of(const pl_array *array) {
    const pl_shape *shape = &array->shape;
    const int64_t columns = pl_max(shape->rank > 0 ? shape->extent[shape->rank - 1] : 1, 1);
    return (table){.array = array, .rows = array->count / columns, .columns = columns};
}

static int64_t offset_of(const table *t, int64_t row, int64_t column) {
    const pl_shape *shape = &t->array->shape;
    int64_t offset = 0;
    for (int64_t rest = row * t->columns + column, axis = shape->rank - 1; axis >= 0; axis--) {
        offset += rest % shape->extent[axis] * pl_shape_stride(shape, (int32_t)axis);
        rest /= shape->extent[axis];
    }
    return offset;
}

static pl_short_text value_text(const table *t, const void *data, int64_t row, int64_t column) {
    const pl_type type = t->array->type;
    const int64_t offset = offset_of(t, row, column);
    uint32_t bits = 0;
    memcpy(&bits, (const char *)data + (size_t)offset * pl_type_size(type), sizeof bits);
    if (bits == PL_POISON) {
        return (pl_short_text){"unset"};
    }
    if (type == PL_FLOAT32) {
        return pl_short_text_of("%.6g", (double)((const float *)data)[offset]);
    }
    return pl_short_text_of("%" PRId64, type == PL_INT32 ? ((const int32_t *)data)[offset]
                                                         : ((const int64_t *)data)[offset]);
}

static bool differs(const table *t, const void *a, const void *b, int64_t row, int64_t column) {
    const int64_t offset = offset_of(t, row, column);
    if (b == NULL ||
        (t->array->type == PL_FLOAT32 &&
         (double)fabsf(((const float *)a)[offset] - ((const float *)b)[offset]) <= t->rounding)) {
        return false;
    }
    return strcmp(value_text(t, a, row, column).text, value_text(t, b, row, column).text) != 0;
}

// A sum that comes to little carries the rounding of its large terms, so the largest element sets
// it.
static double rounding_of(const pl_array *array, const float *expected) {
    float largest = 0.0F;
    for (int64_t i = 0; expected != NULL && array->type == PL_FLOAT32 && i < array->count; i++) {
        largest = isfinite(expected[i]) ? fmaxf(largest, fabsf(expected[i])) : largest;
    }
    return 1e-5 * (double)largest;
}

// "c[2]", for a row of c; or "level[16]", for a line of a vector.
static pl_short_text label_of(const table *t, int64_t row, int64_t column) {
    pl_short_text label =
        pl_element_text(t->array->name, &t->array->shape, offset_of(t, row, column));
    if (t->array->shape.rank > 1) {
        *strrchr(label.text, '[') = '\0';
    }
    return label;
}

static void print_table(FILE *stream, const table *t, const void *data, const void *other) {
    const int64_t last_row = pl_min(t->rows, t->first_row + MOST_ROWS);
    const int64_t last_column = pl_min(t->columns, t->first_column + 400);
    int32_t width = 0;
    for (int64_t row = t->first_row; row < last_row; row++) {
        for (int64_t column = t->first_column; column < last_column; column++) {
            width = (int32_t)pl_max(width, pl_text_width(value_text(t, data, row, column).text));
        }
    }
    const int32_t lead = pl_text_width(label_of(t, t->rows - 1, t->columns - 1).text);
    const int64_t across = pl_max((pl_terminal_width(stream) - lead - 4) / (width + 2), 1);
    const bool folds = t->array->shape.rank <= 1;
    const int64_t end = pl_min(last_column, t->first_column + across * (folds ? MOST_ROWS : 1));
    for (int64_t row = t->first_row; row < last_row; row++) {
        for (int64_t column = t->first_column; column < end; column++) {
            if ((column - t->first_column) % across == 0) {
                pl_print(stream, PL_DIM, "%s  %-*s", column > t->first_column ? "\n" : "", lead,
                         label_of(t, row, column).text);
            }
            const bool wrong = differs(t, data, other, row, column);
            pl_print(stream, wrong ? PL_RED : PL_PLAIN, " %*s%c", width,
                     value_text(t, data, row, column).text, wrong ? '*' : ' ');
        }
        fputc('\n', stream);
    }
    if (last_row - t->first_row < t->rows || end - t->first_column < t->columns) {
        pl_print(stream, PL_DIM, "  (%s of its %s elements, from %s)\n",
                 pl_count_text((last_row - t->first_row) * (end - t->first_column)).text,
                 pl_count_text(t->array->count).text,
                 pl_element_text(t->array->name, &t->array->shape,
                                 offset_of(t, t->first_row, t->first_column))
                     .text);
    }
}

static void print_array(FILE *stream, const table *t, const char *note, const void *data,
                        const void *other) {
    pl_print(stream, PL_BOLD, "\n%s", t->array->name);
    pl_print(stream, PL_PLAIN, " (%s%s)%s\n", pl_shape_text(&t->array->shape).text,
             t->array->shape.layout == PL_COL_MAJOR ? ", column-major" : "", note);
    if (t->array->count > 0) {
        print_table(stream, t, data, other);
    }
}

static void print_graph(FILE *stream, const pl_array *offsets, const int32_t *targets) {
    const int64_t *starts = offsets->data;
    const int64_t shown = pl_min(offsets->count - 1, 2 * (int64_t)MOST_ROWS);
    pl_print(stream, PL_BOLD, "\nneighbours");
    pl_print(stream, PL_PLAIN, ", from offsets and targets\n");
    for (int64_t vertex = 0; vertex < shown; vertex++) {
        pl_print(stream, PL_DIM, "%5" PRId64 " ->", vertex);
        for (int64_t i = 0; i < pl_min(starts[vertex + 1] - starts[vertex], MOST_NEIGHBOURS); i++) {
            fprintf(stream, " %d", targets[starts[vertex] + i]);
        }
        fputs(starts[vertex + 1] - starts[vertex] > MOST_NEIGHBOURS ? " ...\n" : "\n", stream);
    }
    if (shown < offsets->count - 1) {
        pl_print(stream, PL_DIM, "  (the first %" PRId64 " vertices)\n", shown);
    }
}

void pl_inputs_print(FILE *stream, const pl_problem *problem) {
    pl_text sizes = {0};
    const pl_contract *contract = &problem->type->function;
    for (const pl_parameter *p = contract->parameters; p != NULL && p->name != NULL; p++) {
        if (pl_problem_has_size(problem, p->name)) {
            pl_text_add(&sizes, "%s%s = %" PRId64, sizes.length > 0 ? ", " : "", p->name,
                        pl_problem_size(problem, p->name));
        }
    }
    pl_print_wrapped(stream, PL_PLAIN, "", pl_text_string(&sizes));
    pl_text_free(&sizes);
    const pl_array *offsets = pl_graph_offsets(problem);
    const pl_array *targets = offsets != NULL ? pl_problem_array(problem, "targets") : NULL;
    if (targets != NULL) {
        print_graph(stream, offsets, targets->data);
    }
    for (const pl_array *a = problem->arrays; a < problem->arrays + problem->array_count; a++) {
        const table t = table_of(a);
        if (a->role != PL_OUTPUT && a != offsets && a != targets) {
            print_array(stream, &t, a->role == PL_INOUT ? ", before" : "",
                        a->role == PL_INOUT ? a->initial : a->data, NULL);
        }
    }
}

void pl_output_print(FILE *stream, const pl_array *output, const void *expected, bool marks) {
    table t = table_of(output);
    t.rounding = rounding_of(output, expected);
    const size_t size = pl_type_size(output->type);
    for (int64_t i = 0; marks && expected != NULL && i < output->count; i++) {
        const size_t at = (size_t)offset_of(&t, i / t.columns, i % t.columns) * size;
        if (memcmp((const char *)output->data + at, (const char *)expected + at, size) != 0 &&
            differs(&t, output->data, expected, i / t.columns, i % t.columns)) {
            const int64_t near = output->shape.rank > 1 ? 6 : 64;
            t.first_row = i / t.columns < MOST_ROWS ? 0 : i / t.columns - 2;
            t.first_column = i % t.columns < near ? 0 : i % t.columns - 2;
            break;
        }
    }
    if (expected != NULL) {
        print_array(stream, &t, ", expected", expected, NULL);
    }
    print_array(stream, &t, ", actual", output->data, marks ? expected : NULL);
}
