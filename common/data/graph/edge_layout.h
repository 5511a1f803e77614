// Where an edge list's edges begin, which columns hold them, and what kind of ids they have.
#ifndef PARLAB_DATA_EDGE_LAYOUT_H
#define PARLAB_DATA_EDGE_LAYOUT_H

#include "readers.h"

typedef struct {
    pl_scanner scanner; // Before the first edge.
    pl_row header;      // The last row above the edges; its count is 0 when there is none.
    int64_t header_line;
    int32_t column[2]; // From and to.
    int64_t width;     // Fields in an edge's row.
    bool uneven;       // Rows may differ in width.
    bool named;        // Ids are names, not numbers.
} pl_edge_layout;

// `has_header` is the user's word that the first row as wide as the edges is not an edge.
pl_status pl_edge_layout_find(const pl_graph_reading *reading, bool has_header,
                              pl_edge_layout *layout, pl_error *error);

// As pl_scan_fields() and pl_scan_row(), but without the "{'weight': 1}" that NetworkX appends.
void pl_scan_edge_fields(pl_scanner *scanner, pl_row *row);
bool pl_scan_edge_row(pl_scanner *scanner, pl_row *row);

// Reads the rest of the rows. On meeting an id that only a name can hold, the first of these stops
// and sets `layout->named`.
pl_status pl_read_numbered_edges(pl_graph_reading *reading, pl_edge_layout *layout,
                                 pl_scanner *scanner, pl_error *error);
pl_status pl_read_named_edges(pl_graph_reading *reading, const pl_edge_layout *layout,
                              pl_scanner *scanner, pl_error *error);

// Why untitled columns may not be the ends of edges, or NULL. `first` is the first edge's row.
const char *pl_edge_layout_doubt(const pl_edge_layout *layout, const pl_row *first);

// Finds the columns whose titles say that they hold the start and the finish of each edge.
bool pl_find_titled_columns(const pl_row *row, int32_t column[2]);
// Whether two fields read as the titles of columns, such as "node_1" and "node_2".
bool pl_titles_are_usual(pl_field first, pl_field second, pl_field below);
// Whether a first column's title suggests that it numbers the rows.
bool pl_title_is_index(pl_field title);

#endif
