// A direction-optimising search that needs no decision from the host. Each level is two launches:
//
//     advance   pushes or pulls: sets the parents of new vertices, and their bits in `reached`
//     collect   finds the bits that `visited` lacks: sets their levels, and queues and counts them
#include "tuned_frontier.cl"

#include "tuned_advance.cl"
#include "tuned_collect.cl"
#include "tuned_crawl.cl"
#include "tuned_thin.cl"

// Makes the source the frontier and the only visited vertex. One work-item per vertex.
kernel void start(int n, global const long *offsets, int source, uint discoverable, uint capacity,
                  global int *level, global int *parent, global uint *visited, global uint *reached,
                  global piece *queue, global tally *frontier) {
    const uint vertex = get_global_id(0);
    if (vertex >= n) {
        return;
    }
    level[vertex] = vertex == source ? 0 : -1;
    parent[vertex] = vertex == source ? source : -1;
    if (vertex <= (n - 1) / 32) {
        const uint bits = vertex == source / 32 ? bit_of(source) : 0;
        visited[vertex] = bits;
        reached[vertex] = bits;
    }
    if (vertex == 0) {
        const long degree = degree_of(offsets, source);
        frontier->vertices = 1;
        frontier->edges = degree;
        frontier->pieces = enqueue(queue, capacity, 0, source, degree);
        frontier->depth = 0;
        frontier->unvisited = discoverable;
    }
}
