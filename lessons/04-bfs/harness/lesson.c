// Lesson 4: the level and a parent of every vertex that a source reaches.
#include "reference.h"

const pl_option bfs_options[] = {
    {.name = "--graph",
     .value = "GRAPH",
     .help = "a file, or kron:SCALE, uniform:SCALE, grid:WxH, path:N, star:N or messy:N"},
    {.name = "--source",
     .value = "V",
     .help = "where to start, as named in the file (default: a seeded vertex with neighbours)"},
    {.name = "--undirected", .help = "add the reverse of every edge"},
    {.name = "--format", .value = "NAME", .help = "the file's format, if its content leaves doubt"},
    {.name = "--save-graph",
     .value = "FILE.el",
     .help = "write the graph as a list of edges",
     .use = PL_WRITES},
    {0},
};

const pl_parameter bfs_function_parameters[] = {
    {.name = "n", .passing = PL_PASS_INT},
    {.name = "offsets", .passing = PL_PASS_INPUT, .type = PL_INT64},
    {.name = "targets", .passing = PL_PASS_INPUT, .type = PL_INT32},
    {.name = "source", .passing = PL_PASS_INT},
    {.name = "level", .passing = PL_PASS_OUTPUT, .type = PL_INT32},
    {.name = "parent", .passing = PL_PASS_OUTPUT, .type = PL_INT32},
    {0},
};

const pl_parameter bfs_kernel_parameters[] = {
    {.name = "n", .passing = PL_PASS_INT},
    {.name = "offsets", .passing = PL_PASS_INPUT, .type = PL_INT64},
    {.name = "targets", .passing = PL_PASS_INPUT, .type = PL_INT32},
    {.name = "depth", .passing = PL_PASS_STEP},
    {.name = "level", .passing = PL_PASS_OUTPUT, .type = PL_INT32},
    {.name = "parent", .passing = PL_PASS_OUTPUT, .type = PL_INT32},
    {.name = "changed", .passing = PL_PASS_CHANGED, .type = PL_INT32},
    {0},
};

const pl_reading bfs_readings[] = {
    {"race", "lessons/04-bfs/README.md#pitfalls"},
    {"wrong-result", "lessons/04-bfs/README.md#the-problem"},
    {"out-of-bounds", "lessons/04-bfs/README.md#flatten-the-lists"},
    {"barrier", "lessons/04-bfs/README.md#one-launch-per-level"},
    {"launch", "lessons/04-bfs/README.md#one-launch-per-level"},
    {"timeout", "lessons/04-bfs/README.md#a-search-that-stops-early-or-never"},
    {"budget", "lessons/04-bfs/README.md#claim-a-vertex"},
    {0},
};

void bfs_preset(const pl_problem *problem) {
    const bfs_view g = bfs_view_of(problem);
    bfs_clear(&g, 0, g.n);
}

PL_LESSON(.name = "bfs", .title = "Breadth-first search", .number = 4, .make = bfs_make,
          .families = bfs_families, .profile = &bfs_frontiers, BFS_PROBLEM);
