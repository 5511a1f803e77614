#include "problem/cases.h"

#include "problem/sizes.h"

#include <parlab/sizes.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { RANDOM_CASES = 12, COLUMNS = 4, LONG_SIDE = 4211 };

static const pl_bulk ladder_bulk = {.work = 2e6, .elements = 1e6};
static const pl_bulk growth_bulk = {.work = 1e5, .elements = 3e4};

// Ones, primes, equal and unequal sizes, and either side of the usual tiles. The first is small
// with no two sizes equal, which is where the pattern of a mistake shows best.
static const int64_t ladder[][COLUMNS] = {
    {2, 3, 5, 2},  {1, 1, 1, 1},   {2, 2, 2, 1},    {5, 3, 2, 3},    {1, 7, 1, 5},   {3, 1, 5, 2},
    {7, 2, 1, 1},  {8, 8, 8, 2},   {7, 9, 8, 7},    {16, 16, 16, 2}, {15, 17, 9, 3}, {9, 7, 3, 17},
    {64, 4, 4, 2}, {4, 64, 64, 1}, {33, 65, 31, 1}, {65, 33, 67, 3}};

// By the number of sizes. The last of each spans several work-groups, and ends in a partial one.
static const int64_t for_detectors[][3][COLUMNS] = {
    {{5}, {37}, {331}},
    {{5, 3}, {37, 5}, {131, 19}},
    {{2, 5, 3, 3}, {5, 19, 3, 2}, {19, 35, 21, 2}},
};

static int32_t free_sizes(const pl_description *d) {
    int32_t count = 0;
    for (int32_t i = 0; i < d->size_count; i++) {
        count += d->sizes[i].is_index ? 0 : 1;
    }
    return count;
}

static void add(const pl_description *d, pl_sizes sizes, pl_strings *cases) {
    const pl_short_text options = pl_sizes_text(d, &sizes);
    if (!pl_strings_contain(cases, options.text)) {
        pl_strings_add(cases, "%s", options.text);
    }
}

static void add_if_small(const pl_description *d, pl_sizes sizes, pl_strings *cases) {
    const pl_bulk bulk = pl_bulk_of(d, &sizes);
    if (cases->count == 0 ||
        (bulk.work <= ladder_bulk.work && bulk.elements <= ladder_bulk.elements)) {
        add(d, sizes, cases);
    }
}

static pl_sizes from_row(const pl_description *d, const int64_t *row, int32_t turn) {
    int64_t wanted[PL_MOST_DESCRIBED_SIZES];
    for (int32_t i = 0; i < PL_COUNT(wanted); i++) {
        wanted[i] = i < COLUMNS ? row[i] : 1 + (turn + i) % 3;
    }
    return pl_sizes_near(d, wanted, turn);
}

// One size is long, and the others are 2 or 3.
static pl_sizes thin(const pl_description *d, int32_t axis, int64_t length) {
    int64_t wanted[PL_MOST_DESCRIBED_SIZES];
    for (int32_t i = 0; i < PL_COUNT(wanted); i++) {
        wanted[i] = i == axis ? length : 2 + (i + axis) % 2;
    }
    return pl_sizes_near(d, wanted, axis);
}

static void add_ladder(const pl_description *d, pl_strings *cases) {
    for (int32_t i = 0; i < PL_COUNT(ladder); i++) {
        add_if_small(d, from_row(d, ladder[i], i), cases);
    }
    // Chance seldom makes every value negative, which is what a maximum that starts at 0 needs.
    const pl_sizes small = from_row(d, ladder[3], 0);
    pl_strings_add(cases, "%s --values lowest", pl_sizes_text(d, &small).text);
    pl_strings_add(cases, "%s --values highest", pl_sizes_text(d, &small).text);
    static const int64_t lengths[] = {63, 256, 257, 1025};
    for (int32_t i = 0; i < PL_COUNT(lengths); i++) {
        for (int32_t axis = 0; axis < free_sizes(d); axis++) {
            add_if_small(d, thin(d, axis, lengths[i]), cases);
        }
    }
    add(d, pl_sizes_reaching(d, growth_bulk), cases);
}

static void add_random(const pl_description *d, pl_random *random, pl_strings *cases) {
    const int64_t side = (int64_t)fmin(pow(64000.0, 1.0 / free_sizes(d)), 5000.0);
    for (int32_t turn = 0; turn < RANDOM_CASES; turn++) {
        int64_t wanted[PL_MOST_DESCRIBED_SIZES];
        for (int32_t i = 0; i < PL_COUNT(wanted); i++) {
            wanted[i] = pl_random_between(random, 1, side);
        }
        add_if_small(d, pl_sizes_near(d, wanted, turn), cases);
    }
}

