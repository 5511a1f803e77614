// The shapes on which variants are tested, and the way from a failing shape to a smaller one.
//
// Integers show a single lost or repeated term at any K. Reals show lost precision, and code that
// is right only for whole numbers.
#include "extents.h"
#include "problem.h"
#include "reference.h"

// The options of a case besides its size.
enum { REAL = 0, INTEGER = 1, FLIP_A = 2, FLIP_B = 4 };

typedef struct {
    int64_t m, k, n;
    uint32_t options;
} test_case;

// Lists end with a case of no rows.
static const test_case small_ladder[] = {
    {1, 1, 1, INTEGER},
    {2, 2, 2, INTEGER},
    {1, 7, 1, REAL},
    {3, 1, 5, INTEGER},
    {2, 3, 5, INTEGER},
    {5, 3, 2, REAL},
    {4, 4, 4, INTEGER},
    {3, 5, 7, INTEGER | FLIP_A},
    {7, 5, 3, INTEGER | FLIP_B},
    {5, 11, 6, REAL | FLIP_A | FLIP_B},
    {8, 8, 8, INTEGER},
    {7, 9, 8, INTEGER},
    {9, 7, 17, REAL},
    {16, 16, 16, INTEGER},
    {15, 17, 9, INTEGER},
    {17, 15, 31, REAL | FLIP_A},
    {1, 65, 33, INTEGER},
    {33, 63, 1, INTEGER | FLIP_B},
    {31, 33, 15, INTEGER},
    {32, 32, 32, REAL},
    {3, 127, 7, INTEGER},
    {6, 129, 4, INTEGER},
    {33, 31, 65, INTEGER | FLIP_A | FLIP_B},
    {65, 17, 63, INTEGER},
    {0},
};

// These cross the cache blocks in each direction, and a GPU's largest tiles.
static const test_case blocked_ladder[] = {
    {64, 64, 64, REAL},
    {63, 65, 127, REAL | FLIP_B},
    {128, 128, 128, INTEGER},
    {129, 33, 131, INTEGER},
    {127, 257, 129, INTEGER | FLIP_A},
    {5, 4099, 3, REAL},
    {13, 19, 4111, INTEGER},
    {1031, 21, 35, INTEGER | FLIP_B},
    {259, 1033, 67, INTEGER},
    {0},
};

// These cross work-groups, chunks and slices of k.
static const test_case long_sum_ladder[] = {
    {2, 255, 3, INTEGER},
    {4, 257, 2, REAL},
    {129, 9, 127, INTEGER},
    {8, 4096, 8, INTEGER},
    {5, 4099, 3, REAL},
    {7, 3001, 9, INTEGER | FLIP_A},
    {11, 2053, 5, INTEGER | FLIP_B},
    {32, 1028, 32, INTEGER},
    {35, 601, 37, INTEGER | FLIP_A | FLIP_B},
    {2, 131101, 3, INTEGER},
    {0},
};

// No two extents are equal or a multiple of 4. The later ones refill a tile of 16 at least twice,
// and the last has full and partial groups of 16 both down and across.
static const test_case detector_cases[] = {
    {2, 5, 3, INTEGER},
    {5, 37, 3, INTEGER},
    {19, 35, 21, INTEGER},
    {0},
};

// The same, with one sum that spans several groups of 256.
static const test_case long_sum_detector_cases[] = {
    {2, 5, 3, INTEGER}, {3, 37, 5, INTEGER}, {3, 531, 2, INTEGER}, {17, 35, 18, INTEGER}, {0},
};

// Square, so that swapped operands stay in bounds; then ragged in two ways.
const char *const matmul_telling_cases[] = {"--size 21 --values integer",
                                            "--size 19x37x21 --values integer",
                                            "--size 21x19x37 --values integer", NULL};

const char *const matmul_long_cases[] = {
    "--size 4211x3x2 --values integer",    "--size 2x3x4211 --values integer",
    "--size 3x4211x2 --values integer",    "--size 67x69x71 --values integer",
    "--size 141x139x149 --values integer", NULL,
};

static void add_case(pl_strings *cases, test_case item) {
    const matmul_extents size = {.m = item.m, .k = item.k, .n = item.n};
    pl_strings_add(cases, "--size %s%s%s%s", matmul_extents_text(size).text,
                   item.options & INTEGER ? " --values integer" : "",
                   item.options & FLIP_A ? " --transpose-a" : "",
                   item.options & FLIP_B ? " --transpose-b" : "");
}

static void add_cases(pl_strings *cases, const test_case *list) {
    for (; list->m != 0; list++) {
        add_case(cases, *list);
    }
}

