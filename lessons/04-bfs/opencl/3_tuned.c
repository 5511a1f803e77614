// The direction-optimising search of serial/6_tuned.c on a device, with the host out of the way.
//
// A GPU does a level of a large graph in about the time that it takes to read one number back. So
// the kernels (kernels/bfs/tuned.cl) keep the frontier's size on the device and choose the
// direction themselves, and the host queues several levels before it asks whether the search has
// ended. Levels queued past the end find nothing and change nothing.
#include "tuned/device.h"
#include "tuned/incoming.h"

// As in kernels/bfs/tuned_frontier.cl.
typedef struct {
    cl_uint vertices, edges, pieces;
    cl_int depth;
    cl_uint unvisited;
} tally;

typedef struct {
    cl_kernel start, advance, collect, crawl, thin_level;
    int64_t group, span, piece;
    int32_t levels_per_wait;
    int32_t crawl_edges; // A frontier with no more edges is left to one work-item. 0 for never.
    int32_t thin_edges;  // One with no more gets a single launch for each level. Likewise.

    int32_t n, discoverable, beta;
    int64_t most_pushed; // A frontier with more edges is pulled from.
    int64_t capacity;    // Pieces in each half of the queue.
    bfs_buffers on;
    cl_mem in_offsets, sources, likely_parent, has_edge;
    cl_mem visited, reached, queue, frontier, next, after_next;
} state;

static void init(pl_job *job) {
    state *s = job->state;
    const bool gpu = pl_knob(job, "gpu_design", !pl_cl_device(job)->is_cpu) != 0;
    s->group = pl_min(pl_knob(job, "group", gpu ? 256 : 64), pl_cl_device(job)->max_group);
    s->span = pl_knob(job, "span", gpu ? 8 : 32);
    s->piece = pl_knob(job, "piece", gpu ? 128 : 4096);
    s->levels_per_wait = (int32_t)pl_max(pl_knob(job, "levels_per_wait", gpu ? 8 : 1), 1);
    s->crawl_edges = pl_knob(job, "crawl_edges", gpu ? 0 : 32768);
    s->thin_edges = pl_knob(job, "thin_edges", gpu ? 131072 : 0);
    const int64_t lanes = pl_knob(job, "lanes", gpu ? 16 : 1);
    if (s->span < 1 || 32 % s->span != 0 || s->piece < 1 || lanes < 1 || s->group < lanes) {
        pl_job_fail(job, "span must divide 32, piece must be positive, and lanes from 1 to group");
        return;
    }

    cl_kernel *const kernels[] = {&s->start, &s->advance, &s->collect, &s->crawl, &s->thin_level};
    const char *const names[] = {"start", "advance", "collect", "crawl", "thin_level"};
    for (int32_t i = 0; i < PL_COUNT(kernels); i++) {
        *kernels[i] = pl_cl_kernel(job, "bfs/tuned.cl", names[i], "-DSPAN=%d -DPIECE=%d -DLANES=%d",
                                   (int)s->span, (int)s->piece, (int)lanes);
        s->group = pl_max(pl_min(s->group, pl_cl_group_limit(job, *kernels[i])), lanes);
    }
    pl_job_describe(job, "%s design", gpu ? "GPU" : "CPU");
}

static cl_mem copy_to_device(pl_job *job, const char *name, const void *from, int64_t count,
                             size_t element_size) {
    cl_mem buffer = pl_cl_scratch(job, name, count, element_size);
    pl_cl_write(job, buffer, 0, (size_t)count * element_size, from);
    return buffer;
}

static void prepare(pl_job *job) {
    state *s = job->state;
    const bfs_view g = bfs_view_of(job->problem);
    const bfs_incoming in = bfs_incoming_of(job);
    const int32_t words = bfs_words(g.n);
    s->n = g.n;
    s->discoverable = in.discoverable;
    s->beta = pl_knob(job, "beta", 8);
    s->most_pushed = pl_min(g.edges / pl_max(pl_knob(job, "alpha", 10), 1), INT32_MAX);
    s->capacity = g.n / 8 + s->most_pushed / s->piece + 16;

    s->on = bfs_buffers_of(job);
    s->in_offsets = s->on.offsets;
    s->sources = s->on.targets;
    if (!g.symmetric && g.edges > 0) {
        s->in_offsets = copy_to_device(job, "in_offsets", in.offsets, g.n + 1L, sizeof(cl_long));
        s->sources = copy_to_device(job, "sources", in.sources, g.edges, sizeof(cl_int));
    }
    s->likely_parent = copy_to_device(job, "likely_parent", in.likely_parent, g.n, sizeof(cl_int));
    s->has_edge = copy_to_device(job, "has_edge", in.has_edge, words, sizeof(cl_uint));
    s->visited = pl_cl_scratch(job, "visited", words, sizeof(cl_uint));
    s->reached = pl_cl_scratch(job, "reached", words, sizeof(cl_uint));
    s->queue = pl_cl_scratch(job, "queue", 2 * s->capacity, sizeof(cl_int2));
    s->frontier = pl_cl_scratch(job, "frontier", 1, sizeof(tally));
    s->next = pl_cl_scratch(job, "next", 1, sizeof(tally));
    s->after_next = pl_cl_scratch(job, "after_next", 1, sizeof(tally));
}