// Whole tiles: every size is one power of two.
static pl_sizes whole_tiles(const pl_description *d, int64_t longest, pl_bulk most) {
    for (int64_t side = longest;; side /= 2) {
        const int64_t wanted[PL_MOST_DESCRIBED_SIZES] = {side, side, side, side, side, side};
        const pl_sizes sizes = pl_sizes_near(d, wanted, 0);
        const pl_bulk bulk = pl_bulk_of(d, &sizes);
        if (side == 1 || (bulk.work <= most.work && bulk.elements <= most.elements)) {
            return sizes;
        }
    }
}

static void add_sizes(const pl_description *d, pl_case_set set, pl_random *random,
                      pl_strings *cases) {
    switch (set) {
    case PL_CASES_LADDER:
        add_ladder(d, cases);
        break;
    case PL_CASES_RANDOM:
        add_random(d, random, cases);
        break;
    case PL_CASES_DETECTOR:
        for (int32_t i = 0; i < 3; i++) {
            const int64_t *row = for_detectors[pl_max(0, pl_min(free_sizes(d), 3) - 1)][i];
            add_if_small(d, from_row(d, row, i + 1), cases);
        }
        break;
    case PL_CASES_COST:
    case PL_CASES_KERNEL_PROFILE:
        add(d, whole_tiles(d, 4096, growth_bulk), cases);
        break;
    case PL_CASES_HOST_PROFILE:
        add(d, whole_tiles(d, 1 << 18, (pl_bulk){.work = 4.2e6, .elements = 6e5}), cases);
        break;
    case PL_CASES_PICTURE:
        add(d, whole_tiles(d, 256, (pl_bulk){.work = 1e4, .elements = 2100}), cases);
        break;
    }
}

static void add_graphs(const char *list, pl_strings *cases) {
    pl_strings graphs = {0};
    pl_strings_split(&graphs, list, " ");
    for (int32_t i = 0; i < graphs.count; i++) {
        pl_strings_add(cases, "--graph %s", graphs.items[i]);
    }
    pl_strings_free(&graphs);
}

// No grid is so large that its shortest paths cannot be counted in an int.
static void add_graph_set(pl_case_set set, pl_random *random, pl_strings *cases) {
    static const char *const fixed[] = {
        [PL_CASES_LADDER] = ("path:1 path:3 grid:2x2 star:5 messy:7 grid:3x3 messy:13 grid:9x7 "
                             "messy:65 path:67 grid:17x15 kron:9 messy:1025 uniform:11"),
        [PL_CASES_RANDOM] = "",
        [PL_CASES_DETECTOR] = "grid:3x3 grid:7x5 messy:67 grid:13x11",
        [PL_CASES_COST] = "uniform:8",
        [PL_CASES_HOST_PROFILE] = "kron:13",
        [PL_CASES_KERNEL_PROFILE] = "kron:9",
        [PL_CASES_PICTURE] = "grid:8x6",
    };
    add_graphs(fixed[set], cases);
    for (int32_t round = 0; set == PL_CASES_RANDOM && round < RANDOM_CASES / 2; round++) {
        const int64_t width = pl_random_between(random, 1, 16);
        pl_strings_add(cases, "--graph grid:%" PRId64 "x%" PRId64, width,
                       pl_random_between(random, 1, 16));
        pl_strings_add(cases, "--graph messy:%" PRId64, pl_random_between(random, 2, 700));
    }
}

// Gives whether the file has any.
static bool add_given(const pl_description *d, const char *set, pl_strings *cases) {
    const json_t *list = json_object_get(d->cases, set);
    for (size_t i = 0; i < json_array_size(list); i++) {
        pl_strings_add(cases, "%s", json_string_value(json_array_get(list, i)));
    }
    return list != NULL;
}

void pl_problem_cases(const pl_problem_type *type, pl_case_set set, pl_random *random,
                      pl_strings *cases) {
    const pl_description *d = type->description;
    if (d == NULL) {
        const int32_t before = cases->count;
        type->cases(set, random, cases);
        if (set > PL_CASES_COST && cases->count == before) {
            type->cases(PL_CASES_COST, random, cases);
        }
        return;
    }
    static const char *const names[] = {[PL_CASES_DETECTOR] = "detector",
                                        [PL_CASES_COST] = "cost",
                                        [PL_CASES_HOST_PROFILE] = "profile",
                                        [PL_CASES_KERNEL_PROFILE] = "cost",
                                        [PL_CASES_PICTURE] = "picture"};
    if (names[set] != NULL && add_given(d, names[set], cases)) {
        return;
    }
    pl_strings own = {0};
    if (d->has_graph) {
        add_graph_set(set, random, &own);
    } else {
        add_sizes(d, set, random, &own);
    }
    pl_strings_add_all(cases, &own);
    pl_strings_free(&own);
    if (set == PL_CASES_LADDER) {
        add_given(d, "ladder", cases);
    }
}

