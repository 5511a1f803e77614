// The names, looks and numbers that the figures share.
#include "charts/figure.h"

#include "run/result.h"

#include <math.h>
#include <string.h>

// "CPU" or "GPU" where that says which device it is. The page lists their full names.
static const char *short_device_name(const pl_study *study, const char *name) {
    const json_t *devices = json_object_get(json_object_get(study->document, "machine"), "devices");
    const char *type = "";
    for (size_t i = 0; i < json_array_size(devices); i++) {
        if (strcmp(pl_member_text(json_array_get(devices, i), "name"), name) == 0) {
            type = pl_member_text(json_array_get(devices, i), "type");
        }
    }
    int32_t alike = 0;
    for (size_t i = 0; i < json_array_size(devices); i++) {
        alike += strcmp(pl_member_text(json_array_get(devices, i), "type"), type) == 0 ? 1 : 0;
    }
    if (alike == 1 && (strcmp(type, "cpu") == 0 || strcmp(type, "gpu") == 0)) {
        return type[0] == 'c' ? "CPU" : "GPU";
    }
    return name;
}

pl_short_text pl_row_label(const pl_study *study, const pl_row *row) {
    if (pl_starts_with(row->variant, "student/")) {
        return pl_short_text_of("%s", row->variant + strlen("student/"));
    }
    // A peer goes by its version and kernel, since its speed depends on both.
    const pl_description_parts own =
        pl_description_split(pl_member_text(row->result, "description"));
    const pl_short_text name =
        pl_row_is_peer(row) && own.name.text[0] != '\0'
            ? pl_short_text_of("%s%s", own.name.text, own.warning[0] != '\0' ? " (held back)" : "")
            : pl_short_text_of("%s", row->variant);
    return row->backend == PL_OPENCL && study->device_count > 1
               ? pl_short_text_of("%s on %s", name.text, short_device_name(study, row->device))
               : name;
}

// Colour and marker both say the backend, so neither is relied on alone. A top rung is solid.
pl_look pl_row_look(const pl_trial *trial, const pl_row *row, pl_drawing drawing) {
    static const int32_t device_colours[] = {PL_TEAL, PL_VERMILION, PL_SKY, PL_GREY};
    pl_look look = {drawing, PL_GREY, PL_WEDGE, PL_SOLID};
    if (pl_row_is_peer(row)) {
        look = (pl_look){drawing, PL_PURPLE, PL_DIAMOND, PL_SOLID};
    } else if (row->backend == PL_SERIAL) {
        look = (pl_look){drawing, PL_ORANGE, PL_CIRCLE, PL_SOLID};
    } else if (row->backend == PL_OPENMP) {
        look = (pl_look){drawing, PL_BLUE, PL_SQUARE, PL_SOLID};
    } else if (row->backend == PL_OPENCL) {
        look.colour = device_colours[row->device_number % PL_COUNT(device_colours)];
        look.marker = row->device_number % 2 == 0 ? PL_TRIANGLE : PL_WEDGE;
    }
    if (!pl_row_is_top(trial, row)) {
        look.marker--;
        look.dash = (pl_dash)(PL_DASHED + pl_row_rank(trial, row) % 3);
    }
    return look;
}

pl_short_text pl_subject_text(const pl_study *study, const pl_trial *trial, const char *what) {
    const pl_row *on_device = pl_fastest_rung(trial, PL_OPENCL);
    const bool named = on_device != NULL;
    const bool has_node = trial->node != NULL && json_object_get(study->document, "node") == NULL;
    const int32_t cores =
        has_node ? (int32_t)fmin(1e6, pl_member_number(trial->node, "cores")) : study->cores;
    return pl_short_text_of(
        "%s, %s · %s%s%s, %d core%s%s%s", trial->lesson, what,
        has_node ? pl_member_text(trial->node, "name") : "", has_node ? ": " : "",
        has_node ? pl_member_text(trial->node, "cpu") : study->cpu, cores, cores == 1 ? "" : "s",
        named ? (study->device_count == 1 ? " · OpenCL on " : " · ") : "",
        named ? on_device->device : "");
}

pl_short_text pl_time_text(double seconds) {
    const pl_short_text ascii = pl_seconds_text(seconds);
    const char *micro = strstr(ascii.text, "us");
    return micro != NULL ? pl_short_text_of("%.*sµs", (int)(micro - ascii.text), ascii.text)
                         : ascii;
}

pl_short_text pl_interval_text(const pl_timing *seconds) {
    if (seconds->count < 2) {
        return pl_short_text_of("one sample");
    }
    const pl_short_text sure =
        pl_short_text_of(" (only %.0f%% sure)", 100.0 * pl_coverage(seconds->count));
    return pl_short_text_of("%s – %s%s", pl_time_text(seconds->low).text,
                            pl_time_text(seconds->high).text,
                            seconds->count < PL_ENOUGH_SAMPLES ? sure.text : "");
}

pl_short_text pl_ratio_text(double ratio) {
    return pl_short_text_of("%s×", pl_figure_text(ratio).text);
}

pl_short_text pl_percent_text(double share) {
    const bool fine = (share > 0.0 && share < 0.0995) || (share > 0.99 && share < 1.0);
    return share > 0.0 && share < 0.0005 ? pl_short_text_of("under 0.1%%")
                                         : pl_short_text_of("%.*f%%", fine ? 1 : 0, 100.0 * share);
}

pl_short_text pl_ceiling_label(const json_t *ceiling) {
    const char *device = pl_member_text(ceiling, "device");
    const double threads = pl_member_number(ceiling, "threads");
    return strcmp(device, "host") == 0
               ? pl_short_text_of("%g host thread%s", threads, threads == 1.0 ? "" : "s")
               : pl_short_text_of("%s", device);
}
