#include "cpu_design.h"

enum { MR = 6, STRIP = 16 * MR, ITEMS_PER_CORE = 8 };

void matmul_cpu_init(pl_job *job, matmul_cpu *cpu) {
    const int32_t native = pl_cl_device(job)->float_width;
    const int32_t width = pl_knob(job, "vector_floats", native >= 16 ? 16 : native >= 8 ? 8 : 4);
    if (width != 4 && width != 8 && width != 16) {
        pl_job_fail(job, "the knob vector_floats must be 4, 8 or 16, not %d", width);
        return;
    }
    // Processors with vectors of 16 floats have 32 registers instead of 16, and larger caches.
    const int32_t vectors = width == 16 ? 4 : 2;
    const int32_t nr = vectors * width;
    cpu->wanted = (matmul_blocking){.mr = MR, .nr = nr, .mc = 4096, .nc = 64L * vectors, .kc = 512};
    pl_job_describe(job, "CPU design %dx%d", MR, nr);
    cpu->kernel =
        pl_cl_kernel(job, "matmul/cpu_blocks.cl", "multiply_blocks",
                     "-DWIDTH=%d -DMR=%d -DVECTORS=%d -DSTRIP=%d", width, MR, vectors, STRIP);
}

void matmul_cpu_resize(pl_job *job, matmul_cpu *cpu) {
    const int64_t cores = pl_cl_device(job)->compute_units;
    const matmul_blocking fit = matmul_blocking_fit(job, cpu->wanted, cores);
    cpu->blocking = fit;
    cpu->items = pl_min(fit.count, cores * ITEMS_PER_CORE);
    cpu->room = pl_cl_scratch(job, "room", cpu->items * (fit.nc + STRIP) * fit.kc, sizeof(float));
}

void matmul_cpu_compute(pl_job *job, const matmul_cpu *cpu) {
    const matmul_view p = matmul_view_of(job->problem);
    const matmul_blocking *fit = &cpu->blocking;
    pl_cl_launch(job, cpu->kernel, (pl_range){.global = {cpu->items}, .local = {1}},
                 PL_ARGUMENTS(pl_long(p.m), pl_long(p.n), pl_long(p.k), pl_long(fit->mc),
                              pl_long(fit->nc), pl_long(fit->kc), pl_mem(pl_cl_array(job, "a")),
                              pl_long(p.a_row_stride), pl_long(p.a_col_stride),
                              pl_mem(pl_cl_array(job, "b")), pl_long(p.b_row_stride),
                              pl_long(p.b_col_stride), pl_mem(pl_cl_array(job, "c")),
                              pl_mem(cpu->room)));
}
