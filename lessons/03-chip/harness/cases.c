// The problems that tests and the checker run, and how a failing one is made smaller.
#include "task.h"

#include <parlab/sizes.h>

#include <inttypes.h>

// Single reads, which plain files can solve too: ranks 1 to 8, then runs and slices that end on
// either side of a vector, a work-group and a page.
static const char *const reads[] = {
    "--shape 1 --chip 0:0",
    "--shape 5 --chip 0:3",
    "--shape 2x3 --chip 0:1",
    "--shape 2x3 --chip 1:2",
    "--shape 3x1x2 --chip 1:0",
    "--shape 2x3x2 --chip 1:0",
    "--shape 4x3x2 --chip 1:2",
    "--shape 3x3x3 --chip 1:1",
    "--shape 3x4x3x2 --chip 2:1",
    "--shape 2x2x2x3x5x7 --chip 2:1",
    "--shape 2x3x1x2x2x3x2 --chip 5:2",
    "--shape 2x3x2x1x2x3x2x2 --layout col --chip 1:1",
    "--shape 5x3x15 --chip 1:1",
    "--shape 16x3x16 --chip 1:2",
    "--shape 15x3x17 --chip 1:0",
    "--shape 257x3 --chip 1:1",
    "--shape 3x257 --chip 0:2",
    "--shape 1031x17 --chip 1:16",
    "--shape 523x3x2 --chip 1:2",
    "--shape 67x3x16 --chip 1:1",
    "--shape 2x1023 --chip 0:1",
    "--shape 2x1024 --chip 0:1",
    "--shape 3x2x1025 --chip 1:1",
    "--shape 2x20011 --chip 0:1",
};

// Scalars, slices that no merging simplifies, and each kind of run under each operation.
static const char *const combinations[] = {
    "--shape 5 --chip 0:4 --add random",
    "--shape 5 --chip 0:0 --assign random:7 --from 0:6",
    "--shape 2x3x5 --layout col --chip 2:4 --chip 0:1 --chip 0:2 --assign random",
    "--shape 2x3x2x2x3x2x2x4 --chip 6:1 --chip 4:2 --chip 1:0 --add random",
    "--shape 2x2x2x2x3x2x2x3 --chip 6:1 --chip 2:0 --assign random --from 6:1 --from 1:0",
    "--shape 1031x17 --chip 1:16 --add random",
    "--shape 1031x17 --chip 1:3 --assign random",
    "--shape 67x3x16 --chip 1:1 --assign random",
    "--shape 3x2x1025 --chip 1:1 --add random",
    "--shape 2x20011 --chip 0:1 --add random",
    "--shape 3x20011 --chip 0:1 --assign random",
};

static const char *const for_detectors[] = {
    "--shape 2x3x2 --chip 1:1",  "--shape 7x3 --chip 1:2",     "--shape 3x2x5 --chip 1:1",
    "--shape 5x3x12 --chip 1:2", "--shape 17x2x67 --chip 1:1",
};

const char *const chip_long_cases[] = {
    "--shape 4211x3x2 --chip 1:1",  "--shape 2x3x4211 --chip 1:1",    "--shape 3x4211x2 --chip 1:1",
    "--shape 547x2x557 --chip 1:1", "--shape 1733x2x1741 --chip 1:1", NULL,
};

static void add_all(pl_strings *cases, const char *const *list, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        pl_strings_add(cases, "%s", list[i]);
    }
}

static void add_task(pl_strings *cases, const chip_task *task) {
    pl_text options = {0};
    chip_task_options(task, &options);
    pl_strings_add(cases, "%s", pl_text_string(&options));
    pl_text_free(&options);
}

// Every operation on every axis of a tensor whose extents are distinct primes, so that no wrong
// stride can pass for the right one.
static void add_every_operation(pl_strings *cases, const char *layout) {
    static const int32_t extents[] = {2, 3, 5, 7, 11};
    for (int32_t axis = 0; axis < PL_COUNT(extents); axis++) {
        char chip[80];
        pl_format(chip, sizeof chip, "--shape 2x3x5x7x11%s --chip %d:%d", layout, axis,
                  extents[axis] * 2 / 3);
        pl_strings_add(cases, "%s", chip);
        pl_strings_add(cases, "%s --add random", chip);
        pl_strings_add(cases, "%s --assign random", chip);
        pl_strings_add(cases, "%s --assign random --from %d:1", chip, (axis + 2) % 5);
        pl_strings_add(cases, "%s --chip %d:1", chip, (axis + 1) % 4);
    }
}

