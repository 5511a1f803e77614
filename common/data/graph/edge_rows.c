// The rows of an edge list, as numbers or as names.
#include "data/input/slices.h"
#include "edge_layout.h"
#include "names.h"

#include <string.h>

static const char purpose[] = "the graph's edges";

typedef struct {
    pl_graph_reading *reading;
    const pl_edge_layout *layout;
    const char *first_edge; // Where its line starts.
    pl_names names;
} edge_rows;

// Rows of uneven width are usually not edges at all, or have a name that lacks its quotes.
static pl_status check_row(const pl_edge_layout *layout, const pl_scanner *scanner,
                           const pl_row *row, pl_error *error) {
    if (scanner->broken_quote) {
        return PL_SCAN_FAIL(scanner, error, "a quoted field does not end at a closing quote");
    }
    if (row->field[layout->column[0]].length == 0 || row->field[layout->column[1]].length == 0) {
        return PL_SCAN_FAIL(scanner, error, "an edge needs two vertices, and one is missing%s",
                            scanner->next == scanner->end ? "; is the file cut short?" : "");
    }
    if (layout->named && !layout->uneven &&
        pl_fields_match(row->field[0], layout->header.field[0]) &&
        pl_fields_match(row->field[1], layout->header.field[1])) {
        return PL_SCAN_FAIL(scanner, error,
                            "this line repeats the header; remove it, or give --format edges to "
                            "read it as an edge");
    }
    const bool may_be_blank = scanner->separator != ' ' && row->count <= layout->header.count &&
                              scanner->stop < scanner->end;
    const bool ends_with_blank = row->count < layout->width &&
                                 scanner->stop[-1] == scanner->separator &&
                                 scanner->separator != ' ';
    if (row->count == layout->width || may_be_blank || ends_with_blank || layout->uneven) {
        return PL_OK;
    }
    return PL_SCAN_FAIL(scanner, error,
                        "this line has %lld fields, but most have %lld; %s, or give "
                        "--format edges to use the first two of each line",
                        (long long)row->count, (long long)layout->width,
                        layout->named ? "quote any name that holds the separator"
                                      : "mend it if it is damaged or cut short");
}

static bool ends_in_three_decimals(pl_field id) {
    return id.length > 4 && id.text[id.length - 4] == '.';
}

// "1.000" is 1 where all ids are written so, and may be a thousand elsewhere.
static bool may_be_thousands(pl_field id, const pl_row *row, const pl_edge_layout *layout) {
    return ends_in_three_decimals(id) && (layout->scanner.separator == ';' ||
                                          !ends_in_three_decimals(row->field[layout->column[0]]) ||
                                          !ends_in_three_decimals(row->field[layout->column[1]]));
}

// Gives PL_FAILED on meeting an id that only a name can hold.
static pl_status read_numbers(const void *context, pl_scanner *scanner, pl_growing *ids,
                              pl_error *error) {
    const edge_rows *rows = context;
    for (pl_row row; pl_scan_edge_row(scanner, &row);) {
        PL_TRY(check_row(rows->layout, scanner, &row, error));
        PL_TRY(pl_grow(ids, 2, sizeof(int64_t), purpose, error));
        for (int32_t end = 0; end < 2; end++) {
            const pl_field id = row.field[rows->layout->column[end]];
            if (pl_field_integer(id, (int64_t *)ids->items + ids->count++) &&
                !may_be_thousands(id, &row, rows->layout)) {
                continue;
            }
            if (pl_field_is_digits(id) || rows->reading->format_given) {
                return PL_FAILED;
            }
            return PL_SCAN_FAIL(
                scanner, error,
                "'%s' is not a plain whole number like the other ids; mend the line, "
                "put # before it, or give --format edges to read all ids as names",
                pl_field_text(id).text);
        }
    }
    return PL_OK;
}

static pl_status keep_numbers(void *context, const pl_growing *ids, pl_error *error) {
    const edge_rows *rows = context;
    return pl_reading_add_ids(rows->reading, ids->items, ids->count, error);
}

