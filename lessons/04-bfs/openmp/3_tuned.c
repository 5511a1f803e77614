// Share out the direction-optimising search of serial/6_tuned.c so that cores seldom meet.
//
// Hardly any step needs a claim. In a pull a thread owns a block of vertices and writes to no
// others, and in a flood any parent will do. On thin levels each vertex has an owner too
// (tuned/burst.c), and the thinnest are left to one thread.
#include "tuned/clear.h"
#include "tuned/search.h"

typedef struct {
    bfs_search search; // First, so that bfs_search_prepare() finds it.
    int32_t alone;     // A frontier of no more vertices than this is not worth a barrier.
} state;

static void prepare(pl_job *job) {
    bfs_search_prepare(job);
    bfs_prepare_bursts(job, job->state);
    ((state *)job->state)->alone = job->threads > 1 ? pl_knob(job, "alone", 128) : INT32_MAX;
}

static void flood(const bfs_search *s, int32_t threads) {
    const int32_t end = s->queue.end;
    const int32_t chunk = 1 + (end - s->queue.head) / (32 * threads);
#pragma omp parallel for schedule(dynamic)
    for (int32_t first = s->queue.head; first < end; first += chunk) {
        bfs_flood(s, first, (int32_t)pl_min(first + chunk, end));
    }
}

static int32_t sweep(const bfs_search *s, bfs_sweep *block) {
    int32_t found = 0;
#pragma omp parallel for schedule(dynamic, 8) reduction(+ : found)
    for (int32_t word = 0; word < s->words; word += BFS_BLOCK_WORDS) {
        found += block(s, word);
    }
    return found;
}

static void compute(pl_job *job) {
    state *own = job->state;
    bfs_search *s = &own->search;
    bfs_clear_in_parallel(&s->g);
    bfs_search_start(s);
    bool pull = false;
    while (pull || s->queue.head < s->queue.end) {
        const bool few = s->queue.end - s->queue.head <= own->alone;
        // A flood shares out its work, so it pays sooner against a push by one thread.
        const int64_t flood_edges = few ? s->flood_edges / job->threads : s->flood_edges;
        if (pull || bfs_frontier_exceeds(s, s->pull_edges)) {
            pull = bfs_finish_sweep(s, sweep(s, bfs_pull_block));
        } else if (bfs_frontier_exceeds(s, flood_edges)) {
            flood(s, job->threads);
            pull = bfs_finish_sweep(s, sweep(s, bfs_collect_block));
        } else if (few) {
            bfs_push(s);
        } else {
            bfs_push_burst(s, own->alone);
        }
    }
}

static const pl_knob_range knobs[] = {{.name = "alpha", .cpu_values = {8, 16, 32, 64}},
                                      {.name = "beta", .cpu_values = {2, 8, 32}},
                                      {.name = "alone", .cpu_values = {32, 128, 512}},
                                      {0}};
// Always push with all threads, always flood, and always pull.
static const char *const forms[] = {"alpha=1,flood_edges=1000000,alone=0",
                                    "alpha=1,beta=0,flood_edges=0", "alpha=1000000,beta=1000000",
                                    NULL};

PL_VARIANT(.lesson = "bfs", .name = "openmp/tuned", .rung = 3,
           .idea = "direction-optimising, with no claims on the large levels",
           .state_size = sizeof(state), .prepare = prepare, .compute = compute, .knobs = knobs,
           .forms = forms);
