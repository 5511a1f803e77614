// Picks the reader for a graph file. Most formats announce themselves. The hard case is a file of
// bare numbers, whose first line may be an edge, METIS's header, or the sizes of an edge list: each
// reading is tested against the rest of the file, and if two fit the user has to choose.
#include "data/input/market.h"
#include "readers.h"

#include <parlab/sizes.h>

#include <strings.h>

typedef enum { EDGES, EDGES_HEADER, COUNTED, MARKET, DIMACS, METIS, RODINIA, FORMATS } format_id;

static const struct {
    const char *name;
    const char *aliases;
    pl_status (*read)(pl_graph_reading *reading, pl_error *error);
} formats[FORMATS] = {
    [EDGES] = {"edges", "edgelist edge-list el snap konect csv tsv", pl_read_edges},
    [EDGES_HEADER] = {"edges-header", "", pl_read_edges_after_header},
    [COUNTED] = {"counted", "", pl_read_counted},
    [MARKET] = {"mtx", "matrix-market matrixmarket mm", pl_read_market_graph},
    [DIMACS] = {"dimacs", "gr", pl_read_dimacs},
    [METIS] = {"metis", "", pl_read_metis},
    [RODINIA] = {"rodinia", "", pl_read_rodinia},
};

static pl_status find_format(const char *name, format_id *found, pl_error *error) {
    pl_strings names = {0};
    pl_text known = {0};
    *found = FORMATS;
    for (format_id format = 0; format < FORMATS; format++) {
        const int32_t first = names.count;
        pl_strings_add(&names, "%s", formats[format].name);
        pl_strings_split(&names, formats[format].aliases, " ");
        for (int32_t i = first; i < names.count; i++) {
            *found = strcasecmp(name, names.items[i]) == 0 ? format : *found;
        }
        pl_text_add(&known, "%s%s", format > 0 ? ", " : "", formats[format].name);
    }
    if (*found == FORMATS) {
        const char *nearest = pl_nearest(name, &names);
        pl_error_set(error, PL_BAD_INPUT, "unknown --format '%s' (the formats are %s)", name,
                     pl_text_string(&known));
        if (nearest != NULL) {
            pl_error_set(error, PL_BAD_INPUT, "%s; did you mean '%s'?", error->message, nearest);
        }
    }
    pl_strings_free(&names);
    pl_text_free(&known);
    return *found != FORMATS ? PL_OK : PL_BAD_INPUT;
}

// The widths of the rows after the first line.
typedef struct {
    int64_t rows;
    int64_t width;   // Of the first.
    int64_t changes; // How often a row's width differs from the one before it.
    int64_t wordy;   // Rows that hold anything but numbers.
} row_sample;

static row_sample sample_rows(pl_scanner scanner) {
    row_sample sample = {0};
    int64_t previous = 0;
    for (pl_row row; sample.rows < PL_SAMPLE_ROWS && pl_scan_row(&scanner, &row); sample.rows++) {
        sample.width = sample.rows == 0 ? row.count : sample.width;
        sample.changes += sample.rows > 0 && row.count != previous;
        sample.wordy += row.count == 0 || !pl_field_is_number(row.field[0]) ||
                        !pl_field_is_number(row.field[pl_min(row.count, PL_ROW_FIELDS) - 1]);
        previous = row.count;
    }
    return sample;
}

static bool fits_metis(const pl_document *document, pl_scanner scanner, const pl_row *first) {
    int64_t vertices = 0;
    if (!pl_field_integer(first->field[0], &vertices)) {
        return false;
    }
    for (int64_t rows = 0; pl_scan_line(&scanner);) {
        if (++rows > vertices) {
            return false;
        }
    }
    struct pl_vertex_ids ids = {0};
    pl_graph_reading trial = {.document = document, .dry_run = true, .ids = &ids};
    pl_error unused = {0};
    return pl_read_metis(&trial, &unused) == PL_OK;
}

static bool fits_counted(pl_scanner scanner, const pl_row *first) {
    enum { TOO_MANY_FOR_CHANCE = 8 };
    int64_t vertices = 0;
    int64_t edges = 0;
    if (!pl_counted_header(first, &vertices, &edges)) {
        return false;
    }
    int64_t rows = 0;
    for (pl_row row; pl_scan_row(&scanner, &row); rows++) {
        for (int32_t end = 0; end < 2; end++) {
            int64_t id = 0;
            if (!pl_field_integer(row.field[end], &id) || id < 0 || id > vertices) {
                return false;
            }
        }
    }
    // With the wrong number of rows it is still suspect: sizes, above a list that is cut short.
    return rows > 0 && (rows == edges || (rows >= TOO_MANY_FOR_CHANCE && edges - 1 > vertices));
}

