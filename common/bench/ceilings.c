#include "bench/ceilings.h"

#include "bench/ceilings/problems.h"
#include "bench/selection.h"
#include "model/problem_types.h"
#include "model/registry.h"
#include "model/request.h"
#include "results/json.h"
#include "run/device_list.h"
#include "run/machine.h"

#include <inttypes.h>

enum { SAMPLES = 7 };

// Where a pair of ceilings is measured.
typedef struct {
    const pl_device *device; // NULL for the host.
    pl_worker_options worker;
    void (*show_activity)(const char *activity, double share);
    void (*note)(const char *text);
} site;

static pl_status time_ceiling(const site *where, const pl_problem_type *type, const char *options,
                              pl_result *result, pl_error *error) {
    pl_variant_ref variant = {.backend = where->device != NULL ? PL_OPENCL : PL_OPENMP};
    pl_format(variant.lesson, sizeof variant.lesson, "%s", type->name);
    pl_format(variant.name, sizeof variant.name, "%s/tuned", pl_backend_name(variant.backend));
    pl_problem problem;
    PL_TRY(pl_problem_make_case(type, options, 1, &problem, error));
    const pl_measure_options how = {.repeat = SAMPLES, .show_activity = where->show_activity};
    const pl_status status =
        pl_measure(type, &problem, &(pl_variant_run){&variant, where->worker, true, NULL}, 1, &how,
                   result, error);
    pl_problem_free(type, &problem);
    PL_TRY(status);
    return result->status == PL_RESULT_PASS ? PL_OK
                                            : PL_FAIL(error, PL_FAILED, "%s", result->message);
}

// A ceiling is the best that was seen, not the median.
static void add_ceiling(const site *where, const char *name, const char *options, const char *field,
                        json_t *ceilings) {
    const pl_problem_type *type = pl_problem_type_named(name);
    pl_result result;
    pl_error error = {0};
    if (time_ceiling(where, type, options, &result, &error) != PL_OK) {
        pl_error_set(&error, error.status, "%s was not measured on %s: %s", type->title,
                     where->device != NULL ? where->device->name : "the host", error.message);
        where->note(error.message);
        json_object_set_new(ceilings, field, json_null());
        return;
    }
    json_object_set_new(ceilings, field,
                        pl_json_number(result.work / result.seconds.min / type->rate_scale));
    if (result.description[0] != '\0') {
        json_object_set_new(ceilings, "vectors", pl_json_text(result.description));
    }
}

// Many threads may span several last-level caches. A GPU needs a long run to hide its launch.
static int64_t bytes_beyond_caches(bool gpu, int32_t threads) {
    const int64_t mebibyte = 1 << 20;
    const int64_t per_thread = 32 * mebibyte;
    return gpu ? 1024 * mebibyte
               : pl_min(pl_max(256 * mebibyte, threads * per_thread), 2048 * mebibyte);
}

// Each level is measured on data that overflows the one before. The first two are taken to be each
// core's own. A CPU device has the host's.
static json_t *measure_caches(site where) {
    where.device = NULL;
    where.worker.device = NULL;
    json_t *caches = json_array();
    int64_t nearer = 0;
    for (int32_t level = 1; level <= 3; level++) {
        const int64_t holds = pl_cache_bytes(level) * (level < 3 ? where.worker.threads : 1);
        const int64_t bytes = level == 1 ? holds / 3 : 4 * nearer;
        if (holds == 0 || bytes == 0 || bytes > holds) {
            continue;
        }
        json_t *cache = json_pack("{s:i, s:I}", "level", level, "bytes", (json_int_t)holds);
        const int64_t passes = pl_ceil_div((int64_t)where.worker.threads << 27, bytes);
        add_ceiling(&where, "ceiling-memory",
                    pl_short_text_of("--bytes %" PRId64 " --passes %" PRId64, bytes,
                                     pl_min(passes, PL_MOST_PASSES))
                        .text,
                    "gigabytes_per_second", cache);
        json_array_append_new(caches, cache);
        nearer = holds;
    }
    return caches;
}

static json_t *measure_at(const site *where) {
    const pl_device *device = where->device;
    const bool gpu = device != NULL && !device->is_cpu;
    json_t *ceilings =
        json_pack("{s:o, s:i}", "device", pl_json_text(device != NULL ? device->name : "host"),
                  "threads", where->worker.threads);
    char options[64];
    // Enough chains to fill every core or compute unit. A CPU driver's threads sleep between runs,
    // and need a longer one to spread over the cores again.
    const int64_t units = gpu ? device->compute_units : where->worker.threads;
    const int64_t blocks = units * (device != NULL ? 128 : 32);
    pl_format(options, sizeof options, "--lanes %" PRId64, blocks * PL_FMA_BLOCK);
    add_ceiling(where, "ceiling-fma", options, "gflops", ceilings);

    int64_t bytes =
        pl_min(bytes_beyond_caches(gpu, where->worker.threads), pl_memory_available() / 4);
    bytes = device != NULL ? pl_min(bytes, device->max_buffer / 2) : bytes;
    pl_format(options, sizeof options, "--bytes %" PRId64, bytes);
    add_ceiling(where, "ceiling-memory", options, "gigabytes_per_second", ceilings);
    if (!gpu) {
        json_object_set_new(ceilings, "caches", measure_caches(*where));
    }
    return ceilings;
}

json_t *pl_ceilings_measure(const pl_sweep *sweep, const pl_plan *plan,
                            void (*show_activity)(const char *activity, double share),
                            void (*note)(const char *text)) {
    json_t *list = json_array();
    site where = {.worker.threads = 1, .show_activity = show_activity, .note = note};
    json_array_append_new(list, measure_at(&where));
    where.worker.threads = pl_sweep_main_threads(sweep);
    if (where.worker.threads > 1) {
        json_array_append_new(list, measure_at(&where));
    }
    bool uses_devices = false;
    for (int32_t i = 0; i < plan->count; i++) {
        uses_devices = uses_devices || pl_selection_uses_devices(sweep, plan->points[i].lesson);
    }
    for (int32_t i = 0; i < sweep->devices.count && uses_devices; i++) {
        where.worker.device = sweep->devices.items[i];
        where.device = pl_device_chosen(where.worker.device);
        if (where.device != NULL && !pl_device_is_simulated(where.device)) {
            json_array_append_new(list, measure_at(&where));
        }
    }
    return list;
}

static void raise_figures(json_t *ceiling, const json_t *later) {
    static const char *const fields[] = {"gflops", "gigabytes_per_second"};
    for (int32_t f = 0; f < PL_COUNT(fields); f++) {
        json_t *figure = json_object_get(later, fields[f]);
        if (json_number_value(figure) > json_number_value(json_object_get(ceiling, fields[f]))) {
            json_object_set(ceiling, fields[f], figure);
        }
    }
}

void pl_ceilings_raise(json_t *ceilings, const json_t *later) {
    for (size_t i = 0; i < json_array_size(ceilings); i++) {
        raise_figures(json_array_get(ceilings, i), json_array_get(later, i));
        json_t *caches = json_object_get(json_array_get(ceilings, i), "caches");
        for (size_t level = 0; level < json_array_size(caches); level++) {
            raise_figures(
                json_array_get(caches, level),
                json_array_get(json_object_get(json_array_get(later, i), "caches"), level));
        }
    }
}