// Every other case is free of transposes, so that a plain file gets its share.
static void add_random_cases(pl_strings *cases, pl_random *random, int64_t side, int64_t depth) {
    for (int32_t i = 0; i < 12; i++) {
        test_case item = {0};
        item.m = pl_random_between(random, 1, side);
        item.k = pl_random_between(random, 1, depth);
        item.n = pl_random_between(random, 1, side);
        const int64_t options = i % 2 == 0 ? INTEGER : INTEGER | FLIP_A | FLIP_B;
        item.options = (uint32_t)pl_random_between(random, 0, options);
        add_case(cases, item);
    }
}

void matmul_cases(pl_case_set set, pl_random *random, pl_strings *cases) {
    switch (set) {
    case PL_CASES_LADDER:
        add_cases(cases, small_ladder);
        add_cases(cases, blocked_ladder);
        break;
    case PL_CASES_RANDOM:
        add_random_cases(cases, random, 80, 100);
        break;
    case PL_CASES_DETECTOR:
        add_cases(cases, detector_cases);
        break;
    case PL_CASES_COST:
        add_case(cases, (test_case){32, 32, 32, INTEGER});
        break;
    case PL_CASES_HOST_PROFILE:
        add_case(cases, (test_case){128, 128, 128, INTEGER});
        break;
    case PL_CASES_KERNEL_PROFILE:
        add_case(cases, (test_case){64, 32, 64, INTEGER});
        add_case(cases, (test_case){128, 32, 128, INTEGER});
        break;
    case PL_CASES_PICTURE:
        add_case(cases, (test_case){16, 16, 16, INTEGER});
        break;
    }
}

void matmul_long_sum_cases(pl_case_set set, pl_random *random, pl_strings *cases) {
    switch (set) {
    case PL_CASES_LADDER:
        add_cases(cases, small_ladder);
        add_cases(cases, long_sum_ladder);
        break;
    case PL_CASES_RANDOM:
        add_random_cases(cases, random, 20, 700);
        break;
    case PL_CASES_DETECTOR:
        add_cases(cases, long_sum_detector_cases);
        break;
    case PL_CASES_COST:
        add_case(cases, (test_case){4, 1024, 4, INTEGER});
        break;
    case PL_CASES_HOST_PROFILE:
        add_case(cases, (test_case){8, 8192, 8, INTEGER});
        break;
    case PL_CASES_KERNEL_PROFILE:
        add_case(cases, (test_case){8, 1024, 8, INTEGER});
        break;
    case PL_CASES_PICTURE:
        add_case(cases, (test_case){4, 32, 4, INTEGER});
        break;
    }
}

// Adds the case with other extents, unless they are no smaller or leave it empty.
static void add_smaller(pl_strings *cases, test_case now, int64_t m, int64_t k, int64_t n) {
    if (pl_min(m, pl_min(k, n)) >= 1 && m + k + n < now.m + now.k + now.n) {
        add_case(cases, (test_case){m, k, n, now.options});
    }
}

// Halving keeps an extent odd if it was, since a ragged edge is so often the cause.
static int64_t half(int64_t extent) { return extent / 2 | (extent & 1); }

void matmul_shrink(const pl_problem *problem, pl_strings *cases) {
    const matmul_values values = ((const matmul_reference *)problem->reference)->values;
    if (values != MATMUL_SEEDED_INTEGERS && values != MATMUL_SEEDED_REALS) {
        return;
    }
    const matmul_view p = matmul_view_of(problem);
    const test_case now = {p.m, p.k, p.n,
                           (values == MATMUL_SEEDED_INTEGERS ? INTEGER : 0U) |
                               (p.transpose_a ? FLIP_A : 0U) | (p.transpose_b ? FLIP_B : 0U)};
    const uint32_t simpler[] = {now.options | INTEGER, now.options & (INTEGER | FLIP_B),
                                now.options & (INTEGER | FLIP_A)};
    add_smaller(cases, now, half(p.m), half(p.k), half(p.n));
    for (int32_t i = 0; i < PL_COUNT(simpler); i++) {
        if (simpler[i] != now.options) {
            add_case(cases, (test_case){p.m, p.k, p.n, simpler[i]});
        }
    }
    add_smaller(cases, now, half(p.m), p.k, p.n);
    add_smaller(cases, now, p.m, p.k, half(p.n));
    add_smaller(cases, now, p.m, half(p.k), p.n);
    add_smaller(cases, now, p.m - 1, p.k, p.n);
    add_smaller(cases, now, p.m, p.k, p.n - 1);
    add_smaller(cases, now, p.m, p.k - 1, p.n);
}
