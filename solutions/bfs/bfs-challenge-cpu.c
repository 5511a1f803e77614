// Thin levels are pushed by one thread, from a queue. Large ones are pulled by all, with one bit
// for each vertex; a thread writes only its own words, so nothing needs a claim.
#include <stdint.h>
#include <stdlib.h>

typedef struct {
    int n;
    const int64_t *offsets;
    const int *targets;
    int *level, *parent;
    uint32_t *visited, *fresh;
} search;

static int has(const uint32_t *bits, uint32_t vertex) {
    return (int)(bits[vertex / 32] >> (vertex % 32) & 1U);
}

// Returns the bits of the vertices of one word that found a parent.
static uint32_t pull_word(const search *s, int word, int depth) {
    uint32_t found = 0;
    for (uint32_t bits = ~s->visited[word]; bits != 0; bits &= bits - 1) {
        const int vertex = word * 32 + __builtin_ctz(bits);
        if (vertex >= s->n) {
            break;
        }
        __builtin_prefetch(&s->targets[s->offsets[vertex + 64 < s->n ? vertex + 64 : vertex]]);
        for (int64_t edge = s->offsets[vertex]; edge < s->offsets[vertex + 1]; edge++) {
            if (has(s->visited, s->targets[edge])) {
                s->level[vertex] = depth + 1;
                s->parent[vertex] = s->targets[edge];
                found |= bits & -bits;
                break;
            }
        }
    }
    return found;
}

// Returns how many vertices it discovered, and leaves their bits in `fresh`.
static int pull(const search *s, int words, int depth) {
    int found = 0;
#pragma omp parallel for schedule(dynamic, 64) reduction(+ : found)
    for (int word = 0; word < words; word++) {
        s->fresh[word] = pull_word(s, word, depth);
        found += __builtin_popcount(s->fresh[word]);
    }
    for (int word = 0; word < words; word++) {
        s->visited[word] |= s->fresh[word];
    }
    return found;
}

// Returns the queue's new tail.
static int push(const search *s, int *queue, int head, int tail, int depth) {
    for (const int end = tail; head < end; head++) {
        for (int64_t edge = s->offsets[queue[head]]; edge < s->offsets[queue[head] + 1]; edge++) {
            const int next = s->targets[edge];
            if (!has(s->visited, next)) {
                s->visited[next / 32] |= 1U << (next % 32);
                s->level[next] = depth + 1;
                s->parent[next] = queue[head];
                queue[tail++] = next;
            }
        }
    }
    return tail;
}

void bfs(int n, const int64_t *offsets, const int *targets, int source, int *level, int *parent) {
    const int words = (n + 31) / 32;
    uint32_t *bitmaps = calloc(2 * (size_t)words, sizeof *bitmaps);
    int *queue = malloc(n * sizeof *queue);
    search s = {n, offsets, targets, .visited = bitmaps, .fresh = bitmaps + words};
    s.level = level;
    s.parent = parent;
    s.visited[source / 32] = 1U << (source % 32);
    queue[0] = source;
    for (int head = 0, tail = 1, depth = 0; head < tail;) {
        int64_t edges = 0;
        for (int i = head; i < tail; i++) {
            edges += offsets[queue[i] + 1] - offsets[queue[i]];
        }
        const int end = tail;
        if (edges <= offsets[n] / 32) {
            tail = push(&s, queue, head, tail, depth++);
        } else {
            while (pull(&s, words, depth++) > n / 32) {
            }
            for (int word = 0; word < words; word++) {
                for (uint32_t bits = s.fresh[word]; bits != 0; bits &= bits - 1) {
                    queue[tail++] = word * 32 + __builtin_ctz(bits);
                }
            }
        }
        head = end;
    }
    free(queue);
    free(bitmaps);
}
