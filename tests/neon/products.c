// Stands in for the harness, which needs libraries that a cross-compiler lacks. It runs each rung
// that is linked with it on ragged shapes of small whole numbers, and compares every cell.
#include "matmul.h"
#include "vector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const pl_variant *variants[8];
static int variant_count;
static struct {
    int64_t m, k, n, transposes;
    int32_t pack, block; // The knobs, or -1 for their defaults.
    float *a, *b, *c;
    void *scratch;
} now;

void pl_variant_register(pl_variant *variant) { variants[variant_count++] = variant; }

int64_t pl_problem_size(const pl_problem *problem, const char *name) {
    (void)problem;
    if (name[0] == 't') {
        return now.transposes & (strcmp(name, "transpose_a") == 0 ? 1 : 2);
    }
    return name[0] == 'm' ? now.m : (name[0] == 'k' ? now.k : now.n);
}

void *pl_problem_data(const pl_problem *problem, const char *name) {
    (void)problem;
    return name[0] == 'a' ? now.a : (name[0] == 'b' ? now.b : now.c);
}

int32_t pl_knob(pl_job *job, const char *name, int32_t fallback) {
    (void)job;
    const int32_t set = strcmp(name, "pack") == 0 ? now.pack : now.block;
    return set >= 0 ? set : fallback;
}

void *pl_scratch(pl_job *job, int64_t count, size_t element_size) {
    (void)job;
    free(now.scratch);
    return now.scratch = calloc(count, element_size);
}

void pl_job_describe(pl_job *job, const char *format, ...) { (void)job, (void)format; }
void pl_job_fail(pl_job *job, const char *format, ...) { (void)job, (void)format, abort(); }

static float *numbers(int64_t count, int64_t step) {
    float *values = calloc(count, sizeof *values);
    for (int64_t i = 0; i < count; i++) {
        values[i] = (float)((i * i + step * i) % 13 - 6);
    }
    return values;
}

static int wrong_cells(const pl_variant *variant) {
    now.a = numbers(now.m * now.k, 3);
    now.b = numbers(now.k * now.n, 5);
    now.c = numbers(now.m * now.n, 7);
    pl_job job = {.state = calloc(1, variant->state_size + 1), .threads = 3};
    if (variant->resize != NULL) {
        variant->resize(&job);
    }
    variant->compute(&job);
    const matmul_view p = matmul_view_of(NULL);
    int wrong = 0;
    for (int64_t cell = 0; cell < p.m * p.n; cell++) {
        float sum = 0.0F;
        for (int64_t i = 0; i < p.k; i++) {
            sum += matmul_a(&p, cell / p.n, i) * matmul_b(&p, i, cell % p.n);
        }
        wrong += p.c[cell] != sum;
    }
    free(now.a), free(now.b), free(now.c), free(job.state);
    return wrong;
}

int main(void) {
    static const int64_t shapes[][3] = {{1, 1, 1},    {1, 530, 1},  {19, 70, 1},   {3, 70, 19},
                                        {20, 530, 3}, {7, 1, 17},   {13, 90, 8},   {6, 65, 16},
                                        {2, 9, 301},  {25, 33, 61}, {101, 17, 290}};
    int products = 0;
    int wrong = 0;
    for (int v = 0; v < variant_count; v++) {
        const int forms = variants[v]->arrange != NULL ? 1 : 4 * 3 * 2;
        for (int i = 0; i < PL_COUNT(shapes) * forms; i++, products++) {
            const int64_t *shape = shapes[i / forms];
            const int form = i % forms;
            now.m = shape[0], now.k = shape[1], now.n = shape[2];
            now.transposes = form % 4, now.pack = form / 4 % 3 - 1, now.block = form < 12 ? -1 : 9;
            wrong += wrong_cells(variants[v]);
        }
    }
    printf("%d lanes, %d registers: %d products, %d wrong cells\n", WIDTH, REGISTERS, products,
           wrong);
    return wrong != 0;
}
