#include "reverse.h"

#include <string.h>

// A counting sort of the edges by target.
static void transpose(const bfs_view *g, int64_t *offsets, int32_t *sources) {
    memset(offsets, 0, ((size_t)g->n + 1) * sizeof(int64_t));
    for (int64_t edge = 0; edge < g->edges; edge++) {
        offsets[g->targets[edge]]++;
    }
    for (int32_t vertex = 0; vertex < g->n; vertex++) {
        offsets[vertex + 1] += offsets[vertex];
    }
    // Each offset is now the end of its list. Filling the list backwards moves it to the start.
    for (int32_t vertex = g->n - 1; vertex >= 0; vertex--) {
        for (int64_t edge = g->offsets[vertex]; edge < g->offsets[vertex + 1]; edge++) {
            sources[--offsets[g->targets[edge]]] = vertex;
        }
    }
}

bfs_reverse bfs_reverse_of(pl_job *job) {
    const bfs_view g = bfs_view_of(job->problem);
    if (g.symmetric) {
        return (bfs_reverse){g.offsets, g.targets};
    }
    int64_t *offsets = pl_scratch(job, (int64_t)g.n + 1, sizeof(int64_t));
    int32_t *sources = pl_scratch(job, pl_max(g.edges, 1), sizeof(int32_t));
    if (pl_job_ok(job)) {
        transpose(&g, offsets, sources);
    }
    return (bfs_reverse){offsets, sources};
}