// No size is taken below 2 or made equal to another, where different mistakes begin to look alike.
// An odd size stays odd at first, since that is so often the cause.
static void shrink(const pl_problem *problem, pl_strings *cases) {
    const pl_description *d = problem->type->description;
    int64_t now[PL_MOST_DESCRIBED_SIZES] = {0};
    int32_t count = 0;
    for (int32_t i = 0; i < d->size_option_count; i++) {
        for (int32_t j = 0; j < d->size_options[i].count; j++) {
            const pl_size_rule *size = &d->sizes[d->size_options[i].sizes[j]];
            if (!size->is_index) {
                now[count++] = pl_problem_size(problem, size->name);
            }
        }
    }
    for (int32_t i = 0; i < problem->array_count; i++) {
        count = problem->arrays[i].sparse ? 0 : count; // Its size is the point.
    }
    const pl_sizes unshrunk = pl_sizes_near(d, now, 0);
    for (int32_t step = 0; step < 3 * count; step++) {
        const int32_t axis = step % count;
        int64_t wanted[PL_MOST_DESCRIBED_SIZES];
        memcpy(wanted, now, sizeof wanted);
        const int64_t size = now[axis];
        const int64_t steps[] = {size / 4 * 2 + size % 2, size - size / 8,
                                 size < 64 ? size - 1 : 0};
        wanted[axis] = steps[step / count];
        bool tells = wanted[axis] >= 2;
        for (int32_t other = 0; other < count; other++) {
            tells = tells && wanted[axis] != now[other];
        }
        const pl_sizes smaller = pl_sizes_near(d, wanted, 0);
        if (tells && memcmp(smaller.items, unshrunk.items, sizeof smaller.items) != 0) {
            add(d, smaller, cases);
        }
    }
}

static void size_options(int64_t size, pl_text *options) {
    pl_text_add(options, "--size %" PRId64, size);
}

static void graph_options(int64_t scale, pl_text *options) {
    pl_text_add(options, "--graph kron:%" PRId64, scale);
}

// Powers of two, from a thousand steps of work to a few hundred million.
static void derive_family(pl_description *d) {
    const pl_size_option *option = d->size_options;
    if (d->has_graph) {
        d->families[0] =
            (pl_family){"kron", graph_options, "8,10,12,14,16,18", 16, "n", "vertices"};
    } else if (strcmp(option->name, "--size") == 0) {
        const pl_size_rule *first = &d->sizes[option->sizes[0]];
        d->families[0] = (pl_family){"size", size_options, "", 0, first->name, first->name};
        double work = 500.0;
        for (int64_t side = 1; (double)side <= json_number_value(first->high); side *= 2) {
            const int64_t wanted[PL_MOST_DESCRIBED_SIZES] = {side, side, side, side, side, side};
            const pl_sizes sizes = pl_sizes_near(d, wanted, 0);
            const pl_bulk bulk = pl_bulk_of(d, &sizes);
            if ((double)side >= json_number_value(first->low) && bulk.work > 3.0 * work &&
                bulk.work < 5e8 && bulk.elements < 1e8) {
                pl_text_add(&d->family_sizes, "%s%" PRId64, d->family_sizes.length > 0 ? "," : "",
                            side);
                d->families[0].focus = bulk.work < 5e7 ? side : d->families[0].focus;
                work = bulk.work;
            }
        }
        d->families[0].sizes = d->family_sizes.data;
    }
    d->type.families = d->families[0].sizes != NULL ? d->families : NULL;
}

static void derive_long_cases(pl_description *d) {
    if (d->has_graph) {
        add_graphs("star:4211 messy:4211 kron:13 uniform:16", &d->long_cases);
        return;
    }
    for (int32_t axis = 0; axis < free_sizes(d); axis++) {
        add(d, thin(d, axis, LONG_SIDE), &d->long_cases);
    }
    add(d, pl_sizes_reaching(d, (pl_bulk){6e5, 3e5}), &d->long_cases);
    add(d, pl_sizes_reaching(d, (pl_bulk){5.5e6, 3e6}), &d->long_cases);
}

static void derive_growth_cases(pl_description *d) {
    if (d->has_graph) {
        add_graphs("uniform:5 uniform:10", &d->growth_cases);
        return;
    }
    const pl_sizes large = pl_sizes_reaching(d, growth_bulk);
    add(d, pl_sizes_reaching(d, (pl_bulk){pl_bulk_of(d, &large).work / 60.0, INFINITY}),
        &d->growth_cases);
    add(d, large, &d->growth_cases);
}

void pl_cases_derive(pl_description *d) {
    pl_problem_type *type = &d->type;
    if (!add_given(d, "long", &d->long_cases)) {
        derive_long_cases(d);
    }
    if (!add_given(d, "growth", &d->growth_cases)) {
        derive_growth_cases(d);
    }
    type->long_cases = (const char *const *)d->long_cases.items;
    for (int32_t i = 0; i < pl_min(d->growth_cases.count, 2); i++) {
        type->growth_cases[i] = d->growth_cases.items[i];
    }
    type->huge_case = json_string_value(json_array_get(json_object_get(d->cases, "huge"), 0));
    type->shrink = shrink;
    derive_family(d);
}
