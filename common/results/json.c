#include "results/json.h"

#include "model/job.h"
#include "model/registry.h"
#include "run/device_list.h"
#include "run/machine.h"
#include "run/worker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *pl_json_device(const pl_device *device) {
    const char *type = device->is_cpu ? "cpu" : (device->is_gpu ? "gpu" : "other");
    return json_pack("{s:i, s:o, s:s, s:o, s:o, s:o, s:i, s:I, s:I, s:I, s:I, s:b}", "index",
                     device->index, "name", pl_json_text(device->name), "type", type, "vendor",
                     pl_json_text(device->vendor), "platform", pl_json_text(device->platform_name),
                     "driver", pl_json_text(device->driver), "compute_units", device->compute_units,
                     "max_work_group", (json_int_t)device->max_group, "local_bytes",
                     (json_int_t)device->local_bytes, "global_bytes",
                     (json_int_t)device->global_bytes, "max_buffer_bytes",
                     (json_int_t)device->max_buffer, "fp64", device->has_fp64);
}

static void add_verdict(json_t *object, const pl_verdict *verdict) {
    if (verdict->method[0] != '\0') {
        json_object_set_new(object, "judged", pl_json_text(verdict->method));
    }
    if (isfinite(verdict->error)) {
        json_object_set_new(object, "error", json_real(verdict->error));
    }
    if (verdict->fact_count > 0) {
        json_t *summary = json_object();
        for (int32_t i = 0; i < verdict->fact_count; i++) {
            json_object_set_new(summary, verdict->summary[i].name,
                                json_integer(verdict->summary[i].value));
        }
        json_object_set_new(object, "summary", summary);
    }
}

static void add_figures(json_t *object, const pl_result *result) {
    const pl_timing *seconds = &result->seconds;
    const pl_phases *phases = &result->phases;
    json_object_set_new(object, "seconds",
                        json_pack("{s:o, s:o, s:o, s:o, s:i, s:f}", "median",
                                  pl_json_number(seconds->median), "min",
                                  pl_json_number(seconds->min), "low", pl_json_number(seconds->low),
                                  "high", pl_json_number(seconds->high), "samples", seconds->count,
                                  "coverage", pl_coverage(seconds->count)));
    json_object_set_new(
        object, "rate",
        json_pack("{s:o, s:s}", "value", pl_json_number(result->rate), "unit", result->rate_unit));
    if (result->rate_counts != NULL) {
        json_object_set_new(json_object_get(object, "rate"), "counts",
                            pl_json_text(result->rate_counts));
    }
    json_object_set_new(object, "speedup",
                        json_pack("{s:o, s:o, s:b}", "value", pl_json_number(result->speedup),
                                  "over", pl_json_text(result->baseline), "too_close",
                                  result->too_close));
    json_object_set_new(object, "phases",
                        json_pack("{s:o, s:o, s:o, s:o}", "build", pl_json_number(phases->build),
                                  "prepare", pl_json_number(phases->prepare), "upload",
                                  pl_json_number(phases->upload), "download",
                                  pl_json_number(phases->download)));
    json_object_set_new(object, "disturbed", json_boolean(result->disturbed));
    json_object_set_new(object, "bit_identical", json_boolean(result->bit_identical));
}

json_t *pl_json_result(const pl_result *result) {
    json_t *object = json_pack("{s:s, s:o, s:s, s:o, s:i, s:o, s:o, s:s, s:n, s:n}", "lesson",
                               result->lesson, "variant", pl_json_text(result->variant), "backend",
                               pl_backend_name(result->backend), "device",
                               pl_json_text(result->device), "threads", result->threads, "problem",
                               pl_json_text(result->problem), "work", pl_json_number(result->work),
                               "status", pl_result_status_name(result->status), "seconds", "rate");
    if (result->status == PL_RESULT_PASS) {
        add_figures(object, result);
    } else {
        json_object_set_new(object, "message", pl_json_text(result->message));
    }
    add_verdict(object, &result->verdict);
    if (result->description[0] != '\0') {
        json_object_set_new(object, "description", pl_json_text(result->description));
    }
    if (result->knobs[0] != '\0') {
        json_object_set_new(object, "knobs", pl_json_knobs(result->knobs));
    }
    return object;
}

json_t *pl_json_results_document(uint64_t seed) {
    const pl_machine machine = pl_machine_describe();
    return json_pack("{s:i, s:s, s:{s:o, s:i, s:I, s:o, s:s, s:s, s:[]}, s:I, s:[]}", "format", 1,
                     "parlab", machine.version, "machine", "cpu", pl_json_text(machine.cpu),
                     "cores", machine.cores, "memory_bytes", (json_int_t)machine.memory_bytes,
                     "system", pl_json_text(machine.system), "compiler", machine.compiler, "flags",
                     machine.flags, "devices", "seed", (json_int_t)seed, "results");
}

static bool was_used(const json_t *results, const pl_device *device) {
    json_t *name = pl_json_text(device->name);
    bool used = false;
    for (size_t i = 0; i < json_array_size(results); i++) {
        used = used || json_equal(json_object_get(json_array_get(results, i), "device"), name);
    }
    json_decref(name);
    return used;
}

void pl_json_add_devices(json_t *document) {
    const json_t *results = json_object_get(document, "results");
    json_t *list = json_object_get(json_object_get(document, "machine"), "devices");
    json_array_clear(list);
    bool only_host = true;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const char *device =
            json_string_value(json_object_get(json_array_get(results, i), "device"));
        only_host = only_host && device != NULL && strcmp(device, "host") == 0;
    }
    const pl_devices *devices = NULL;
    pl_error none = {0};
    if (only_host || pl_devices_list(&devices, &none) != PL_OK) {
        return;
    }
    for (int32_t i = 0; i < devices->count; i++) {
        if (was_used(results, &devices->items[i])) {
            json_array_append_new(list, pl_json_device(&devices->items[i]));
        }
    }
}
