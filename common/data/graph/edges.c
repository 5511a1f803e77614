// Edge lists, as SNAP and KONECT publish them and as spreadsheets save them: an edge a line, with
// any further columns ignored. The vertices are the ids that occur.
#include "edge_layout.h"

#include <parlab/sizes.h>

#include <string.h>

// What the opening comments say: "# Nodes: 7115 Edges: 103689" in SNAP's files, and in KONECT's
// "% asym weighted" above "% EDGES VERTICES VERTICES".
typedef struct {
    bool konect;
    bool bipartite;
    int64_t edges; // 0 when not stated.
} preface;

static preface read_preface(const pl_document *document) {
    enum { LONGEST_TITLE = 3 };
    preface found = {0};
    pl_scanner scanner = pl_scan_start(document);
    for (int32_t titles = 0; titles < LONGEST_TITLE && pl_scan_any_line(&scanner);) {
        if (!pl_scan_is_comment(&scanner)) {
            titles += !pl_scan_is_blank(&scanner);
            continue;
        }
        scanner.at += strspn(scanner.at, "#% \t");
        pl_row row;
        pl_scan_fields(&scanner, &row);
        const pl_field word = row.field[0];
        int64_t counts[3];
        if (*scanner.start == '%' && row.count <= 4 &&
            (pl_field_is(word, "sym") || pl_field_is(word, "asym") || pl_field_is(word, "bip"))) {
            found.konect = true;
            found.bipartite = pl_field_is(word, "bip");
        } else if (found.konect && pl_row_counts(&row, 3, counts)) {
            found.edges = counts[0];
        } else if (pl_field_is(word, "Nodes:") && pl_field_is(row.field[2], "Edges:") &&
                   pl_field_integer(row.field[3], &counts[0])) {
            found.edges = pl_max(0, counts[0]);
        }
    }
    return found;
}

bool pl_edges_recognise(const pl_document *document) {
    const preface found = read_preface(document);
    return found.konect || found.edges > 0;
}

// The count is only a comment, and for undirected graphs may be of pairs or of both directions.
static pl_status check_stated_count(const pl_graph_reading *reading, const pl_scanner *scanner,
                                    int64_t stated, pl_error *error) {
    const int64_t found = reading->list.count;
    if (stated == 0 || found == stated || (found % 2 == 0 && found / 2 == stated)) {
        return PL_OK;
    }
    if (found < stated && 2 * found != stated && !reading->format_given) {
        pl_reading_check_count(scanner, stated, found, "edges", error);
        return PL_FAIL(error, PL_BAD_INPUT, "%s; --format edges reads it as it is", error->message);
    }
    pl_strings_add(reading->notes, "%s: a comment promises %s edges, but the file has %s",
                   scanner->path, pl_count_text(stated).text, pl_count_text(found).text);
    return PL_OK;
}

static pl_status read_list(pl_graph_reading *reading, bool has_header, pl_error *error) {
    const preface stated = read_preface(reading->document);
    if (stated.bipartite && !reading->format_given) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "%s:1: the graph is bipartite, and each column numbers its own vertices "
                       "from 1; give the two sides distinct ids, or --format edges to merge them",
                       reading->document->path);
    }
    pl_edge_layout layout;
    PL_TRY(pl_edge_layout_find(reading, has_header, &layout, error));
    // In KONECT's files, each edge may or may not have a weight and a time.
    layout.uneven = reading->format_given || stated.konect;
    pl_scanner scanner = layout.scanner;
    reading->format = stated.konect ? "KONECT edge list" : "edge list";
    if (!layout.named) {
        PL_TRY(pl_read_numbered_edges(reading, &layout, &scanner, error));
    }
    if (layout.named) {
        reading->format = "edge list of names";
        scanner = layout.scanner;
        PL_TRY(pl_read_named_edges(reading, &layout, &scanner, error));
    }
    if (layout.header.count > 0) {
        pl_strings_add(reading->notes,
                       "%s: the edges begin after the heading on line %lld, and lead from column "
                       "%d to column %d",
                       scanner.path, (long long)layout.header_line, layout.column[0] + 1,
                       layout.column[1] + 1);
    }
    return check_stated_count(reading, &scanner, stated.edges, error);
}

pl_status pl_read_edges(pl_graph_reading *reading, pl_error *error) {
    return read_list(reading, false, error);
}

pl_status pl_read_edges_after_header(pl_graph_reading *reading, pl_error *error) {
    return read_list(reading, true, error);
}
