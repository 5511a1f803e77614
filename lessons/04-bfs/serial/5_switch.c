// Choose the direction level by level: push while the frontier has few edges, and pull while it has
// many. Both steps append to the queue of serial/queue, so either can follow the other.
//
// The method is from Beamer, Asanović and Patterson, "Direction-Optimizing Breadth-First Search"
// (SC 2012).
#include "tuned/reverse.h"

typedef struct {
    bfs_reverse in;
    int32_t *queue;
    int32_t tail;
    int64_t next_edges; // Out of the vertices that this level has discovered.
    int64_t alpha;      // A frontier with over one in `alpha` of the edges is pulled from.
} state;

static void prepare(pl_job *job) {
    state *s = job->state;
    s->in = bfs_reverse_of(job);
    s->queue = pl_scratch(job, bfs_view_of(job->problem).n, sizeof(int32_t));
    s->alpha = pl_max(pl_knob(job, "alpha", 16), 1);
}

static void discover(const bfs_view *g, state *s, int32_t vertex, int32_t parent, int32_t level) {
    g->level[vertex] = level;
    g->parent[vertex] = parent;
    s->queue[s->tail++] = vertex;
    s->next_edges += bfs_degree(g, vertex);
}

static void push(const bfs_view *g, state *s, int32_t head, int32_t end, int32_t depth) {
    for (int32_t i = head; i < end; i++) {
        const int32_t vertex = s->queue[i];
        for (int64_t edge = g->offsets[vertex]; edge < g->offsets[vertex + 1]; edge++) {
            if (g->level[g->targets[edge]] == BFS_UNREACHED) {
                discover(g, s, g->targets[edge], vertex, depth + 1);
            }
        }
    }
}

static void pull(const bfs_view *g, state *s, int32_t depth) {
    for (int32_t vertex = 0; vertex < g->n; vertex++) {
        if (g->level[vertex] != BFS_UNREACHED) {
            continue;
        }
        for (int64_t edge = s->in.offsets[vertex]; edge < s->in.offsets[vertex + 1]; edge++) {
            if (g->level[s->in.sources[edge]] == depth) {
                discover(g, s, vertex, s->in.sources[edge], depth + 1);
                break;
            }
        }
    }
}

static void compute(pl_job *job) {
    const bfs_view g = bfs_view_of(job->problem);
    state s = *(state *)job->state;
    bfs_clear(&g, 0, g.n);
    discover(&g, &s, g.source, g.source, 0);

    for (int32_t head = 0, depth = 0; head < s.tail; depth++) {
        const int32_t end = s.tail;
        const int64_t frontier_edges = s.next_edges;
        s.next_edges = 0;
        if (frontier_edges > g.edges / s.alpha) {
            pull(&g, &s, depth);
        } else {
            push(&g, &s, head, end, depth);
        }
        head = end;
    }
}

PL_VARIANT(.lesson = "bfs", .name = "serial/switch", .rung = 5,
           .idea = "push from a small frontier, and pull from a large one",
           .state_size = sizeof(state), .prepare = prepare, .compute = compute);
