#include "bench/lineup.h"

#include "run/device_probe.h"
#include "run/registry.h"
#include "tune/store.h"

#include <stdlib.h>
#include <string.h>

static bool is_selected(const pl_sweep *sweep, const pl_entry *entry) {
    bool selected = sweep->variants.count == 0 && !pl_entry_is_pitfall(entry);
    for (int32_t i = 0; i < sweep->variants.count; i++) {
        selected = selected || pl_entry_matches(entry, sweep->variants.items[i]);
    }
    return selected;
}

static bool is_named(const pl_sweep *sweep, const pl_entry *entry) {
    bool named = false;
    for (int32_t i = 0; i < sweep->variants.count; i++) {
        named = named || strcmp(sweep->variants.items[i], entry->name) == 0;
    }
    return named;
}

static bool is_deferred(const pl_sweep *sweep, const pl_entry *entry) {
    return sweep->variants.count == 0 && pl_entry_is_peer(entry) && entry->backend == PL_OPENCL;
}

static bool any_entry(const pl_sweep *sweep, const pl_lesson *lesson,
                      bool (*test)(const pl_sweep *, const pl_entry *)) {
    pl_entries entries = {0};
    pl_error unlisted = {0}; // pl_lineup_make() meets it again, and reports it.
    bool any = pl_entries_of(lesson, &entries, &unlisted) != PL_OK;
    for (int32_t i = 0; i < entries.count; i++) {
        any = any || test(sweep, &entries.items[i]);
    }
    pl_entries_free(&entries);
    return any;
}

bool pl_lineup_has_entrants(const pl_sweep *sweep, const pl_lesson *lesson) {
    return any_entry(sweep, lesson, is_selected);
}

static bool is_selected_for_a_device(const pl_sweep *sweep, const pl_entry *entry) {
    return is_selected(sweep, entry) && entry->backend == PL_OPENCL;
}

bool pl_lineup_uses_devices(const pl_sweep *sweep, const pl_lesson *lesson) {
    return any_entry(sweep, lesson, is_selected_for_a_device);
}

bool pl_lineup_defers_peers(const pl_sweep *sweep, const pl_lesson *lesson) {
    return any_entry(sweep, lesson, is_deferred) &&
           pl_device_chosen(sweep->devices.items[0]) != NULL;
}

pl_status pl_lineup_check(const pl_sweep *sweep, pl_error *error) {
    for (int32_t p = 0; p < sweep->variants.count; p++) {
        PL_TRY(pl_pattern_check(sweep->lesson, sweep->variants.items[p], error));
    }
    return PL_OK;
}

static bool is_rung_of(const pl_entries *entries, int32_t index, pl_backend backend) {
    return index >= 0 && index < entries->count && entries->items[index].backend == backend &&
           pl_starts_with(entries->items[index].name, pl_backend_name(backend));
}

// The first rung of a backend, and its top one. A rung that needs special hardware may follow that.
static bool is_landmark(const pl_entries *entries, int32_t index) {
    const pl_entry *entry = &entries->items[index];
    return is_rung_of(entries, index, entry->backend) &&
           (!is_rung_of(entries, index - 1, entry->backend) || pl_ends_with(entry->name, "/tuned"));
}

static void enter(const pl_sweep *sweep, const pl_entry *entry, int32_t threads, const char *device,
                  pl_lineup *lineup) {
    pl_worker_options options = {.threads = threads, .device = device};
    char *knobs = lineup->knobs[lineup->count];
    if (!sweep->untuned &&
        pl_tuning_knobs(entry, &options, knobs, NULL, &lineup->tuning_fault) == PL_OK) {
        options.knobs = knobs;
    }
    lineup->entrants[lineup->count++] = (pl_entrant){entry, options, is_named(sweep, entry)};
}

// Away from the main thread count, only those whose speed depends on it take part.
static void enter_on_each_device(const pl_sweep *sweep, const pl_entry *entry, int32_t threads,
                                 pl_lineup *lineup) {
    const bool is_main = threads == pl_sweep_main_threads(sweep);
    if (entry->backend != PL_OPENCL && (is_main || entry->backend == PL_OPENMP)) {
        enter(sweep, entry, threads, NULL, lineup);
    }
    for (int32_t i = 0; entry->backend == PL_OPENCL && i < sweep->devices.count; i++) {
        const pl_device *device = pl_device_chosen(sweep->devices.items[i]);
        if (is_main || (device != NULL && device->is_cpu)) {
            enter(sweep, entry, threads, sweep->devices.items[i], lineup);
        }
    }
}

pl_status pl_lineup_make(const pl_sweep *sweep, const pl_point *point, pl_lineup *lineup,
                         pl_error *error) {
    *lineup = (pl_lineup){0};
    const pl_entries *entries = &lineup->entries;
    PL_TRY(pl_entries_of(point->lesson, &lineup->entries, error));
    const int64_t most = (int64_t)entries->count * sweep->devices.count * sweep->threads.count;
    lineup->entrants = pl_allocate(most, sizeof *lineup->entrants, "the variants", error);
    lineup->knobs = pl_allocate(most, sizeof *lineup->knobs, "the variants' knobs", error);
    if (lineup->entrants == NULL || lineup->knobs == NULL) {
        return error->status;
    }
    const int32_t main_threads = pl_sweep_main_threads(sweep);
    for (int32_t i = 0; i < entries->count; i++) {
        const pl_entry *entry = &entries->items[i];
        if (is_selected(sweep, entry) && (point->every_rung || is_landmark(entries, i)) &&
            (point->device_peers || !is_deferred(sweep, entry))) {
            enter_on_each_device(sweep, entry, main_threads, lineup);
        }
    }
    for (int32_t i = 0; i < entries->count && point->scaling; i++) {
        const pl_entry *entry = &entries->items[i];
        const bool scales =
            is_selected(sweep, entry) && (sweep->variants.count > 0 || is_landmark(entries, i));
        for (int32_t t = 0; t < sweep->threads.count && scales; t++) {
            if (sweep->threads.items[t] != main_threads) {
                enter_on_each_device(sweep, entry, (int32_t)sweep->threads.items[t], lineup);
            }
        }
    }
    return PL_OK;
}

void pl_lineup_free(pl_lineup *lineup) {
    pl_entries_free(&lineup->entries);
    free(lineup->entrants);
    free(lineup->knobs);
    *lineup = (pl_lineup){0};
}
