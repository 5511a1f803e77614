// Memory bandwidth: the column sums of a few very long rows. It mostly reads, as a product does.
#include "problems.h"

#include "model/request.h"

#include <parlab/tensor.h>

static const pl_option options[] = {{"--bytes", "N", "roughly how much to read", PL_ONCE},
                                    {"--passes", "N", "times over, on the host", PL_ONCE},
                                    {0}};

static pl_status make(const pl_request *request, pl_problem *problem, pl_error *error) {
    enum { STEP = 8 * PL_WIDEST_VECTOR, STAGGER = 5 * PL_WIDEST_VECTOR };
    int64_t bytes = 1 << 20;
    PL_TRY(pl_request_integer(request, "--bytes", 1, INT64_C(1) << 40U, &bytes, error));
    int64_t passes = 1;
    PL_TRY(pl_request_integer(request, "--passes", 1, PL_MOST_PASSES, &passes, error));
    // Rows an even number of lines apart would compete for the same sets of the cache.
    const int64_t cols = bytes / PL_MEMORY_ROWS / 4 / STEP * STEP + STAGGER;
    float *in = pl_problem_add(problem, "in", PL_INPUT, PL_FLOAT32,
                               pl_matrix_shape(PL_MEMORY_ROWS, cols), error);
    if (in == NULL ||
        !pl_problem_add(problem, "out", PL_OUTPUT, PL_FLOAT32, pl_vector_shape(cols), error)) {
        return error->status;
    }
    pl_fill_integer(in, PL_MEMORY_ROWS * cols, 1000, request->seed, 0);
    pl_problem_set_size(problem, "cols", cols);
    pl_problem_set_size(problem, "passes", passes);
    // A later pass reads the sums too.
    problem->work = ((PL_MEMORY_ROWS + 2.0) * (double)passes - 1.0) * (double)cols * sizeof(float);
    pl_format(problem->label, sizeof problem->label, "%s", pl_bytes_text(problem->work).text);
    return PL_OK;
}

static void judge(const pl_problem *problem, pl_verdict *verdict) {
    const float *in = pl_problem_data(problem, "in");
    const float *out = pl_problem_data(problem, "out");
    const int64_t cols = pl_problem_size(problem, "cols");
    const double passes = (double)pl_problem_size(problem, "passes");
    for (int64_t col = 0; col < cols; col++) {
        double sum = 0.0;
        for (int64_t row = 0; row < PL_MEMORY_ROWS; row++) {
            sum += in[row * cols + col];
        }
        if (out[col] != sum * passes) {
            pl_format(verdict->message, sizeof verdict->message, "column %s has the wrong sum",
                      pl_count_text(col).text);
            return;
        }
    }
    verdict->pass = true;
}

PL_PROBLEM(.name = "ceiling-memory", .title = "the memory bandwidth", .options = options,
           .rate_unit = "GB/s", .rate_scale = 1e9, .make = make, .judge = judge);
