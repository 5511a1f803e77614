#include "bench/selection.h"

#include "model/registry.h"
#include "run/device_list.h"
#include "tune/store.h"

#include <stdlib.h>
#include <string.h>

static bool is_selected(const pl_sweep *sweep, const pl_variant_ref *variant) {
    bool selected = sweep->variants.count == 0 && !pl_variant_is_pitfall(variant);
    for (int32_t i = 0; i < sweep->variants.count; i++) {
        selected = selected || pl_variant_matches(variant, sweep->variants.items[i]);
    }
    return selected;
}

static bool is_named(const pl_sweep *sweep, const pl_variant_ref *variant) {
    bool named = false;
    for (int32_t i = 0; i < sweep->variants.count; i++) {
        named = named || strcmp(sweep->variants.items[i], variant->name) == 0;
    }
    return named;
}

static bool is_deferred(const pl_sweep *sweep, const pl_variant_ref *variant) {
    return sweep->variants.count == 0 && pl_variant_is_peer(variant) &&
           variant->backend == PL_OPENCL;
}

static bool any_variant(const pl_sweep *sweep, const pl_problem_type *lesson,
                        bool (*test)(const pl_sweep *, const pl_variant_ref *)) {
    pl_variant_list variants = {0};
    pl_error unlisted = {0}; // pl_selection_make() meets it again, and reports it.
    bool any = pl_variants_of(lesson, &variants, &unlisted) != PL_OK;
    for (int32_t i = 0; i < variants.count; i++) {
        any = any || test(sweep, &variants.items[i]);
    }
    pl_variant_list_free(&variants);
    return any;
}

bool pl_selection_has_variants(const pl_sweep *sweep, const pl_problem_type *lesson) {
    return any_variant(sweep, lesson, is_selected);
}

static bool is_selected_for_a_device(const pl_sweep *sweep, const pl_variant_ref *variant) {
    return is_selected(sweep, variant) && variant->backend == PL_OPENCL;
}

bool pl_selection_uses_devices(const pl_sweep *sweep, const pl_problem_type *lesson) {
    return any_variant(sweep, lesson, is_selected_for_a_device);
}

bool pl_selection_defers_peers(const pl_sweep *sweep, const pl_problem_type *lesson) {
    return any_variant(sweep, lesson, is_deferred) &&
           pl_device_chosen(sweep->devices.items[0]) != NULL;
}

pl_status pl_selection_check(const pl_sweep *sweep, pl_error *error) {
    for (int32_t p = 0; p < sweep->variants.count; p++) {
        PL_TRY(pl_pattern_check(sweep->lesson, sweep->variants.items[p], error));
    }
    return PL_OK;
}

static bool is_rung_of(const pl_variant_list *variants, int32_t index, pl_backend backend) {
    return index >= 0 && index < variants->count && variants->items[index].backend == backend &&
           pl_starts_with(variants->items[index].name, pl_backend_name(backend));
}

// The first rung of a backend, and its top one. A rung that needs special hardware may follow that.
static bool is_landmark(const pl_variant_list *variants, int32_t index) {
    const pl_variant_ref *variant = &variants->items[index];
    return is_rung_of(variants, index, variant->backend) &&
           (!is_rung_of(variants, index - 1, variant->backend) ||
            pl_ends_with(variant->name, "/tuned") ||
            (!is_rung_of(variants, index + 1, variant->backend) &&
             !pl_ends_with(variant[-1].name, "/tuned")));
}

static void enter(const pl_sweep *sweep, const pl_variant_ref *variant, int32_t threads,
                  const char *device, pl_selection *selection) {
    pl_worker_options options = {.threads = threads, .device = device};
    char *knobs = selection->knobs[selection->count];
    if (!sweep->untuned &&
        pl_tuning_knobs(variant, &options, knobs, NULL, &selection->tuning_fault) == PL_OK) {
        options.knobs = knobs;
    }
    selection->runs[selection->count++] =
        (pl_variant_run){variant, options, is_named(sweep, variant), NULL};
}

// Away from the main thread count, only those whose speed depends on it take part.
static void enter_on_each_device(const pl_sweep *sweep, const pl_variant_ref *variant,
                                 int32_t threads, pl_selection *selection) {
    const bool is_main = threads == pl_sweep_main_threads(sweep);
    if (variant->backend != PL_OPENCL && (is_main || variant->backend == PL_OPENMP)) {
        enter(sweep, variant, threads, NULL, selection);
    }
    for (int32_t i = 0; variant->backend == PL_OPENCL && i < sweep->devices.count; i++) {
        const pl_device *device = pl_device_chosen(sweep->devices.items[i]);
        if (is_main || (device != NULL && device->is_cpu)) {
            enter(sweep, variant, threads, sweep->devices.items[i], selection);
        }
    }
}

pl_status pl_selection_make(const pl_sweep *sweep, const pl_point *point, pl_selection *selection,
                            pl_error *error) {
    *selection = (pl_selection){0};
    const pl_variant_list *variants = &selection->variants;
    PL_TRY(pl_variants_of(point->lesson, &selection->variants, error));
    const int64_t most = (int64_t)variants->count * sweep->devices.count * sweep->threads.count;
    selection->runs = pl_allocate(most, sizeof *selection->runs, "the variants", error);
    selection->knobs = pl_allocate(most, sizeof *selection->knobs, "the variants' knobs", error);
    if (selection->runs == NULL || selection->knobs == NULL) {
        return error->status;
    }
    const int32_t main_threads = pl_sweep_main_threads(sweep);
    for (int32_t i = 0; i < variants->count; i++) {
        const pl_variant_ref *variant = &variants->items[i];
        if (is_selected(sweep, variant) && (point->every_rung || is_landmark(variants, i)) &&
            (point->device_peers || !is_deferred(sweep, variant))) {
            enter_on_each_device(sweep, variant, main_threads, selection);
        }
    }
    for (int32_t i = 0; i < variants->count && point->scaling; i++) {
        const pl_variant_ref *variant = &variants->items[i];
        const bool scales =
            is_selected(sweep, variant) && (sweep->variants.count > 0 || is_landmark(variants, i));
        for (int32_t t = 0; t < sweep->threads.count && scales; t++) {
            if (sweep->threads.items[t] != main_threads) {
                enter_on_each_device(sweep, variant, (int32_t)sweep->threads.items[t], selection);
            }
        }
    }
    return PL_OK;
}

void pl_selection_free(pl_selection *selection) {
    pl_variant_list_free(&selection->variants);
    free(selection->runs);
    free(selection->knobs);
    *selection = (pl_selection){0};
}
