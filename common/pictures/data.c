#include "pictures/data.h"

#include "check/source.h"
#include "model/request.h"
#include "profile/advice.h"
#include "profile/summary.h"
#include "profile/trace.h"
#include "json/file.h"

#include <string.h>

enum { MOST_VERTICES = 300, MOST_EDGES = 3000 };

static void add_numbers(json_t *list, const int64_t *numbers, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        json_array_append_new(list, json_integer(numbers[i]));
    }
}

static json_t *numbers_json(const int64_t *numbers, int64_t count) {
    json_t *list = json_array();
    add_numbers(list, numbers, count);
    return list;
}

static json_t *line_json(const pl_code_profile *counted, const char *file, int32_t number,
                         const char *line) {
    json_t *cells = json_array();
    PL_EACH_ROW (const pl_profiled_line, row, counted->lines) {
        for (int32_t column = 0; row->line == number && column < PL_PROFILE_COLUMNS; column++) {
            if (pl_column_heading(counted, column) != NULL &&
                strcmp(pl_file_at(counted, row->file)->name, file) == 0) {
                json_array_append_new(
                    cells, json_string(pl_column_text(counted, &row->counts, column).text));
            }
        }
    }
    pl_text text = {0};
    pl_text_add(&text, "%.*s", (int)strcspn(line, "\r\n"), line);
    json_t *json =
        json_pack("{s:o, s:o}", "text", pl_json_text(pl_text_string(&text)), "counts", cells);
    pl_text_free(&text);
    return json;
}

static json_t *files_json(const pl_code_profile *counted, const pl_code_profile *drawn) {
    json_t *files = json_array();
    PL_EACH_ROW (const pl_profiled_file, file, drawn->files) {
        json_t *lines = json_array();
        for (const char *line = pl_text_string(&file->text); line != NULL;
             line = pl_next_line(line)) {
            json_array_append_new(
                lines, line_json(counted, file->name, (int32_t)json_array_size(lines) + 1, line));
        }
        json_array_append_new(
            files, json_pack("{s:o, s:o}", "name", pl_json_text(file->name), "lines", lines));
    }
    return files;
}

// An array of the code's own is taken to be of the narrowest elements that it is accessed by.
static json_t *array_json(const pl_code_profile *drawn, int32_t index) {
    const pl_profiled_array *array = pl_array_at(drawn, index);
    const pl_array *own =
        array->told.is_problems ? pl_problem_array(&drawn->problem, array->told.name) : NULL;
    int64_t each = INT64_MAX;
    PL_EACH_ROW (const pl_spot, spot, drawn->spots) {
        each = spot->array == index ? pl_min(each, spot->widest) : each;
    }
    each = own != NULL ? (int64_t)pl_type_size(own->type) : (each <= 8 ? pl_max(each, 1) : 4);
    pl_shape shape = own != NULL ? own->shape : pl_vector_shape(pl_ceil_div(array->bytes, each));
    if (own == NULL && array->told.row_bytes >= each) {
        shape = pl_matrix_shape(pl_ceil_div(array->bytes, array->told.row_bytes),
                                array->told.row_bytes / each);
    }
    return json_pack("{s:o, s:b, s:b, s:b, s:I, s:o}", "name", pl_json_text(array->told.name),
                     "local", array->told.is_local, "output", own != NULL && own->role != PL_INPUT,
                     "columnMajor", shape.layout == PL_COL_MAJOR, "elementBytes", (json_int_t)each,
                     "shape", numbers_json(shape.extent, shape.rank));
}

// The long lists are flat, with a fixed count of numbers for each entry.
static void add_trace(const pl_code_profile *drawn, json_t *data) {
    const pl_trace *trace = drawn->trace;
    json_t *touches = json_array();
    for (const pl_touch *t = trace->touches; t < trace->touches + trace->touch_count; t++) {
        const int64_t numbers[] = {t->time, t->who, t->spot, t->offset, t->bytes, t->kind, t->cost};
        add_numbers(touches, numbers,
                    !trace->is_cut || t->time < trace->end ? PL_COUNT(numbers) : 0);
    }
    json_t *spans = json_array();
    for (const pl_span *s = trace->spans; s < trace->spans + trace->span_count; s++) {
        add_numbers(spans, (const int64_t[]){s->who, s->start, s->end, s->activity}, 4);
    }
    json_t *launches = json_array();
    for (const pl_launch_mark *l = trace->launches; l < trace->launches + trace->launch_count;
         l++) {
        const pl_profiled_kernel *kernel =
            (const pl_profiled_kernel *)drawn->kernels.items + l->kernel;
        const int32_t rank = (int32_t)pl_min(kernel->range.dimensions, 3);
        json_array_append_new(
            launches, json_pack("{s:I, s:o, s:o, s:o}", "time", (json_int_t)l->time, "kernel",
                                pl_json_text(kernel->name), "global", numbers_json(l->global, rank),
                                "local", numbers_json(kernel->range.local, rank)));
    }
    json_t *spots = json_array();
    PL_EACH_ROW (const pl_spot, spot, drawn->spots) {
        json_array_append_new(spots, json_pack("{s:i, s:i, s:i}", "file", spot->file, "line",
                                               spot->line, "array", spot->array));
    }
    json_t *arrays = json_array();
    for (int32_t i = 0; i < drawn->arrays.count; i++) {
        json_array_append_new(arrays, array_json(drawn, i));
    }
    json_object_update_new(
        data, json_pack("{s:o, s:o, s:o, s:o, s:o, s:I, s:b}", "touches", touches, "spans", spans,
                        "launches", launches, "spots", spots, "arrays", arrays, "touchesMade",
                        (json_int_t)trace->touches_made, "isCut", trace->is_cut));
}