static void add_random_case(pl_random *random, pl_strings *cases) {
    pl_shape shape = {.rank = (int32_t)pl_random_between(random, 1, PL_MAX_RANK)};
    shape.layout = pl_random_between(random, 0, 1) == 0 ? PL_ROW_MAJOR : PL_COL_MAJOR;
    for (int32_t axis = 0; axis < shape.rank; axis++) {
        shape.extent[axis] = pl_random_between(random, 1, shape.rank > 3 ? 4 : 24);
    }
    // Half are single reads, which is all that a plain file is tried on.
    const bool is_plain = pl_random_between(random, 0, 1) == 0;
    const int64_t cut_count = is_plain ? 1 : pl_random_between(random, 1, pl_min(shape.rank, 3));
    chip_task task = {.operation = CHIP_READ, .in = chip_select_all(shape)};
    while (task.in.cut_count < cut_count) {
        const int32_t axis = (int32_t)pl_random_between(random, 0, task.in.slice.rank - 1);
        chip_select(&task.in, axis, pl_random_between(random, 0, task.in.slice.extent[axis] - 1));
    }
    pl_text options = {0};
    chip_task_options(&task, &options);
    const int64_t operation = is_plain ? 0 : pl_random_between(random, 0, 3);
    if (operation > 0) {
        pl_text_add(&options, " %s random", operation == 1 ? "--add" : "--assign");
    }
    if (operation == 3) {
        pl_text_add(&options, " --from %" PRId64 ":1",
                    pl_random_between(random, 0, task.in.slice.rank));
    }
    pl_strings_add(cases, "%s", pl_text_string(&options));
    pl_text_free(&options);
}

void chip_cases(pl_case_set set, pl_random *random, pl_strings *cases) {
    switch (set) {
    case PL_CASES_LADDER:
        add_all(cases, reads, PL_COUNT(reads));
        add_every_operation(cases, "");
        add_every_operation(cases, " --layout col");
        add_all(cases, combinations, PL_COUNT(combinations));
        break;
    case PL_CASES_RANDOM:
        for (int32_t i = 0; i < 12; i++) {
            add_random_case(random, cases);
        }
        break;
    case PL_CASES_DETECTOR:
        add_all(cases, for_detectors, PL_COUNT(for_detectors));
        break;
    case PL_CASES_COST:
        pl_strings_add(cases, "--shape 16x3x256 --chip 1:1");
        break;
    case PL_CASES_HOST_PROFILE:
        pl_strings_add(cases, "--shape 512x3x256 --chip 1:1");
        break;
    case PL_CASES_KERNEL_PROFILE:
        pl_strings_add(cases, "--shape 64x3x256 --chip 1:1");
        break;
    case PL_CASES_PICTURE:
        pl_strings_add(cases, "--shape 8x3x32 --chip 1:1");
        break;
    }
}

// The same chips of another shape, with any index that no longer fits moved to the end.
static chip_selection reselect(const chip_selection *old, pl_shape shape) {
    chip_selection selection = chip_select_all(shape);
    for (int32_t i = 0; i < old->cut_count; i++) {
        const int32_t axis = old->cuts[i].axis;
        chip_select(&selection, axis, pl_min(old->cuts[i].index, selection.slice.extent[axis] - 1));
    }
    return selection;
}

static void add_with_extent(pl_strings *cases, const chip_task *task, int32_t axis,
                            int64_t extent) {
    const chip_selection *tensor = chip_tensor_of(task);
    pl_shape shape = tensor->whole;
    shape.extent[axis] = extent;
    const chip_selection smaller = reselect(tensor, shape);
    chip_task next = {task->operation, .in = smaller, .out = smaller};
    if (task->operation == CHIP_ASSIGN) {
        // The other tensor has to shrink too: put its chipped axes back around the new slice.
        shape = smaller.slice;
        for (int32_t i = task->in.cut_count - 1; i >= 0; i--) {
            chip_insert_axis(&shape, task->in.cuts[i].axis, task->in.cuts[i].extent);
        }
        next.in = reselect(&task->in, shape);
    }
    add_task(cases, &next);
}

void chip_shrink(const pl_problem *problem, pl_strings *cases) {
    const chip_task *task = problem->reference;
    const pl_shape *shape = &chip_tensor_of(task)->whole;
    if (task->sparse) {
        return; // Its size is the point.
    }
    if (chip_is_single_read(task) && (shape->rank > 3 || shape->layout == PL_COL_MAJOR)) {
        // The same memory, under the three extents that a plain file is given.
        const chip_cut *cut = &task->in.cuts[0];
        pl_strings_add(cases, "--shape %" PRId64 "x%" PRId64 "x%" PRId64 " --chip 1:%" PRId64,
                       cut->outer, cut->extent, cut->inner, cut->index);
    }
    for (int32_t axis = 0; axis < shape->rank; axis++) {
        if (shape->extent[axis] > 3) {
            add_with_extent(cases, task, axis, shape->extent[axis] / 2);
        }
    }
    for (int32_t axis = 0; axis < shape->rank; axis++) {
        if (shape->extent[axis] > 1) {
            add_with_extent(cases, task, axis, shape->extent[axis] - 1);
        }
    }
}
