// A header is plain to see above numbers. Above names it looks like one more edge, so the evidence
// is weighed, and without any the user is asked.
#include "edge_layout.h"

#include <parlab/sizes.h>

#include <string.h>

enum { LONGEST_HEADING = 10 };

void pl_scan_edge_fields(pl_scanner *scanner, pl_row *row) {
    pl_scan_fields(scanner, row);
    if (row->count > 2 && row->field[2].text[0] == '{') {
        row->count = 2;
    }
}

bool pl_scan_edge_row(pl_scanner *scanner, pl_row *row) {
    const bool found = pl_scan_line(scanner);
    pl_scan_edge_fields(scanner, row);
    return found;
}

static bool is_id(pl_field field) {
    int64_t unused = 0;
    return pl_field_is_digits(field) || pl_field_integer(field, &unused);
}

static int32_t ids_in(const pl_row *row, const pl_edge_layout *layout) {
    return is_id(row->field[layout->column[0]]) + is_id(row->field[layout->column[1]]);
}

// Among numbers, tabs and spaces are used alike, and several may line up a column.
static void choose_separator(pl_scanner *scanner) {
    pl_choose_separator(scanner);
    pl_scanner ahead = *scanner;
    ahead.separator = ' ';
    bool numbers = false; // Rows of words above the first row of numbers are a heading.
    pl_row row;
    for (int32_t rows = 0; rows < PL_SAMPLE_ROWS && pl_scan_edge_row(&ahead, &row); rows++) {
        bool numeric = true;
        for (int32_t i = 0; i < pl_min(row.count, PL_ROW_FIELDS); i++) {
            numeric &= pl_field_is_number(row.field[i]);
        }
        if (numbers && !numeric) {
            return;
        }
        numbers = numeric;
    }
    if (scanner->separator == '\t' && numbers) {
        scanner->separator = ' ';
    }
}

// The width of most rows, by Boyer and Moore's majority vote; and the empty columns on their left.
static void measure_rows(pl_edge_layout *layout) {
    pl_scanner ahead = layout->scanner;
    int32_t lead = 0;
    int32_t margin = PL_ROW_FIELDS - 3;
    pl_row row;
    for (int32_t rows = 0; rows < PL_SAMPLE_ROWS && pl_scan_edge_row(&ahead, &row); rows++) {
        if (row.count < 2) {
            continue;
        }
        lead += row.count == layout->width ? 1 : -1;
        if (lead <= 0) {
            layout->width = row.count;
            lead = 1;
        }
        for (int32_t i = margin - 1; i >= 0; i--) {
            margin = row.field[i].length > 0 ? i : margin;
        }
    }
    layout->column[0] = margin;
    layout->column[1] = margin + 1;
}

// Whether a later edge touches either end of this row, which is then an edge too.
static bool recurs(pl_scanner ahead, const pl_row *row, const pl_edge_layout *layout,
                   int64_t within) {
    for (pl_row later; within-- > 0 && pl_scan_row(&ahead, &later);) {
        for (int32_t pair = 0; pair < 4; pair++) {
            if (pl_fields_match(row->field[layout->column[pair / 2]],
                                later.field[layout->column[pair % 2]])) {
                return true;
            }
        }
    }
    return false;
}

// Searching for the bytes is far faster than reading rows, and rules out most headers.
static bool recurs_anywhere(pl_scanner ahead, const pl_row *row, const pl_edge_layout *layout) {
    for (int32_t end = 0; end < 2; end++) {
        const pl_field name = row->field[layout->column[end]];
        if (memmem(ahead.next, (size_t)(ahead.end - ahead.next), name.text, name.length) != NULL) {
            return recurs(ahead, row, layout, INT64_MAX);
        }
    }
    return false;
}

// Whether most ids ahead are numbers, so that a name among them is more likely a fault.
static bool numbers_ahead(pl_scanner ahead, const pl_edge_layout *layout) {
    int32_t rows = 0;
    int32_t numbers = 0;
    int32_t heading = 0;
    for (pl_row row; rows < PL_SAMPLE_ROWS && pl_scan_row(&ahead, &row);) {
        const int32_t ids = ids_in(&row, layout);
        if (rows > 0 || ids == 2 || ++heading > LONGEST_HEADING) {
            rows++;
            numbers += ids;
        }
    }
    return 5 * numbers > 3 * 2 * rows;
}

// A row of the wrong width is a title, unless it is mostly numbers.
static bool is_mostly_numbers(const pl_row *row, int64_t width) {
    int32_t numbers = 0;
    for (int32_t i = 0; i < PL_ROW_FIELDS; i++) {
        numbers += pl_field_is_number(row->field[i]);
    }
    return numbers >= pl_min(row->count, width) && 2 * (int64_t)numbers > row->count;
}

static bool titled_header_ahead(pl_scanner ahead, const pl_edge_layout *layout) {
    pl_row row;
    int32_t column[2];
    for (int32_t rows = 0; rows < 3 && pl_scan_row(&ahead, &row); rows++) {
        if (pl_find_titled_columns(&row, column) && row.count == layout->width) {
            return true;
        }
    }
    return false;
}

typedef enum { AN_EDGE, A_TITLE, A_HEADER, IN_DOUBT } row_kind;