// Null if the problem has none; and with no lists if it is too large to draw.
static json_t *graph_json(const pl_problem *problem) {
    const pl_array *offsets = pl_graph_offsets(problem);
    if (offsets == NULL) {
        return json_null();
    }
    const pl_array *targets = pl_problem_array(problem, "targets");
    const int64_t *starts = offsets->data;
    const bool fits = offsets->count <= MOST_VERTICES + 1 && targets->count <= MOST_EDGES;
    json_t *lists = json_array();
    for (int64_t vertex = 0; fits && vertex + 1 < offsets->count; vertex++) {
        json_t *list = json_array();
        for (int64_t edge = starts[vertex]; edge < starts[vertex + 1]; edge++) {
            json_array_append_new(list, json_integer(((const int32_t *)targets->data)[edge]));
        }
        json_array_append_new(lists, list);
    }
    return json_pack("{s:I, s:o}", "source", (json_int_t)pl_problem_size(problem, "source"),
                     "neighbours", lists);
}

static json_t *race_json(const pl_finding *finding) {
    if (finding == NULL) {
        return json_null();
    }
    json_t *sides = json_array();
    for (int32_t i = 0; i < PL_COUNT(finding->race.sides); i++) {
        const pl_race_side *side = &finding->race.sides[i];
        json_array_append_new(sides, json_pack("{s:o, s:b, s:i}", "who", pl_json_text(side->who),
                                               "writes", side->writes, "line", side->line));
    }
    return json_pack("{s:o, s:o, s:b, s:o, s:o, s:o, s:o}", "file", pl_json_text(finding->file),
                     "object", pl_json_text(finding->race.object), "isUpdate",
                     finding->race.is_update, "sides", sides, "message",
                     pl_json_text(finding->message), "advice", pl_json_text(finding->advice),
                     "case", pl_json_text(finding->options));
}

static void add_verdict(const pl_code_profile *counted, json_t *data) {
    json_t *advice = json_array();
    for (const pl_advice *a = counted->advice; a < counted->advice + counted->advice_count; a++) {
        json_array_append_new(advice,
                              json_pack("{s:s, s:o, s:i, s:o, s:s, s:s}", "kind", a->kind, "file",
                                        pl_json_text(pl_file_at(counted, a->file)->name), "line",
                                        a->line, "message", pl_json_text(a->message), "cure",
                                        a->cure, "reading", pl_advice_reading(a->kind)));
    }
    pl_strings pairs = {0};
    pl_profile_summarise(counted, &pairs);
    json_t *summary = json_array();
    for (int32_t i = 0; i < pairs.count; i++) {
        json_array_append_new(summary, pl_json_text(pairs.items[i]));
    }
    pl_strings_free(&pairs);
    json_t *headings = json_array();
    for (int32_t column = 0; column < PL_PROFILE_COLUMNS; column++) {
        json_array_append_new(headings, json_string(pl_column_heading(counted, column)));
    }
    json_object_update_new(data,
                           json_pack("{s:o, s:o, s:o, s:o}", "advice", advice, "summary", summary,
                                     "headings", headings, "wrong", pl_json_text(counted->wrong)));
}

json_t *pl_json_picture(const pl_code_profile *counted, const pl_code_profile *drawn,
                        const pl_finding *race) {
    json_t *data = json_pack(
        "{s:o, s:o, s:o, s:b, s:i, s:i, s:i, s:o, s:o, s:o}", "subject",
        pl_json_text(counted->subject), "countedCase", pl_json_text(counted->case_options),
        "drawnCase", pl_json_text(drawn->case_options), "isKernel", drawn->is_kernel, "warp",
        drawn->options.warp, "threads", drawn->threads, "countedThreads", counted->threads, "files",
        files_json(counted, drawn), "graph", graph_json(&drawn->problem), "race", race_json(race));
    add_trace(drawn, data);
    add_verdict(counted, data);
    return data;
}
