// The thin levels of a deep graph, on all threads.
//
// There are thousands of such levels, so the time goes in barriers, claims and cache misses. But in
// such a graph, neighbours usually have close numbers. So the vertices are dealt out in stripes,
// and only a stripe's owner visits and expands them. It needs no claim, and keeps that part of the
// graph in its own cache. An edge into another's stripe is posted to its owner, who reads the post
// after the level's one barrier.
#include "search.h"

#include <omp.h>

enum { AHEAD = 24 }; // Vertices between asking for memory and using it.

// What the threads add up during a level. There are three of these, so that one can be cleared
// while the last is still being read and the next already added to.
typedef struct {
    _Alignas(64) int32_t found;
    int32_t posted;
} tally;

typedef struct {
    int32_t number, threads;
    int32_t *queue; // Its vertices, in the order of their discovery.
    int32_t tail;
    bfs_edge *post; // Where this level's starts.
} owner;

static bool owns(const bfs_search *s, const owner *self, int32_t vertex) {
    return (vertex >> s->stripe_bits) % self->threads == self->number;
}

static inline void visit(const bfs_search *s, owner *self, bfs_edge edge, int32_t level) {
    if (!bfs_has(s->visited, edge.to)) {
        s->visited[(uint32_t)edge.to / 32] |= bfs_bit(edge.to);
        s->g.level[edge.to] = level;
        s->g.parent[edge.to] = edge.from;
        self->queue[self->tail++] = edge.to;
        __builtin_prefetch(&s->g.offsets[edge.to + 1]);
    }
}

// Room in the post is reserved for a batch at a time. A bit in `spare` lets each vertex be posted
// only once, so there is room enough.
static void post(const bfs_search *s, const owner *self, bfs_edge *batch, int32_t count,
                 tally *sums) {
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        const uint32_t bit = bfs_bit(batch[i].to);
        batch[kept] = batch[i];
        kept += (__atomic_fetch_or(&s->spare[batch[i].to / 32], bit, __ATOMIC_RELAXED) & bit) == 0;
    }
    const int32_t place = __atomic_fetch_add(&sums->posted, kept, __ATOMIC_RELAXED);
    memcpy(&self->post[place], batch, (size_t)kept * sizeof *batch);
}

// A vertex's offsets were asked for when it was discovered, and its list is asked for here. That
// runs on into the next level.
static void expand(const bfs_search *s, owner *self, int32_t head, int32_t level, tally *sums) {
    const int32_t end = self->tail;
    bfs_edge batch[256];
    int32_t count = 0;
    for (int32_t i = head; i < end; i++) {
        const int32_t later = self->queue[pl_min(i + AHEAD, self->tail - 1)];
        __builtin_prefetch(&s->g.targets[s->g.offsets[later]]);
        __builtin_prefetch(&s->g.targets[s->g.offsets[later + 1]]);
        const int32_t vertex = self->queue[i];
        const int64_t stop = s->g.offsets[vertex + 1];
        for (int64_t at = s->g.offsets[vertex]; at < stop; at++) {
            const bfs_edge edge = {vertex, s->g.targets[at]};
            if ((edge.from ^ edge.to) >> s->stripe_bits == 0 || owns(s, self, edge.to)) {
                visit(s, self, edge, level);
                continue;
            }
            batch[count++] = edge;
            if (count == PL_COUNT(batch)) {
                post(s, self, batch, count, sums);
                count = 0;
            }
        }
    }
    post(s, self, batch, count, sums);
    __atomic_fetch_add(&sums->found, self->tail - end, __ATOMIC_RELAXED);
}

// Each thread's queue has room for all its stripes.
static owner take_stripes(const bfs_search *s) {
    owner self = {
        .number = omp_get_thread_num(), .threads = omp_get_num_threads(), .post = s->post};
    const int64_t stripes = pl_ceil_div((s->g.n >> s->stripe_bits) + 1, self.threads);
    self.queue = &s->owned[self.number * stripes << s->stripe_bits];
    for (int32_t i = s->queue.head; i < s->queue.end; i++) {
        if (owns(s, &self, s->queue.vertices[i])) {
            self.queue[self.tail++] = s->queue.vertices[i];
        }
    }
    return self;
}

void bfs_prepare_bursts(pl_job *job, bfs_search *s) {
    // A few stripes for each thread: enough that a frontier crosses some of everyone's, and no
    // more, since post is slow. One is at least a word of the bitmap.
    s->stripe_bits = 5;
    while (s->g.n >> s->stripe_bits > 6L * job->threads) {
        s->stripe_bits++;
    }
    s->owned = pl_scratch(job, s->g.n + ((int64_t)job->threads << s->stripe_bits), sizeof(int32_t));
    s->post = pl_scratch(job, s->g.n, sizeof(bfs_edge));
}

void bfs_push_burst(bfs_search *s, int32_t fewest) {
    // A frontier can explode within a burst, so bursts grow only as the search proves to be deep.
    const int32_t last_level = s->depth + 1 + s->depth / 8;
    const bfs_search fixed = *s;
    tally tallies[3] = {{0}};
    int32_t earlier = 0;
    int32_t reached = 0;
    memset(s->spare, 0, (size_t)s->words * sizeof(uint32_t));
#pragma omp parallel firstprivate(fixed) reduction(+ : earlier) reduction(max : reached)
    {
        owner self = take_stripes(&fixed);
        const int32_t given = self.tail;
        int32_t head = 0;
        for (int32_t level = fixed.depth + 1; level <= last_level; level++) {
            tally *sums = &tallies[level % 3];
            const int32_t end = self.tail;
            expand(&fixed, &self, head, level, sums);
            head = end;
            if (self.number == 0) {
                tallies[(level + 1) % 3] = (tally){0};
            }
#pragma omp barrier
            for (int32_t i = 0; i < sums->posted; i++) {
                if (owns(&fixed, &self, self.post[i].to)) {
                    visit(&fixed, &self, self.post[i], level);
                }
            }
            self.post += sums->posted;
            reached = level;
            const int64_t size = (int64_t)sums->found + sums->posted;
            if (size <= fewest || size > fixed.flood_edges) {
                break;
            }
        }
        earlier += head - given;
        bfs_queue_append(&s->queue, &self.queue[head], self.tail - head);
    }
    s->depth = reached - 1;
    s->unvisited -= earlier;
    bfs_finish_push(s);
}
