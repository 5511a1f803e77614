// What the readers of graph files share.
#ifndef PARLAB_DATA_GRAPH_READERS_H
#define PARLAB_DATA_GRAPH_READERS_H

#include "data/input/dialect.h"
#include "data/input/grow.h"
#include "ids.h"

// A graph file on its way to becoming a list of edges.
typedef struct {
    const pl_document *document;
    pl_strings *notes;
    bool format_given;  // The user named the format, so doubts about it are settled.
    bool dry_run;       // Check the file, but keep no edges.
    bool too_large;     // The sizes that the file states were refused.
    const char *format; // For the note that says what was read.
    pl_edge_list list;
    int64_t capacity; // Of `list.edges`.
    pl_growing ends;  // Pairs of int64_t ids that have no vertex numbers yet.
    struct pl_vertex_ids *ids;
} pl_graph_reading;

// A format that states its size declares it, which refuses one too large, and then adds edges
// between vertex numbers.
pl_status pl_reading_declare(pl_graph_reading *reading, const pl_scanner *scanner, int64_t vertices,
                             int64_t edges, pl_error *error);
pl_status pl_reading_add(pl_graph_reading *reading, int64_t from, int64_t to, pl_error *error);

// Where n vertices are declared, but may be numbered from 0 or from 1. Start from {0}.
typedef struct {
    int64_t line_with_0;
    int64_t line_with_n;
} pl_id_base;
pl_status pl_reading_add_based(pl_graph_reading *reading, const pl_scanner *scanner,
                               const pl_field ends[2], pl_id_base *base, pl_error *error);
void pl_reading_settle_base(pl_graph_reading *reading, const pl_id_base *base);

// Any other format adds edges between ids, and at the end numbers the vertices that occur.
pl_status pl_reading_add_ids(pl_graph_reading *reading, const int64_t *ids, int64_t count,
                             pl_error *error);
pl_status pl_reading_number(pl_graph_reading *reading, const pl_scanner *scanner, pl_error *error);

// Refuses a file that holds another number of `what` than its header states.
pl_status pl_reading_check_count(const pl_scanner *scanner, int64_t stated, int64_t found,
                                 const char *what, pl_error *error);

// Reads a document in the format named, or else in the one that its content shows.
pl_status pl_read_graph(const char *format_name, pl_graph_reading *reading, pl_error *error);

// Refuses an unknown format name, and a file whose first lines state too large a size.
pl_status pl_preview_graph(const pl_document *head, const void *format_name, pl_error *error);

pl_status pl_read_market_graph(pl_graph_reading *reading, pl_error *error);
pl_status pl_read_metis(pl_graph_reading *reading, pl_error *error);

bool pl_dimacs_recognise(const pl_document *document);
pl_status pl_read_dimacs(pl_graph_reading *reading, pl_error *error);

bool pl_rodinia_recognise(const pl_document *document);
pl_status pl_read_rodinia(pl_graph_reading *reading, pl_error *error);

// Reads "n", "n m" or "n n m"; `edges` becomes -1 for the first.
bool pl_counted_header(const pl_row *row, int64_t *vertices, int64_t *edges);
pl_status pl_read_counted(pl_graph_reading *reading, pl_error *error);

// Whether the opening comments are those of a SNAP or KONECT edge list.
bool pl_edges_recognise(const pl_document *document);
pl_status pl_read_edges(pl_graph_reading *reading, pl_error *error);
pl_status pl_read_edges_after_header(pl_graph_reading *reading, pl_error *error);

#endif
