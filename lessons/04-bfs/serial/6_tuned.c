// serial/switch, with each step made kinder to the cache.
//
// "Visited" is one bit for each vertex, so the look that every edge makes stays in the cache. Lists
// are prefetched, and a pull first tries a likely parent, which spares it most lists altogether.
// tuned/push.c and tuned/pull.c have the two steps, tuned/flood.c a push for frontiers in between,
// and tuned/search.c the choice.
#include "tuned/search.h"

static int32_t sweep(const bfs_search *s, bfs_sweep *block) {
    int32_t found = 0;
    for (int32_t word = 0; word < s->words; word += BFS_BLOCK_WORDS) {
        found += block(s, word);
    }
    return found;
}

static void compute(pl_job *job) {
    bfs_search *s = job->state;
    bfs_clear(&s->g, 0, s->g.n);
    bfs_search_start(s);
    bool pull = false;
    while (pull || s->queue.head < s->queue.end) {
        if (pull || bfs_frontier_exceeds(s, s->pull_edges)) {
            pull = bfs_finish_sweep(s, sweep(s, bfs_pull_block));
        } else if (bfs_frontier_exceeds(s, s->flood_edges)) {
            bfs_flood(s, s->queue.head, s->queue.end);
            pull = bfs_finish_sweep(s, sweep(s, bfs_collect_block));
        } else {
            bfs_push(s);
        }
    }
}

static const pl_knob_range knobs[] = {{.name = "alpha", .cpu_values = {8, 16, 32, 64}},
                                      {.name = "beta", .cpu_values = {2, 8, 32}},
                                      {0}};
// Always flood, and always pull.
static const char *const forms[] = {"alpha=1,beta=0,flood_edges=0", "alpha=1000000,beta=1000000",
                                    NULL};

PL_VARIANT(.lesson = "bfs", .name = "serial/tuned", .rung = 6,
           .idea = "bitmaps, prefetching, and a likely parent for each vertex",
           .state_size = sizeof(bfs_search), .prepare = bfs_search_prepare, .compute = compute,
           .knobs = knobs, .forms = forms);
