// Turn the step round. Instead of the frontier pushing along all its edges, each unvisited vertex
// pulls: it reads the edges into it, and stops at the first that comes from the frontier.
//
// On the middle levels of a small-world graph the first few edges nearly always suffice. On the
// early ones hardly any vertex has a parent yet, and each reads its whole list to find that out.
#include "tuned/reverse.h"

static void prepare(pl_job *job) { *(bfs_reverse *)job->state = bfs_reverse_of(job); }

// Returns how many vertices it discovered.
static int32_t pull(const bfs_view *g, const bfs_reverse *in, int32_t depth) {
    int32_t found = 0;
    for (int32_t vertex = 0; vertex < g->n; vertex++) {
        if (g->level[vertex] != BFS_UNREACHED) {
            continue;
        }
        for (int64_t edge = in->offsets[vertex]; edge < in->offsets[vertex + 1]; edge++) {
            if (g->level[in->sources[edge]] == depth) {
                g->level[vertex] = depth + 1;
                g->parent[vertex] = in->sources[edge];
                found++;
                break;
            }
        }
    }
    return found;
}

static void compute(pl_job *job) {
    const bfs_view g = bfs_view_of(job->problem);
    bfs_clear(&g, 0, g.n);
    int32_t depth = 0;
    while (pull(&g, job->state, depth) > 0) {
        depth++;
    }
}

// It may read every edge on every level.
static double work(const pl_problem *problem) {
    return bfs_scan_work(problem) + (double)pl_problem_size(problem, "depth") *
                                        (double)pl_problem_size(problem, "edges") / 4;
}

PL_VARIANT(.lesson = "bfs", .name = "serial/pull", .rung = 4,
           .idea = "each unvisited vertex looks for a parent, and stops at the first",
           .state_size = sizeof(bfs_reverse), .prepare = prepare, .compute = compute, .pace = 2e8,
           .work = work);
