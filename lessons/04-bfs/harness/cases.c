// The graphs that variants are tested on.
#include "reference.h"

#include <string.h>

// Vertex counts lie on either side of a bitmap word (32), a work-group (64, 256), a pulled block
// and a batch (1024). The stars' lists outgrow a piece of the device's queue, and a batch of post.
static const char *const ladder[] = {
    "path:1 --source 0",
    "path:2 --source 1",
    "path:3 --source 0",
    "grid:2x2 --source 0",
    "star:5 --source 2",
    "path:7 --source 2",
    "messy:7",
    "grid:3x3 --source 8",
    "messy:13",
    "messy:31",
    "kron:5",
    "messy:33 --undirected",
    "grid:9x7 --source 11",
    "uniform:6",
    "messy:65",
    "path:67 --source 66",
    "star:255 --source 254",
    "messy:257",
    "grid:31x33 --source 500",
    "messy:1025",
    "kron:11",
    "star:4099 --source 7",
    "uniform:12",
    "messy:10007",
    "star:40009 --source 40008",
    NULL,
};

// In a grid, two frontier vertices share nearly every new neighbour. In the last, such pairs lie on
// both sides of vertices 64, 128, 192 and 256, so they are in different work-groups.
static const char *const detector[] = {
    "grid:3x3 --source 0", "grid:7x5 --source 17", "messy:67", "grid:19x15 --source 142", NULL,
};

static const char *const cost[] = {"uniform:8 --source 0", NULL};

// One long list, then ever wider frontiers whose vertices share their neighbours.
const char *const bfs_long_cases[] = {
    "--graph star:4211 --source 7",
    "--graph messy:4211 --source 0",
    "--graph kron:13",
    "--graph uniform:16",
    NULL,
};

static void add_random(pl_random *random, pl_strings *cases) {
    for (int32_t round = 0; round < 3; round++) {
        const int32_t width = (int32_t)pl_random_between(random, 1, 24);
        const int32_t height = (int32_t)pl_random_between(random, 1, 24);
        pl_strings_add(cases, "--graph grid:%dx%d --source %d", width, height,
                       (int)pl_random_between(random, 0, width * height - 1));
        const int32_t n = (int32_t)pl_random_between(random, 2, 700);
        pl_strings_add(cases, "--graph messy:%d --source %d%s", n,
                       (int)pl_random_between(random, 0, n - 1), round == 0 ? " --undirected" : "");
        pl_strings_add(cases, "--graph messy:%d", (int)pl_random_between(random, 2, 3000));
        pl_strings_add(cases, "--graph %s:%d", round == 0 ? "uniform" : "kron",
                       (int)pl_random_between(random, 3, 10));
    }
}

static void add_fixed(const char *const *graphs, pl_strings *cases) {
    for (; *graphs != NULL; graphs++) {
        pl_strings_add(cases, "--graph %s", *graphs);
    }
}

void bfs_cases(pl_case_set set, pl_random *random, pl_strings *cases) {
    if (set == PL_CASES_LADDER) {
        add_fixed(ladder, cases);
    } else if (set == PL_CASES_RANDOM) {
        add_random(random, cases);
    } else if (set == PL_CASES_DETECTOR) {
        add_fixed(detector, cases);
    } else if (set == PL_CASES_COST) {
        add_fixed(cost, cases);
    } else if (set == PL_CASES_PICTURE) {
        pl_strings_add(cases, "--graph grid:8x6 --source 10");
    } else {
        pl_strings_add(cases, "--graph kron:%d", set == PL_CASES_HOST_PROFILE ? 13 : 10);
    }
}

// Adds a generator's graph of that size, from the same source or the nearest that it still has.
static void add_smaller(const pl_problem *problem, const char *family, const pl_shape *size,
                        pl_strings *cases) {
    const bool scaled = strcmp(family, "kron") == 0 || strcmp(family, "uniform") == 0;
    const int64_t n = scaled ? INT64_C(1) << size->extent[0] : pl_shape_count(size);
    const bfs_reference *reference = problem->reference;
    pl_strings_add(cases, "--graph %s:%s --source %d%s", family, pl_shape_text(size).text,
                   (int)pl_min(bfs_view_of(problem).source, n - 1),
                   reference->undirected ? " --undirected" : "");
}

// Halves each of a generator's numbers, and then takes one off each. A file has no smaller form.
void bfs_shrink(const pl_problem *problem, pl_strings *cases) {
    pl_strings parts = {0};
    pl_strings_split(&parts, ((const bfs_reference *)problem->reference)->generator, ":");
    pl_shape size = {0};
    pl_error ignored = {0};
    if (parts.count == 2 && pl_shape_parse(parts.items[1], "size", &size, &ignored) == PL_OK) {
        for (int32_t step = 0; step < 2 * size.rank; step++) {
            pl_shape smaller = size;
            int64_t *extent = &smaller.extent[step % size.rank];
            const bool halve = step < size.rank;
            if (*extent > (halve ? 2 : 1)) {
                *extent = halve ? *extent / 2 : *extent - 1;
                add_smaller(problem, parts.items[0], &smaller, cases);
            }
        }
    }
    pl_strings_free(&parts);
}
