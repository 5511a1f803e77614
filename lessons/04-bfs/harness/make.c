// From the options to a problem: the graph, the source, and the right levels.
#include "reference.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_GRAPH "kron:18"

// What a search from one source reaches.
typedef struct {
    int32_t source, vertices, depth;
    int64_t edges;
} reach;

// The reference search. It shares no code with the variants that it judges.
static reach search(const bfs_view *g, int32_t source, int32_t *level, int32_t *queue) {
    for (int32_t vertex = 0; vertex < g->n; vertex++) {
        level[vertex] = vertex == source ? 0 : BFS_UNREACHED;
    }
    reach found = {.source = source, .vertices = 1};
    queue[0] = source;
    for (int32_t done = 0; done < found.vertices; done++) {
        const int32_t *list = &g->targets[g->offsets[queue[done]]];
        const int64_t degree = bfs_degree(g, queue[done]);
        found.depth = level[queue[done]];
        found.edges += degree;
        for (int64_t i = 0; i < degree; i++) {
            if (level[list[i]] == BFS_UNREACHED) {
                level[list[i]] = found.depth + 1;
                queue[found.vertices++] = list[i];
            }
        }
    }
    return found;
}

static bool is_almost_nothing(const bfs_view *g, reach found) {
    return found.vertices == 1 || found.vertices < g->n / 20;
}

// A list is in rising order, so its ends show whether it holds more than self-loops.
static bool has_neighbours(const bfs_view *g, int32_t vertex) {
    return bfs_degree(g, vertex) > 0 && (g->targets[g->offsets[vertex]] != vertex ||
                                         g->targets[g->offsets[vertex + 1] - 1] != vertex);
}

// Draws a few vertices with neighbours, until one is not stranded in a corner of the graph.
static reach search_from_seed(const bfs_view *g, uint64_t seed, int32_t *level, int32_t *queue) {
    pl_random random = pl_random_stream(seed, UINT64_MAX);
    reach found = {0};
    for (int32_t draw = 0; draw < 8 && (draw == 0 || is_almost_nothing(g, found)); draw++) {
        int32_t source = (int32_t)pl_random_between(&random, 0, g->n - 1);
        for (int32_t passed = 0; passed < g->n && !has_neighbours(g, source); passed++) {
            source = (source + 1) % g->n;
        }
        found = search(g, source, level, queue);
    }
    return found;
}

// Tries the vertex of highest degree. It borrows the output `level`, which is not yet in use.
static void suggest_source(pl_problem *problem, reach found, int32_t *queue) {
    const bfs_view g = bfs_view_of(problem);
    const pl_graph *ids = &((const bfs_reference *)problem->reference)->graph;
    int32_t hub = 0;
    for (int32_t vertex = 1; vertex < g.n; vertex++) {
        hub = bfs_degree(&g, vertex) > bfs_degree(&g, hub) ? vertex : hub;
    }
    const reach better = search(&g, hub, g.level, queue);
    if (better.vertices / 2 >= found.vertices) {
        pl_strings_add(&problem->notes,
                       "source %s reaches only %s of %s vertices; --source %s reaches %s",
                       pl_graph_id_text(ids, found.source).text, pl_count_text(found.vertices).text,
                       pl_count_text(g.n).text, pl_graph_id_text(ids, hub).text,
                       pl_count_text(better.vertices).text);
    }
}

// `source` is the vertex that the user named, or -1.
static pl_status solve(pl_problem *problem, int32_t source, uint64_t seed, pl_error *error) {
    const bfs_view g = bfs_view_of(problem);
    bfs_reference *reference = problem->reference;
    reference->level = pl_allocate(g.n, sizeof(int32_t), "the reference levels", error);
    int32_t *queue = pl_allocate(g.n, sizeof(int32_t), "the reference search", error);
    if (reference->level == NULL || queue == NULL) {
        free(queue);
        return error->status;
    }
    const reach found = source >= 0 ? search(&g, source, reference->level, queue)
                                    : search_from_seed(&g, seed, reference->level, queue);
    if (is_almost_nothing(&g, found)) {
        suggest_source(problem, found, queue);
    }
    free(queue);
    pl_problem_set_size(problem, "source", found.source);
    pl_problem_set_size(problem, "depth", found.depth);
    problem->work = (double)found.edges;
    return PL_OK;
}

static pl_status add_outputs(pl_problem *problem, pl_error *error) {
    const int64_t n = pl_problem_size(problem, "n");
    if (!pl_problem_add(problem, "level", PL_OUTPUT, PL_INT32, pl_vector_shape(n), error) ||
        !pl_problem_add(problem, "parent", PL_OUTPUT, PL_INT32, pl_vector_shape(n), error)) {
        return error->status;
    }
    return PL_OK;
}

static void describe(const pl_request *request, const char *given, pl_problem *problem) {
    bfs_reference *reference = problem->reference;
    const char *slash = strrchr(given, '/');
    if (slash == NULL && strchr(given, ':') != NULL) {
        pl_format(reference->generator, sizeof reference->generator, "%s", given);
    }
    const int32_t source = bfs_view_of(problem).source;
    pl_format(problem->label, sizeof problem->label, "%s%s from %s",
              slash != NULL ? slash + 1 : given, reference->undirected ? " undirected" : "",
              pl_graph_id_text(&reference->graph, source).text);
    if (pl_request_value(request, "--out") != NULL && !bfs_ids_are_numbers(&reference->graph)) {
        pl_strings_add(&problem->notes,
                       "the ids are not all 64-bit numbers, so --out numbers the vertices from 0 "
                       "in their order of first appearance in the file");
    }
}

static pl_status make(const pl_request *request, bool undirected, pl_problem *problem,
                      pl_error *error) {
    bfs_reference *reference = pl_allocate(1, sizeof *reference, "the reference", error);
    if (reference == NULL) {
        return error->status;
    }
    problem->reference = reference;
    reference->undirected = undirected || pl_request_value(request, "--undirected") != NULL;

    const char *given = pl_request_value(request, "--graph");
    const pl_graph_request wanted = {.source = given != NULL ? given : DEFAULT_GRAPH,
                                     .format = pl_request_value(request, "--format"),
                                     .undirected = reference->undirected,
                                     .seed = request->seed};
    PL_TRY(pl_graph_load(&wanted, &reference->graph, &problem->notes, error));

    int32_t source = -1;
    const char *named = pl_request_value(request, "--source");
    if (named != NULL) {
        PL_TRY(pl_graph_find(&reference->graph, named, &source, error));
    }
    const char *copy = pl_request_value(request, "--save-graph");
    if (copy != NULL) {
        PL_TRY(pl_graph_write(&reference->graph, copy, error));
    }
    PL_TRY(pl_problem_add_graph(problem, &reference->graph, error));
    PL_TRY(add_outputs(problem, error));
    PL_TRY(solve(problem, source, request->seed, error));
    describe(request, wanted.source, problem);
    return PL_OK;
}

pl_status bfs_make(const pl_request *request, pl_problem *problem, pl_error *error) {
    return make(request, false, problem, error);
}

pl_status bfs_make_undirected(const pl_request *request, pl_problem *problem, pl_error *error) {
    return make(request, true, problem, error);
}

void bfs_release(void *reference) {
    bfs_reference *owned = reference;
    if (owned != NULL) {
        pl_graph_free(&owned->graph);
        free(owned->level);
        free(owned);
    }
}
