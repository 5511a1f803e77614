// What a vertex needs to look for its own parent. It depends on the graph alone, not on the source,
// so it is prepared once and serves any number of searches.
#ifndef BFS_INCOMING_H
#define BFS_INCOMING_H

#include "../bfs.h"

typedef struct {
    // As in reverse.h.
    const int64_t *offsets;
    const int32_t *sources;
    // Of its first few in-neighbours, that of highest degree. Searches reach hubs early,
    // so it is usually a valid parent, and trying it first leaves most lists unread.
    const int32_t *likely_parent;
    // Bit v % 32 of word v / 32 says that an edge enters v. Only such vertices can be discovered.
    const uint32_t *has_edge;
    int32_t discoverable; // How many they are.
    int64_t max_degree;   // The most edges out of one vertex.
} bfs_incoming;

// The words in a bitmap of n vertices.
static inline int32_t bfs_words(int32_t n) { return (int32_t)pl_ceil_div(n, 32); }

// Builds it in the job's scratch memory. Ask pl_job_ok() before using it.
bfs_incoming bfs_incoming_of(pl_job *job);

#endif
