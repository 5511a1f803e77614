// The state and the steps of a direction-optimising search on the host. serial/6_tuned.c explains
// it.
#ifndef BFS_SEARCH_H
#define BFS_SEARCH_H

#include "incoming.h"
#include "queue.h"

// Words of a bitmap that are pulled or collected together.
#define BFS_BLOCK_WORDS 32

typedef struct {
    int32_t from, to;
} bfs_edge;

typedef struct {
    bfs_view g;
    bfs_incoming in;
    bfs_queue queue;     // The frontier, while pushing.
    uint32_t *visited;   // One bit per vertex: 128 KiB for a million, which stays in cache.
    uint32_t *spare;     // A sweep writes the new `visited` here, and then the two swap.
    int32_t words;       // In each bitmap.
    int32_t depth;       // The frontier's level.
    int64_t unvisited;   // About how many vertices could still be discovered.
    int64_t flood_edges; // A frontier with more edges than this is flooded.
    int64_t pull_edges;  // With more than this, 1/alpha of them all, pulling starts.
    int32_t beta;        // It stops once a level finds under 1/beta of what is left to look at.
    int32_t stripe_bits; // This and the next two are for burst.c.
    int32_t *owned;
    bfs_edge *post;
} bfs_search;

static inline uint32_t bfs_bit(int32_t vertex) { return 1U << ((uint32_t)vertex % 32); }

static inline bool bfs_has(const uint32_t *bitmap, int32_t vertex) {
    return (bitmap[(uint32_t)vertex / 32] & bfs_bit(vertex)) != 0;
}

// The vertex of the lowest set bit, in these bits of that word. `bits &= bits - 1` clears it.
static inline int32_t bfs_lowest(int32_t word, uint32_t bits) {
    return word * 32 + __builtin_ctz(bits);
}

// The frontier's lists lie anywhere in memory. This asks for one that is a few turns away, and for
// the offset that will be needed to ask for a later one. Left as a function, it would look
// to GCC as if it had no effect, and be deleted.
__attribute__((always_inline)) static inline void
bfs_prefetch_lists(const bfs_view *g, const int32_t *vertices, int32_t i, int32_t end) {
    if (i < end - 32) {
        __builtin_prefetch(&g->offsets[vertices[i + 32]]);
    }
    if (i < end - 16) {
        __builtin_prefetch(&g->targets[g->offsets[vertices[i + 16]]]);
        __builtin_prefetch(&g->targets[g->offsets[vertices[i + 16] + 1]]);
    }
}

// The `prepare` step of a variant whose state is a bfs_search.
void bfs_search_prepare(pl_job *job);

// Makes the source the frontier and the only visited vertex. It leaves the outputs alone.
void bfs_search_start(bfs_search *s);

// Whether the queued frontier has more edges than this. For a large one it is an estimate.
bool bfs_frontier_exceeds(const bfs_search *s, int64_t edges);

// Follows the edges out of the queued frontier on one thread, and queues what they discover.
void bfs_push(bfs_search *s);

// The same on all threads, for one level or for several that have more vertices than `fewest`.
void bfs_push_burst(bfs_search *s, int32_t fewest);
void bfs_prepare_bursts(pl_job *job, bfs_search *s);

// Ends either push: what it queued becomes the frontier.
void bfs_finish_push(bfs_search *s);

// A sweep is a step that passes over all vertices, BFS_BLOCK_WORDS words at a time. It writes only
// what belongs to the block, so blocks can run at once, and returns how many vertices it
// discovered.
typedef int32_t bfs_sweep(const bfs_search *s, int32_t first_word);

// The sweep in which each unvisited vertex looks for a parent.
int32_t bfs_pull_block(const bfs_search *s, int32_t first_word);

// Pushes from entries [first, end) of the queue without claims: it only overwrites parents, so any
// number of threads can flood at once. A sweep with bfs_collect_block() must follow.
void bfs_flood(const bfs_search *s, int32_t first, int32_t end);

// The sweep that gives a level to each vertex that a flood gave a parent.
int32_t bfs_collect_block(const bfs_search *s, int32_t first_word);

// Ends a sweep that found so many vertices. Returns true to pull next, or queues them for a push.
bool bfs_finish_sweep(bfs_search *s, int32_t found);

#endif