static void queue_start(pl_job *job, const state *s) {
    pl_cl_launch(job, s->start, (pl_range){.global = {s->n}, .local = {s->group}},
                 PL_ARGUMENTS(pl_int(s->n), pl_mem(s->on.offsets),
                              pl_int(bfs_view_of(job->problem).source), pl_int(s->discoverable),
                              pl_int(s->capacity), pl_mem(s->on.level), pl_mem(s->on.parent),
                              pl_mem(s->visited), pl_mem(s->reached), pl_mem(s->queue),
                              pl_mem(s->frontier)));
}

static void queue_crawl(pl_job *job, const state *s) {
    pl_cl_launch(job, s->crawl, (pl_range){.global = {1}, .local = {1}},
                 PL_ARGUMENTS(pl_mem(s->on.offsets), pl_mem(s->on.targets), pl_int(s->capacity),
                              pl_int(s->crawl_edges), pl_mem(s->frontier), pl_mem(s->queue),
                              pl_mem(s->visited), pl_mem(s->reached), pl_mem(s->on.level),
                              pl_mem(s->on.parent)));
}

static void queue_level(pl_job *job, state *s) {
    const pl_range spans = {.global = {pl_ceil_div(s->n, s->span)}, .local = {s->group}};
    pl_cl_launch(job, s->advance, spans,
                 PL_ARGUMENTS(pl_int(s->n), pl_mem(s->on.offsets), pl_mem(s->on.targets),
                              pl_mem(s->in_offsets), pl_mem(s->sources), pl_mem(s->likely_parent),
                              pl_mem(s->has_edge), pl_int(s->capacity), pl_int(s->most_pushed),
                              pl_int(s->beta), pl_mem(s->frontier), pl_mem(s->next),
                              pl_mem(s->queue), pl_mem(s->visited), pl_mem(s->reached),
                              pl_mem(s->on.parent)));
    pl_cl_launch(job, s->collect, spans,
                 PL_ARGUMENTS(pl_int(s->n), pl_mem(s->on.offsets), pl_int(s->capacity),
                              pl_mem(s->reached), pl_mem(s->visited), pl_mem(s->on.level),
                              pl_mem(s->queue), pl_mem(s->next)));
    cl_mem expanded = s->frontier;
    s->frontier = s->next;
    s->next = expanded;
}

// Enough work-items for one to each edge of a typical such level, in whole teams of four.
static void queue_thin_levels(pl_job *job, state *s, const tally *frontier) {
    const int64_t items = pl_round_up(pl_max(2L * frontier->edges, 1), 4 * s->group);
    pl_cl_fill(job, s->next, 0, sizeof(tally) / sizeof(cl_int));
    // The deeper that a search has gone, the further it is likely to go.
    for (int32_t i = 0; i < pl_min(frontier->depth, 128); i++) {
        pl_cl_launch(job, s->thin_level, (pl_range){.global = {items}, .local = {s->group}},
                     PL_ARGUMENTS(pl_mem(s->on.offsets), pl_mem(s->on.targets), pl_int(s->capacity),
                                  pl_int(s->thin_edges), pl_mem(s->frontier), pl_mem(s->next),
                                  pl_mem(s->after_next), pl_mem(s->queue), pl_mem(s->visited),
                                  pl_mem(s->reached), pl_mem(s->on.level), pl_mem(s->on.parent)));
        cl_mem expanded = s->frontier;
        s->frontier = s->next;
        s->next = s->after_next;
        s->after_next = expanded;
    }
}

static void compute(pl_job *job) {
    state *s = job->state;
    queue_start(job, s);
    for (tally frontier = {.vertices = 1}; frontier.vertices > 0;) {
        if (s->crawl_edges > 0) {
            queue_crawl(job, s);
        }
        const bool thin = frontier.depth > 0 && frontier.edges < (int64_t)s->thin_edges &&
                          frontier.pieces <= s->capacity;
        if (thin) {
            queue_thin_levels(job, s, &frontier);
        }
        for (int32_t i = 0; !thin && i < s->levels_per_wait; i++) {
            queue_level(job, s);
        }
        pl_cl_read(job, s->frontier, 0, sizeof frontier, &frontier);
    }
}

static const pl_knob_range knobs[] = {
    {.name = "alpha", .cpu_values = {5, 10, 20, 40}, .gpu_values = {5, 10, 20, 40}},
    {.name = "span", .cpu_values = {32}, .gpu_values = {2, 4, 8, 16}},
    {.name = "lanes", .cpu_values = {1}, .gpu_values = {8, 16, 32}},
    {.name = "group", .cpu_values = {16, 64, 256}, .gpu_values = {128, 256}},
    {0}};
// Crawling only the thinnest levels, and the GPU design: with thin levels among the others, and as
// it pushes whenever it can.
static const char *const forms[] = {"gpu_design=0,crawl_edges=8",
                                    "gpu_design=1,levels_per_wait=1,thin_edges=24",
                                    "gpu_design=1,alpha=1,beta=0,group=8,lanes=2,piece=4", NULL};

PL_VARIANT(.lesson = "bfs", .name = "opencl/tuned", .rung = 3,
           .idea = "direction-optimising and balanced, with the device choosing each step",
           .state_size = sizeof(state), .init = init, .prepare = prepare, .compute = compute,
           .knobs = knobs, .forms = forms);
