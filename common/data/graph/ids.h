// The ids that a file gives its vertices, and how they become the numbers 0, 1, 2, ...
#ifndef PARLAB_DATA_IDS_H
#define PARLAB_DATA_IDS_H

#include "csr.h"

// Vertex v is called `names + name_starts[v]`, or else `numbers[v]`, or else `first + v`.
struct pl_vertex_ids {
    char *names;
    int64_t *name_starts;
    int64_t *numbers; // Rising.
    int64_t first;
};

// Numbers the vertices in rising order of id. `ends` holds two ids for each of the list's edges.
pl_status pl_number_vertices(const int64_t *ends, pl_edge_list *list, struct pl_vertex_ids *ids,
                             pl_error *error);

#endif
