// The problem of the challenges. A plain function gets no edges into its vertices, so it can pull
// only if those are the same as the edges out.
#include "reference.h"

PL_PROBLEM(.name = "undirected-search", .title = "Breadth-first search of an undirected graph",
           .number = 4, .make = bfs_make_undirected, BFS_PROBLEM);
