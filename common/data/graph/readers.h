// What the readers of graph files share.
#ifndef PARLAB_DATA_GRAPH_READERS_H
#define PARLAB_DATA_GRAPH_READERS_H

#include "base/grow.h"
#include "data/input/dialect.h"
#include "structures/ids.h"

typedef enum {
    PL_EDGES,
    PL_EDGES_HEADER,
    PL_COUNTED,
    PL_METIS,
    PL_ADJACENCY,
    PL_MARKET,
    PL_DIMACS,
    PL_RODINIA,
    PL_FORMATS
} pl_graph_format;

// How much a file is like a format, whether or not it is sound.
typedef enum { PL_UNLIKE, PL_FITS_BARELY, PL_FITS, PL_FITS_SURELY } pl_fit;

// A graph file on its way to becoming a list of edges. Release it with pl_reading_free().
typedef struct {
    const pl_document *document;
    bool format_given; // The user named the format, so doubts about it are settled.
    pl_fit fit;
    bool too_large;        // The sizes that the file states were refused.
    uint32_t worth_trying; // After a refusal: a bit for each format that may be the cure.
    const char *format;    // For the note that says what was read.
    pl_strings notes;
    bool undirected; // The file says so.
    pl_edge_list list;
    int64_t capacity; // Of `list.edges`.
    pl_growing ends;  // Pairs of int64_t ids that have no vertex numbers yet.
    struct pl_vertex_ids ids;
} pl_graph_reading;

void pl_reading_free(pl_graph_reading *reading);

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
pl_status pl_read_graph(const pl_document *document, const char *format_name,
                        pl_graph_reading *reading, pl_error *error);

// Refuses an unknown format name, and a file whose first lines state too large a size.
pl_status pl_preview_graph(const pl_document *head, const void *format_name, pl_error *error);

pl_status pl_read_market_graph(pl_graph_reading *reading, pl_error *error);
pl_status pl_read_adjacency(pl_graph_reading *reading, pl_error *error);
pl_status pl_read_metis(pl_graph_reading *reading, pl_error *error);

bool pl_dimacs_recognise(const pl_document *document);
pl_status pl_read_dimacs(pl_graph_reading *reading, pl_error *error);

bool pl_rodinia_recognise(const pl_document *document);
pl_status pl_read_rodinia(pl_graph_reading *reading, pl_error *error);

pl_status pl_read_counted(pl_graph_reading *reading, pl_error *error);

// What opening comments say: SNAP's "# Undirected graph" and "# Nodes: 7115 Edges: 103689", or
// KONECT's "% sym weighted" above "% EDGES VERTICES VERTICES".
typedef struct {
    bool konect, bipartite, undirected;
    int64_t edges; // 0 when not stated.
} pl_preface;
pl_preface pl_preface_read(const pl_document *document);

pl_status pl_read_edges(pl_graph_reading *reading, pl_error *error);
pl_status pl_read_edges_after_header(pl_graph_reading *reading, pl_error *error);

#endif
