// Four bytes per work-item are too few to keep memory busy, so give each one more to move.
//
// How depends on the device. A CPU core wants one long share of the slice (tuned_cpu.cl). A GPU
// wants neighbouring work-items on neighbouring vectors, with several loads in flight for each
// (tuned_gpu.cl). Neither kernel has a shape compiled in.
#include "tuned/device.h"

enum { VECTOR = 4 };

typedef struct {
    bool gpu_design;
    cl_kernel kernel;
    chip_on_device chip;
    pl_range range;
    int64_t share;      // CPU: the elements of one work-item.
    bool streams;       // CPU: stores go past the cache.
    cl_mem reciprocals; // GPU: of each axis's extent.
} tuned_state;

static void plan_for_cpu(pl_job *job, tuned_state *self, chip_view runs) {
    self->kernel = pl_cl_kernel(job, "chip/tuned_cpu.cl", "chip_tuned_cpu", NULL);
    self->chip = chip_to_device(job, runs);
    // Several shares per core, so that one that starts late does not hold up the rest.
    const int64_t shares = (int64_t)pl_cl_device(job)->compute_units * 8;
    self->share = pl_round_up(pl_ceil_div(runs.count, shares), CHIP_LINE);
    self->range = (pl_range){.global = {pl_ceil_div(runs.count, self->share)}, .local = {1}};
    self->streams = chip_runs_should_stream(job, &runs);
    pl_job_describe(job, "CPU design%s", self->streams ? ", streaming stores" : "");
}

// The same slice, counted in vectors instead of floats.
static chip_view in_vectors(chip_view runs) {
    runs.count /= VECTOR;
    runs.start.in /= VECTOR;
    runs.start.out /= VECTOR;
    runs.axes[0].extent /= VECTOR;
    for (int32_t axis = 1; axis < runs.rank; axis++) {
        runs.axes[axis].in_stride /= VECTOR;
        runs.axes[axis].out_stride /= VECTOR;
    }
    return runs;
}

static cl_mem upload_reciprocals(pl_job *job, const chip_view *runs) {
    uint64_t reciprocals[PL_MAX_RANK];
    for (int32_t axis = 0; axis < PL_MAX_RANK; axis++) {
        reciprocals[axis] = UINT64_MAX / (uint64_t)runs->axes[axis].extent;
    }
    cl_mem buffer = pl_cl_scratch(job, "reciprocals", PL_MAX_RANK, sizeof reciprocals[0]);
    pl_cl_write(job, buffer, 0, sizeof reciprocals, reciprocals);
    return buffer;
}

static int32_t cells_per_item(pl_job *job, const chip_view *runs, bool vectors) {
    if (vectors) {
        return pl_knob(job, "vectors", 2);
    }
    // Far apart, each float already brings a line of its own, and more loads only crowd the cache.
    const bool scattered = pl_max(runs->axes[0].in_stride, runs->axes[0].out_stride) >= CHIP_LINE;
    return scattered ? 1 : pl_knob(job, "floats", 4);
}

static void plan_for_gpu(pl_job *job, tuned_state *self, chip_view runs) {
    const bool vectors = chip_runs_are_aligned(&runs, VECTOR);
    const char *cell = vectors ? "float4" : "float";
    const int32_t cells = cells_per_item(job, &runs, vectors);
    self->kernel = pl_cl_kernel(job, "chip/tuned_gpu.cl", "chip_tuned_gpu", "-DCELL=%s -DCELLS=%d",
                                cell, cells);
    self->chip = chip_to_device(job, vectors ? in_vectors(runs) : runs);
    self->reciprocals = upload_reciprocals(job, &self->chip.view);
    self->range = (pl_range){
        .global = {pl_ceil_div(self->chip.view.count, pl_max(cells, 1))},
        .local = {chip_group_size(job, self->kernel, pl_knob(job, "group", 256))},
    };
    pl_job_describe(job, "GPU design, %d x %s per work-item", cells, cell);
}

static void resize(pl_job *job) {
    tuned_state *self = job->state;
    self->gpu_design = pl_knob(job, "gpu_design", !pl_cl_device(job)->is_cpu) != 0;
    if (self->gpu_design) {
        plan_for_gpu(job, self, chip_runs_of(job->problem));
    } else {
        plan_for_cpu(job, self, chip_runs_of(job->problem));
    }
}

static void compute(pl_job *job) {
    const tuned_state *self = job->state;
    const chip_on_device *chip = &self->chip;
    const pl_argument count = pl_long(chip->view.count);
    const pl_argument rank = pl_int(chip->view.rank);
    if (self->gpu_design) {
        const chip_axis *slowest = &chip->view.axes[chip->view.rank - 1];
        pl_cl_launch(job, self->kernel, self->range,
                     PL_ARGUMENTS(count, pl_long(slowest->in_stride), pl_long(slowest->out_stride),
                                  rank, pl_mem(chip->axes), pl_mem(self->reciprocals),
                                  CHIP_ARRAYS(chip)));
    } else {
        pl_cl_launch(job, self->kernel, self->range,
                     PL_ARGUMENTS(count, pl_long(self->share), pl_int(self->streams), rank,
                                  pl_mem(chip->axes), CHIP_ARRAYS(chip)));
    }
}

static const pl_knob_range knobs[] = {
    {.name = "vectors", .gpu_values = {1, 2, 4, 8}},
    {.name = "floats", .gpu_values = {1, 2, 4, 8}},
    {.name = "group", .gpu_values = {64, 128, 256, 512}},
    {.name = "stream_from_mib", .cpu_values = {4, 16, 32, 64, 256}},
    {0},
};

static const char *const forms[] = {"gpu_design=1", "gpu_design=0,stream_from_mib=0", NULL};

PL_VARIANT(.lesson = "chip", .name = "opencl/tuned", .rung = 4,
           .idea = "more per work-item: long shares on a CPU, coalesced vectors on a GPU",
           .state_size = sizeof(tuned_state), .resize = resize, .compute = compute, .knobs = knobs,
           .forms = forms);