// Judges a row of names by the row below it.
static row_kind judge_names(pl_scanner after, const pl_row *row, const pl_edge_layout *layout) {
    const pl_field *ends = &row->field[layout->column[0]];
    pl_row below;
    if (!pl_scan_edge_row(&after, &below)) {
        return pl_titles_are_usual(ends[0], ends[1], below.field[0]) ? IN_DOUBT : AN_EDGE;
    }
    bool has_number = false;
    for (int32_t i = 0; i < PL_ROW_FIELDS; i++) {
        const bool number = pl_field_is_number(row->field[i]);
        if (!number && row->field[i].length > 0 && pl_field_is_number(below.field[i])) {
            return A_HEADER;
        }
        has_number |= number;
    }
    const pl_field *ends_below = &below.field[layout->column[0]];
    // A writer that quotes names without need would have quoted these too, if they were names.
    const bool unquoted = !ends[0].quoted && !ends[1].quoted && ends_below[0].quoted &&
                          ends_below[1].quoted &&
                          memchr(ends_below->text, after.separator, ends_below->length) == NULL;
    if (has_number) {
        return AN_EDGE;
    }
    return unquoted || pl_titles_are_usual(ends[0], ends[1], ends_below[0]) ? A_HEADER : IN_DOUBT;
}

static row_kind judge_row(pl_scanner after, const pl_row *row, const pl_edge_layout *layout) {
    const int32_t ids = ids_in(row, layout);
    int32_t column[2];
    if (ids == 2) {
        return AN_EDGE;
    }
    const bool full_width = row->count == layout->width;
    if (pl_find_titled_columns(row, column) &&
        (full_width || !titled_header_ahead(after, layout))) {
        return A_HEADER;
    }
    if (!full_width) {
        const bool faulty_edge = layout->named ? recurs(after, row, layout, PL_SAMPLE_ROWS)
                                               : is_mostly_numbers(row, layout->width);
        return faulty_edge ? AN_EDGE : A_TITLE;
    }
    if (titled_header_ahead(after, layout)) {
        return A_TITLE;
    }
    if (!layout->named) {
        const bool numeric = pl_field_is_number(row->field[layout->column[0]]) ||
                             pl_field_is_number(row->field[layout->column[1]]);
        return numeric || recurs(after, row, layout, PL_SAMPLE_ROWS) ? AN_EDGE : A_TITLE;
    }
    return recurs_anywhere(after, row, layout) ? AN_EDGE : judge_names(after, row, layout);
}

static pl_status skip_heading(bool format_given, bool has_header, pl_edge_layout *layout,
                              pl_error *error) {
    pl_scanner after = layout->scanner;
    pl_row row;
    for (int32_t rows = 0; rows < LONGEST_HEADING && pl_scan_edge_row(&after, &row); rows++) {
        row_kind kind = judge_row(after, &row, layout);
        if (has_header && (kind == AN_EDGE || kind == IN_DOUBT) &&
            layout->header.count != layout->width) {
            kind = A_HEADER;
        }
        if (kind == IN_DOUBT && !format_given) {
            return PL_SCAN_FAIL(&after, error,
                                "'%s' and '%s' appear nowhere else, so this may be a header or an "
                                "edge; choose --format edges-header or --format edges",
                                pl_field_text(row.field[layout->column[0]]).text,
                                pl_field_text(row.field[layout->column[1]]).text);
        }
        if (kind == AN_EDGE || kind == IN_DOUBT) {
            break;
        }
        layout->scanner = after;
        layout->header = row;
        layout->header_line = after.line;
        if (kind == A_HEADER && layout->named) {
            break;
        }
    }
    return PL_OK;
}

// Sets the columns from the header. Returns whether the header names them.
static bool choose_columns(pl_edge_layout *layout, const pl_row *first) {
    const pl_row *header = &layout->header;
    // R and pandas put a column of row numbers first, and give it no title.
    const int32_t untitled =
        header->count == first->count - 1 && header->count >= 2 &&
        (first->field[0].quoted != first->field[1].quoted || layout->scanner.start[0] == '\t');
    int32_t column[2];
    if (pl_find_titled_columns(header, column) && column[0] + untitled < PL_ROW_FIELDS &&
        column[1] + untitled < PL_ROW_FIELDS &&
        (layout->scanner.separator != ' ' || header->count <= first->count)) {
        layout->column[0] = column[0] + untitled;
        layout->column[1] = column[1] + untitled;
        return true;
    }
    const pl_field middle = first->field[layout->column[1]];
    if (untitled || (header->count > 2 && header->field[layout->column[0]].length == 0)) {
        layout->column[0]++;
        layout->column[1]++;
    } else if (pl_field_is(middle, "->") || pl_field_is(middle, "--") || pl_field_is(middle, "-")) {
        layout->column[1]++;
    }
    return false;
}

pl_status pl_edge_layout_find(const pl_graph_reading *reading, bool has_header,
                              pl_edge_layout *layout, pl_error *error) {
    *layout = (pl_edge_layout){.scanner = pl_scan_start(reading->document)};
    for (int32_t i = 0; i < PL_ROW_FIELDS; i++) {
        layout->header.field[i].text = "";
    }
    choose_separator(&layout->scanner);
    measure_rows(layout);
    pl_scanner ahead = layout->scanner;
    pl_row first;
    if (layout->width == 0) {
        pl_scan_line(&ahead);
        return PL_SCAN_FAIL(&ahead, error, "found no edges; expected two vertices on each line");
    }
    layout->named = !numbers_ahead(layout->scanner, layout);
    PL_TRY(skip_heading(reading->format_given, has_header, layout, error));
    ahead = layout->scanner;
    if (!pl_scan_edge_row(&ahead, &first)) {
        return PL_SCAN_FAIL(&ahead, error, "the file has a heading but no edges");
    }
    const bool titled = choose_columns(layout, &first);
    layout->named = !numbers_ahead(layout->scanner, layout);
    const char *doubt =
        titled || reading->format_given ? NULL : pl_edge_layout_doubt(layout, &first);
    if (doubt != NULL) {
        return PL_SCAN_FAIL(&ahead, error,
                            "%s; title two columns 'source' and 'target' in a header, or give "
                            "--format edges to use the first two",
                            doubt);
    }
    return PL_OK;
}