static pl_status tell_numbers_apart(const pl_document *document, pl_scanner scanner,
                                    const pl_row *first, format_id *format, pl_error *error) {
    const row_sample sample = sample_rows(scanner);
    const bool even = sample.changes == 0 && sample.width >= 2;
    const bool named_metis =
        pl_has_extension(document->path, ".graph") || pl_has_extension(document->path, ".metis");
    const bool metis = fits_metis(document, scanner, first) && (sample.rows > 0 || named_metis);
    const bool counted = even && sample.width <= 4 && fits_counted(scanner, first);
    const bool edges = even && sample.width == first->count;
    if (metis + counted + edges > 1 && !(metis && named_metis)) {
        return PL_SCAN_FAIL(
            &scanner, error, "this line can be read in more than one way; choose:%s%s%s",
            edges ? "\n  --format edges    it is an edge" : "",
            counted ? "\n  --format counted  it counts the vertices and edges of an edge list" : "",
            metis ? "\n  --format metis    it is a METIS header, and each later line lists a "
                    "vertex's neighbours"
                  : "");
    }
    if (metis || counted || edges || sample.rows == 0 || 4 * sample.wordy > sample.rows) {
        *format = metis ? METIS : counted ? COUNTED : EDGES;
        return PL_OK;
    }
    // Nothing fits, so the file is faulty. The likeliest format will say where.
    int64_t unused = 0;
    if (named_metis || sample.width > 4 || sample.changes > 2 + sample.rows / 10) {
        *format = METIS;
    } else {
        *format = even && pl_counted_header(first, &unused, &unused) ? COUNTED : EDGES;
    }
    return PL_OK;
}

// The format that the first lines leave no doubt of, or else EDGES.
static format_id announced_format(const pl_document *document) {
    return pl_market_recognise(document)    ? MARKET
           : pl_dimacs_recognise(document)  ? DIMACS
           : pl_rodinia_recognise(document) ? RODINIA
                                            : EDGES;
}

static pl_status recognise(const pl_document *document, format_id *format, pl_error *error) {
    enum { LONGEST_TITLE = 5 };
    *format = announced_format(document);
    if (*format != EDGES || pl_edges_recognise(document)) {
        return PL_OK;
    }
    pl_scanner scanner = pl_scan_start(document);
    pl_choose_separator(&scanner);
    pl_row first;
    for (int32_t title = 0; pl_scan_row(&scanner, &first) && !pl_field_is_number(first.field[0]);) {
        if (++title > LONGEST_TITLE) {
            return PL_OK;
        }
    }
    int64_t values[4];
    if (first.count < 1 || first.count > 4 ||
        !pl_row_counts(&first, (int32_t)first.count, values)) {
        return PL_OK;
    }
    if (first.count == 1) {
        const row_sample sample = sample_rows(scanner);
        *format = sample.width > 1 || sample.changes > 0 ? COUNTED : EDGES;
        return PL_OK;
    }
    if (scanner.separator == '\t') {
        scanner.separator = ' ';
    }
    PL_TRY(tell_numbers_apart(document, scanner, &first, format, error));
    if (*format == METIS && scanner.separator != ' ') {
        *format = EDGES;
    }
    return PL_OK;
}

static bool is_given(const char *format_name) {
    return format_name != NULL && strcasecmp(format_name, "auto") != 0;
}

pl_status pl_preview_graph(const pl_document *head, const void *format_name, pl_error *error) {
    format_id format = announced_format(head);
    if (is_given(format_name)) {
        PL_TRY(find_format(format_name, &format, error));
    }
    if (format == EDGES || format == EDGES_HEADER) {
        return PL_OK;
    }
    struct pl_vertex_ids ids = {0};
    pl_strings notes = {0};
    pl_graph_reading trial = {.document = head, .notes = &notes, .dry_run = true, .ids = &ids};
    pl_error fault = {0};
    formats[format].read(&trial, &fault);
    pl_strings_free(&notes);
    return trial.too_large ? PL_FAIL(error, PL_BAD_INPUT, "%s", fault.message) : PL_OK;
}

pl_status pl_read_graph(const char *format_name, pl_graph_reading *reading, pl_error *error) {
    format_id format = EDGES;
    reading->format_given = is_given(format_name);
    PL_TRY(reading->format_given ? find_format(format_name, &format, error)
                                 : recognise(reading->document, &format, error));
    const pl_status status = formats[format].read(reading, error);
    if (status != PL_OK && !reading->format_given && (format == METIS || format == COUNTED)) {
        pl_error_set(error, status,
                     "%s (read as --format %s; if it is a plain edge list, give --format edges)",
                     error->message, formats[format].name);
    }
    return status;
}
