#include "profile/json.h"

#include "profile/advice.h"
#include "profile/lines.h"
#include "profile/metrics.h"
#include "profile/warps.h"
#include "json/file.h"

static json_t *counters_json(const pl_code_profile *profile, const pl_counts *counts) {
    static const struct {
        const char *group, *name;
        pl_counter counter;
        bool of_kernels;
    } fields[] = {
        {"global_load", "requests", PL_GLOBAL_LOADS, true},
        {"global_load", "sectors", PL_GLOBAL_LOAD_SECTORS, true},
        {"global_store", "requests", PL_GLOBAL_STORES, true},
        {"global_store", "sectors", PL_GLOBAL_STORE_SECTORS, true},
        {"local_load", "requests", PL_LOCAL_LOADS, true},
        {"local_load", "wavefronts", PL_LOCAL_LOAD_WAVEFRONTS, true},
        {"local_store", "requests", PL_LOCAL_STORES, true},
        {"local_store", "wavefronts", PL_LOCAL_STORE_WAVEFRONTS, true},
        {"atomic", "operations", PL_ATOMICS, true},
        {"atomic", "collisions", PL_COLLISIONS, true},
        {"atomic", "addresses", PL_ATOMIC_ADDRESSES, true},
        {"warp", "instructions", PL_INSTRUCTIONS, true},
        {"warp", "active_lanes", PL_ACTIVE_LANES, true},
        {"warp", "idle_lanes", PL_IDLE_LANES, true},
        {"work", "operations", PL_OPERATIONS, false},
        {"work", "serial", PL_SERIAL_OPERATIONS, false},
        {"work", "locked", PL_LOCKED_OPERATIONS, false},
        {"cache", "accesses", PL_ACCESSES, false},
        {"cache", "bytes_accessed", PL_BYTES_ACCESSED, false},
        {"cache", "lines_fetched", PL_LINES_FETCHED, false},
        {"cache", "lines_refetched", PL_LINES_REFETCHED, false},
        {"cache", "bytes_used", PL_BYTES_USED, false},
        {"sharing", "false_transfers", PL_FALSE_TRANSFERS, false},
        {"sharing", "true_transfers", PL_TRUE_TRANSFERS, false},
        {"sharing", "atomics", PL_ATOMICS, false},
    };
    json_t *all = json_object();
    for (int32_t i = 0; i < PL_COUNT(fields); i++) {
        if (fields[i].of_kernels == profile->is_kernel) {
            if (json_object_get(all, fields[i].group) == NULL) {
                json_object_set_new(all, fields[i].group, json_object());
            }
            json_object_set_new(json_object_get(all, fields[i].group), fields[i].name,
                                json_integer(counts->of[fields[i].counter]));
        }
    }
    return all;
}

static json_t *at(const pl_code_profile *profile, int32_t file, int32_t line, json_t *more) {
    json_t *object = json_pack("{s:o, s:i}", "file", pl_json_text(pl_file_at(profile, file)->name),
                               "line", line);
    json_object_update_new(object, more);
    return object;
}

static json_t *arrays_json(const pl_code_profile *profile) {
    json_t *all = json_array();
    for (int32_t array = 0; array < profile->arrays.count; array++) {
        pl_counts counts = {0};
        const pl_spot *any = NULL;
        PL_EACH_ROW (const pl_spot, spot, profile->spots) {
            if (spot->array == array) {
                pl_counts_add(&counts, &spot->counts);
                any = spot;
            }
        }
        if (any != NULL) {
            json_array_append_new(all, json_pack("{s:o, s:o}", "name",
                                                 pl_json_text(pl_spot_array_name(profile, any)),
                                                 "counters", counters_json(profile, &counts)));
        }
    }
    return all;
}

static void add_kernels(const pl_code_profile *profile, json_t *document) {
    json_t *all = json_array();
    PL_EACH_ROW (const pl_profiled_kernel, kernel, profile->kernels) {
        const pl_occupancy o = pl_occupancy_of(kernel, profile->options.warp);
        const int64_t *local = kernel->range.local;
        json_array_append_new(
            all,
            json_pack("{s:o, s:I, s:[I,I,I], s:I, s:f, s:s}", "name", pl_json_text(kernel->name),
                      "launches", (json_int_t)kernel->launches, "group", (json_int_t)local[0],
                      (json_int_t)local[1], (json_int_t)local[2], "local_bytes",
                      (json_int_t)kernel->local_bytes, "occupancy", o.warps, "limit", o.limit));
    }
    json_object_update_new(document,
                           json_pack("{s:i, s:o}", "warp", profile->options.warp, "kernels", all));
}

static void add_host(const pl_code_profile *profile, json_t *document) {
    static const char *const states[] = {"vectorised", "written-in-vectors", "not-vectorised"};
    json_t *work = json_array();
    for (int32_t thread = 0; thread < profile->threads; thread++) {
        json_array_append_new(work, json_integer(pl_thread_work(profile, thread)));
    }
    json_t *loops = json_array();
    PL_EACH_ROW (const pl_profiled_loop, loop, profile->loops) {
        json_array_append_new(
            loops, at(profile, loop->file, loop->line,
                      json_pack("{s:f, s:s, s:o}", "share", loop->share, "state",
                                states[loop->state], "remark", pl_json_text(loop->remark))));
    }
    json_object_update_new(
        document,
        json_pack("{s:i, s:o, s:I, s:f, s:o}", "cache_bytes", profile->options.cache_bytes,
                  "thread_work", work, "time", (json_int_t)profile->time, "speedup",
                  profile->threads *
                      (1.0 - pl_metric_of(PL_IDLE_THREAD_SHARE, profile, &profile->totals)),
                  "loops", loops));
}

json_t *pl_json_profile(const pl_code_profile *profile) {
    json_t *metrics = json_object();
    for (pl_metric_kind kind = 0; kind < PL_METRICS; kind++) {
        if (pl_metric_applies(kind, profile->is_kernel)) {
            json_object_set_new(metrics, pl_metric_name_of(kind)->key,
                                json_real(pl_metric_of(kind, profile, &profile->totals)));
        }
    }
    json_t *lines = json_array();
    PL_EACH_ROW (const pl_profiled_line, line, profile->lines) {
        json_array_append_new(
            lines, at(profile, line->file, line->line,
                      json_pack("{s:o}", "counters", counters_json(profile, &line->counts))));
    }
    json_t *advice = json_array();
    for (const pl_advice *a = profile->advice; a < profile->advice + profile->advice_count; a++) {
        json_array_append_new(advice,
                              at(profile, a->file, a->line,
                                 json_pack("{s:s, s:o, s:s, s:s}", "kind", a->kind, "message",
                                           pl_json_text(a->message), "cure", a->cure, "reading",
                                           pl_advice_reading(a->kind))));
    }
    json_t *document =
        json_pack("{s:i, s:s, s:o, s:o, s:s, s:o, s:o, s:o, s:o, s:o, s:o}", "format", 1, "lesson",
                  profile->type->name, "code", pl_json_text(profile->subject), "case",
                  pl_json_text(profile->case_options), "model", profile->is_kernel ? "gpu" : "cpu",
                  "wrong", profile->wrong[0] != '\0' ? pl_json_text(profile->wrong) : json_null(),
                  "counters", counters_json(profile, &profile->totals), "metrics", metrics, "lines",
                  lines, "arrays", arrays_json(profile), "advice", advice);
    (profile->is_kernel ? add_kernels : add_host)(profile, document);
    return document;
}
