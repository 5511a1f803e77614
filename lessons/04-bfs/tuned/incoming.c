#include "incoming.h"

#include "reverse.h"

// A vertex with more in-neighbours than this is busy itself, and is reached early anyway.
enum { CANDIDATES = 16 };

// A degree in one byte, so that the table stays in the cache: a float's exponent and first three
// binary digits.
static uint8_t busyness_of(int64_t degree) {
    const uint64_t scaled = ((uint64_t)degree + 1) << 3U;
    const int32_t exponent = 60 - __builtin_clzll(scaled);
    return (uint8_t)pl_min(8L * exponent + (int64_t)(scaled >> exponent & 7U), UINT8_MAX);
}

// A key has the busyness above the vertex, so the largest is found with no branch.
static int32_t busiest_source(bfs_reverse in, const uint8_t *busyness, int32_t vertex) {
    int64_t best = vertex;
    const int64_t end = pl_min(in.offsets[vertex + 1], in.offsets[vertex] + CANDIDATES);
    for (int64_t edge = in.offsets[vertex]; edge < end; edge++) {
        const int32_t source = in.sources[edge];
        best = pl_max(best, (busyness[source] + INT64_C(1)) << 32 | source);
    }
    return (int32_t)(best & INT32_MAX);
}

bfs_incoming bfs_incoming_of(pl_job *job) {
    const bfs_view g = bfs_view_of(job->problem);
    const bfs_reverse in = bfs_reverse_of(job);
    uint8_t *busyness = pl_scratch(job, g.n, sizeof(uint8_t));
    int32_t *likely_parent = pl_scratch(job, g.n, sizeof(int32_t));
    uint32_t *has_edge = pl_scratch(job, bfs_words(g.n), sizeof(uint32_t));
    if (!pl_job_ok(job)) {
        return (bfs_incoming){0};
    }
    int32_t discoverable = 0;
    int64_t max_degree = 0;
#pragma omp parallel num_threads(job->threads) if (g.n > 1024)
    {
#pragma omp for reduction(max : max_degree)
        for (int32_t vertex = 0; vertex < g.n; vertex++) {
            busyness[vertex] = busyness_of(in.offsets[vertex + 1] - in.offsets[vertex]);
            max_degree = pl_max(max_degree, bfs_degree(&g, vertex));
        }
#pragma omp for schedule(dynamic, 32) reduction(+ : discoverable)
        for (int32_t word = 0; word < bfs_words(g.n); word++) {
            uint32_t bits = 0;
            for (int32_t vertex = word * 32; vertex < pl_min(word * 32L + 32, g.n); vertex++) {
                __builtin_prefetch(&in.sources[in.offsets[pl_min(vertex + 32L, g.n)]]);
                likely_parent[vertex] = busiest_source(in, busyness, vertex);
                bits |= (uint32_t)(in.offsets[vertex + 1] > in.offsets[vertex]) << (vertex % 32);
            }
            has_edge[word] = bits;
            discoverable += __builtin_popcount(bits);
        }
    }
    return (bfs_incoming){in.offsets, in.sources,   likely_parent,
                          has_edge,   discoverable, max_degree};
}
