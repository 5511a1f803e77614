// The lesson's side of a problem: what the judge knows, and the steps that problem.c registers.
#ifndef BFS_REFERENCE_H
#define BFS_REFERENCE_H

#include "../bfs.h"

#include <parlab/graph.h>
#include <parlab/lesson.h>

typedef struct {
    int32_t *level;     // The right level of each vertex.
    pl_graph graph;     // Only its ids are kept: the edges have moved into the problem.
    char generator[64]; // As given to --graph; empty for a file.
    bool undirected;    // --undirected was given.
} bfs_reference;

// What is wrong with a vertex's parent, if the levels are taken to be right.
typedef enum {
    BFS_PARENT_VALID,
    BFS_PARENT_UNWRITTEN,
    BFS_PARENT_MISSING,      // -1, though the vertex is reached.
    BFS_PARENT_OF_UNREACHED, // Not -1, though it is not.
    BFS_PARENT_OF_SOURCE,    // The source is not its own parent.
    BFS_PARENT_NOT_A_VERTEX,
    BFS_PARENT_ITSELF,
    BFS_PARENT_WITHOUT_EDGE,
    BFS_PARENT_ON_WRONG_LEVEL,
} bfs_parent_fault;

static inline bool bfs_is_poison(int32_t value) { return (uint32_t)value == PL_POISON; }

bfs_parent_fault bfs_check_parent(const bfs_view *g, const int32_t *level, int32_t vertex);

// Whether every id of the graph fits in the file that bfs_save() writes.
bool bfs_ids_are_numbers(const pl_graph *graph);

pl_status bfs_make(const pl_request *request, pl_problem *problem, pl_error *error);
pl_status bfs_make_undirected(const pl_request *request, pl_problem *problem, pl_error *error);
pl_status bfs_save(const pl_problem *problem, const char *path, pl_error *error);
void bfs_release(void *reference);
void bfs_judge(const pl_problem *problem, pl_verdict *verdict);
void bfs_explain(const pl_problem *problem, pl_text *pattern, pl_text *map);
void bfs_draw_map(const bfs_view *g, const int32_t *expected, pl_text *map);
extern const char *const bfs_long_cases[];
void bfs_cases(pl_case_set set, pl_random *random, pl_strings *cases);
void bfs_shrink(const pl_problem *problem, pl_strings *cases);

extern const pl_family bfs_families[];
extern const pl_profile bfs_frontiers;

extern const pl_option bfs_options[];
extern const pl_parameter bfs_function_parameters[], bfs_kernel_parameters[];
extern const pl_reading bfs_readings[];
void bfs_preset(const pl_problem *problem);

// What the lesson's problem and that of its challenges have in common.
#define BFS_PROBLEM                                                                                \
    .options = bfs_options, .rate_unit = "edges/s", .rate_scale = 1,                               \
    .rate_counts =                                                                                 \
        "edges/s counts every edge out of a reached vertex, read or not. An undirected "           \
        "edge counts twice, so Graph500's rate would be half.",                                    \
    .judge = bfs_judge, .explain = bfs_explain, .save = bfs_save, .release = bfs_release,          \
    .cases = bfs_cases, .shrink = bfs_shrink, .function = {"bfs", bfs_function_parameters, NULL},  \
    .kernel = {"bfs_step", bfs_kernel_parameters, "global=n local=64"}, .preset = bfs_preset,      \
    .readings = bfs_readings, .long_cases = bfs_long_cases,                                        \
    .growth_cases = {"--graph uniform:5", "--graph uniform:10"}

#endif