pl_status pl_read_numbered_edges(pl_graph_reading *reading, pl_edge_layout *layout,
                                 pl_scanner *scanner, pl_error *error) {
    edge_rows rows = {.reading = reading, .layout = layout};
    const pl_status status =
        pl_scan_in_slices(scanner, &(pl_slice_reader){read_numbers, keep_numbers, &rows}, error);
    if (status == PL_FAILED) {
        layout->named = true;
        return PL_OK;
    }
    return status == PL_OK ? pl_reading_number(reading, scanner, error) : status;
}

// "#python,#rust" among names is more likely an edge than a comment, and must not vanish.
static pl_status refuse_hidden_edge(pl_scanner scanner, const pl_edge_layout *layout,
                                    pl_error *error) {
    pl_row row;
    pl_scan_fields(&scanner, &row);
    const pl_field first = row.field[0];
    const size_t marks = strspn(first.text, "#%/");
    if (row.count != layout->width || marks >= first.length || first.text[marks] == ' ') {
        return PL_OK;
    }
    return PL_SCAN_FAIL(&scanner, error,
                        "this may be a comment or an edge; put a space after its first mark if it "
                        "is a comment, or the name in double quotes if it is an edge");
}

static pl_status read_names(const void *context, pl_scanner *scanner, pl_growing *mentions,
                            pl_error *error) {
    const edge_rows *rows = context;
    const pl_edge_layout *layout = rows->layout;
    while (pl_scan_any_line(scanner)) {
        const bool comment = pl_scan_is_comment(scanner);
        if (comment && (scanner->start > rows->first_edge || layout->header.count > 0)) {
            PL_TRY(refuse_hidden_edge(*scanner, layout, error));
        }
        if (comment || pl_scan_is_blank(scanner)) {
            continue;
        }
        pl_row row;
        const int64_t line = scanner->line;
        pl_scan_edge_fields(scanner, &row);
        PL_TRY(check_row(layout, scanner, &row, error));
        PL_TRY(pl_grow(mentions, 2, sizeof(pl_mention), purpose, error));
        for (int32_t end = 0; end < 2; end++) {
            const pl_field name = row.field[layout->column[end]];
            if (scanner->line > line && memchr(name.text, '\n', name.length) != NULL) {
                return PL_SCAN_FAIL(scanner, error,
                                    "a name runs over the end of a line; is a quote missing?");
            }
            ((pl_mention *)mentions->items)[mentions->count++].field = name;
        }
    }
    pl_names_look_up(&rows->names, mentions->items, mentions->count);
    return PL_OK;
}

static pl_status keep_names(void *context, const pl_growing *mentions, pl_error *error) {
    edge_rows *rows = context;
    pl_mention *ends = mentions->items;
    PL_TRY(pl_names_add(&rows->names, ends, mentions->count, error));
    for (int64_t i = 0; i < mentions->count; i += 2) {
        PL_TRY(pl_reading_add(rows->reading, ends[i].vertex, ends[i + 1].vertex, error));
    }
    return PL_OK;
}

pl_status pl_read_named_edges(pl_graph_reading *reading, const pl_edge_layout *layout,
                              pl_scanner *scanner, pl_error *error) {
    pl_scanner ahead = *scanner;
    pl_scan_line(&ahead);
    edge_rows rows = {.reading = reading, .layout = layout, .first_edge = ahead.start};
    const pl_status status =
        pl_scan_in_slices(scanner, &(pl_slice_reader){read_names, keep_names, &rows}, error);
    reading->list.vertex_count = rows.names.table.count;
    struct pl_vertex_ids *ids = reading->ids;
    pl_names_finish(&rows.names, ids);
    const int32_t *twins = rows.names.twins;
    if (status == PL_OK && twins[0] != twins[1]) {
        pl_strings_add(reading->notes,
                       "%s: '%s' and '%s' differ only in letter case, and are two vertices",
                       scanner->path, ids->names + ids->name_starts[twins[0]],
                       ids->names + ids->name_starts[twins[1]]);
    }
    return status;
}
