#include "charts/page.h"

#include "base/output.h"
#include "charts/figures.h"
#include "charts/svg.h"
#include "results/results_file.h"

#include <math.h>
#include <stdlib.h>

static const unsigned char style[] = {
#include "style.css.inc"
    0};

static void add_fact(pl_page *page, const char *name, const char *value) {
    if (value[0] != '\0') {
        pl_page_element(page, "dt", name);
        pl_page_element(page, "dd", value);
    }
}

static pl_short_text ceiling_text(const json_t *ceiling, const char *field, const char *unit) {
    const double value = pl_member_number(ceiling, field);
    return value > 0.0 ? pl_short_text_of("%s %s", pl_figure_text(value).text, unit)
                       : pl_short_text_of("no figure for %s", unit);
}

static void add_noise(pl_page *page, const pl_study *study) {
    int32_t timed = 0;
    int32_t noisy = 0;
    int32_t fewest = PL_ENOUGH_SAMPLES;
    for (const pl_trial *trial = study->trials; trial < study->trials + study->trial_count;
         trial++) {
        for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
            timed += row->passed ? 1 : 0;
            fewest = row->passed && row->seconds.count < fewest ? row->seconds.count : fewest;
            noisy += row->passed && pl_is_noisy(&row->seconds) ? 1 : 0;
        }
    }
    if (fewest < PL_ENOUGH_SAMPLES) {
        add_fact(
            page, "Few samples",
            pl_short_text_of("Some times have only %d, whose range holds the true median %.0f%% "
                             "of the time. It takes %d to reach 95%%.",
                             fewest, 100.0 * fmax(0.0, pl_coverage(fewest)), PL_ENOUGH_SAMPLES)
                .text);
    }
    if (4 * noisy > timed) {
        add_fact(
            page, "Noisy",
            pl_short_text_of("%d of %d intervals span more than 1.5×. Other work on the machine "
                             "does that, and it slows parallel variants most.",
                             noisy, timed)
                .text);
    }
}

static void add_facts(pl_page *page, const pl_study *study) {
    const json_t *machine = json_object_get(study->document, "machine");
    const json_t *devices = json_object_get(machine, "devices");
    const json_t *ceilings = json_object_get(study->document, "ceilings");
    pl_text_add(&page->html, "<dl>");
    add_fact(page, "Processor",
             pl_short_text_of("%s, %d cores, %s of memory", study->cpu, study->cores,
                              pl_bytes_text(pl_member_number(machine, "memory_bytes")).text)
                 .text);
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        add_fact(page, "OpenCL device",
                 pl_short_text_of("%s (%s, driver %s)", pl_member_text(device, "name"),
                                  pl_member_text(device, "platform"),
                                  pl_member_text(device, "driver"))
                     .text);
    }
    for (size_t i = 0; i < json_array_size(ceilings); i++) {
        const json_t *ceiling = json_array_get(ceilings, i);
        add_fact(page, i == 0 ? "Ceilings" : "",
                 pl_short_text_of("%s: %s; %s from main memory", pl_ceiling_label(ceiling).text,
                                  ceiling_text(ceiling, "gflops", "GFLOP/s").text,
                                  ceiling_text(ceiling, "gigabytes_per_second", "GB/s").text)
                     .text);
    }
    add_fact(page, "System", pl_member_text(machine, "system"));
    add_fact(page, "Build",
             pl_short_text_of("parlab %s, %s %s", pl_member_text(study->document, "parlab"),
                              pl_member_text(machine, "compiler"), pl_member_text(machine, "flags"))
                 .text);
    add_fact(page, "Seed",
             pl_short_text_of("%" JSON_INTEGER_FORMAT,
                              json_integer_value(json_object_get(study->document, "seed")))
                 .text);
    const json_t *bench = json_object_get(study->document, "bench");
    add_fact(page, "Command", pl_member_text(bench, "command"));
    if (json_is_false(json_object_get(bench, "complete"))) {
        add_fact(page, "Unfinished", "The sweep stopped early; --resume measures the rest.");
    }
    add_noise(page, study);
    pl_text_add(&page->html, "</dl>\n");
}

static void begin_section(pl_page *page, const char *id, int32_t file, int32_t number,
                          const char *title) {
    pl_text_add(&page->html, "<section id=\"%s-%d-%d\">", id, file + 1, number + 1);
    pl_page_element(page, "h2", title);
}

static void add_lesson(pl_page *page, const pl_study *study, pl_trials lesson) {
    for (pl_trials family = {0}; pl_next_family(lesson, &family);) {
        const pl_trial *focus = pl_focus_of(family);
        pl_add_ladder(page, study, focus);
        pl_add_preparation(page, study, focus);
        pl_add_profile(page, focus);
        pl_add_times(page, study, family);
        pl_add_errors(page, study, family);
        pl_add_scaling(page, study, family);
        // Building and copying cost much the same in every family.
        if (family.items == lesson.items) {
            pl_add_phases(page, study, focus);
        }
    }
}

static const json_t *class_of(const pl_study *study) {
    return json_object_get(study->document, "class");
}

static void add_class(pl_page *page, const pl_study *study, pl_trials lesson) {
    for (const pl_trial *trial = lesson.items; trial < lesson.items + lesson.count; trial++) {
        if (trial->focus) {
            pl_add_ranking(page, study, trial);
            pl_add_class_scaling(page, study, trial);
        }
    }
    for (pl_trials family = {0}; pl_next_family(lesson, &family);) {
        const bool has_curves = pl_add_class_sizes(page, study, family);
        for (int32_t i = 0; i < family.count && !has_curves; i++) {
            if (!family.items[i].focus) {
                pl_add_ranking(page, study, &family.items[i]);
            }
        }
    }
    pl_add_left_out(page, study);
}

static void add_study(pl_page *page, const pl_study *study, int32_t file, bool alone) {
    if (pl_is_gradebook(study->document)) {
        begin_section(page, "machine", file, 0, "The class");
        pl_add_gradebook(page, study);
        pl_text_add(&page->html, "</section>\n");
        return;
    }
    begin_section(page, "machine", file, 0, alone ? "The machine" : study->name);
    add_facts(page, study);
    if (class_of(study) == NULL) {
        pl_add_roofline(page, study);
    }
    pl_text_add(&page->html, "</section>\n");
    int32_t number = 0;
    for (pl_trials lesson = {0}; pl_next_lesson(study, &lesson); number++) {
        const char *title = class_of(study) != NULL ? pl_member_text(class_of(study), "title")
                                                    : lesson.items->title;
        begin_section(page, "lesson", file, number,
                      alone ? title : pl_short_text_of("%s · %s", title, study->name).text);
        (class_of(study) != NULL ? add_class : add_lesson)(page, study, lesson);
        pl_text_add(&page->html, "</section>\n");
    }
}

static void add_link(pl_page *page, const char *id, int32_t file, int32_t number,
                     const char *text) {
    pl_page_element(page, pl_short_text_of("a href=\"#%s-%d-%d\"", id, file + 1, number + 1).text,
                    text);
}

// The first file that has timings, or NULL.
static const pl_study *first_timed(const pl_study *studies, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (studies[i].trial_count > 0) {
            return &studies[i];
        }
    }
    return NULL;
}

static bool is_compared(const pl_study *studies, int32_t file) {
    return studies[file].trial_count > 0 && first_timed(studies, file) != NULL;
}

static void add_navigation(pl_page *page, const pl_study *studies, int32_t count) {
    pl_text_add(&page->html, "<nav>");
    for (int32_t file = 0; file < count; file++) {
        pl_text_add(&page->html, "<p>");
        add_link(page, "machine", file, 0, count == 1 ? "machine" : studies[file].name);
        int32_t number = 0;
        for (pl_trials lesson = {0};
             studies[file].trial_count > 0 && pl_next_lesson(&studies[file], &lesson); number++) {
            add_link(page, "lesson", file, number, lesson.items->lesson);
        }
        if (is_compared(studies, file)) {
            add_link(page, "comparison", file, 0, "comparison");
        }
        pl_text_add(&page->html, "</p>");
    }
    pl_text_add(&page->html, "</nav>");
}

static void compose(pl_page *page, const pl_study *studies, int32_t count) {
    const pl_study *timed = first_timed(studies, count);
    const pl_short_text title = timed == NULL ? pl_short_text_of("What the class needs next")
                                : count == 1  ? pl_short_text_of("Timings on %s", timed->cpu)
                                              : pl_short_text_of("Timings from %d files", count);
    pl_text_add(&page->html,
                "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<style>\n%s</style>\n",
                (const char *)style);
    pl_page_element(page, "title", pl_short_text_of("parlab: %s", title.text).text);
    pl_text_add(&page->html, "</head>\n<body><header><p class=\"brand\">parlab</p>");
    pl_page_element(page, "h1", title.text);
    if (timed != NULL) {
        pl_page_element(
            page, "p class=\"method\"",
            "Only variants that gave the right answer are charted. A time is the median "
            "of samples taken in turns, with the data already on the device. Whiskers are "
            "a 95% interval for the median, given six samples or more. "
            "Times whose intervals overlap are too close to tell apart.");
        add_navigation(page, studies, count);
    }
    pl_text_add(&page->html, "</header>\n<main>");
    for (int32_t file = 1, compared = 0; timed != NULL && file < count; file++) {
        if (!is_compared(studies, file)) {
            continue;
        }
        begin_section(page, "comparison", file, 0,
                      pl_short_text_of("%s against %s", studies[file].name, timed->name).text);
        pl_add_comparison(page, timed, &studies[file]);
        if (compared++ == 0) {
            pl_add_overlays(page, studies, count);
        }
        pl_text_add(&page->html, "</section>\n");
    }
    for (int32_t file = 0; file < count; file++) {
        add_study(page, &studies[file], file, count == 1);
    }
    pl_text_add(&page->html, "</main></body></html>\n");
}

static pl_status draw_and_write(pl_page *page, const pl_study *studies, int32_t count,
                                const char *path, pl_error *error) {
    if (page->svg_folder != NULL) {
        PL_TRY(pl_folder_make(page->svg_folder, error));
    }
    PL_TRY(pl_folder_make_temporary(page->folder, error));
    compose(page, studies, count);
    pl_folder_remove(page->folder);
    if (page->error.status != PL_OK) {
        *error = page->error;
        return error->status;
    }
    return page->html.truncated ? PL_FAIL(error, PL_UNAVAILABLE, "out of memory")
                                : pl_file_write(path, page->html.data, page->html.length, error);
}

pl_status pl_page_write(const pl_study *studies, int32_t count, const char *path,
                        const char *svg_folder, int32_t *figure_count, pl_error *error) {
    PL_TRY(pl_gnuplot_require(error));
    pl_page *page = pl_allocate(1, sizeof *page, "the page", error);
    if (page == NULL) {
        return error->status;
    }
    page->svg_folder = svg_folder;
    const pl_status status = draw_and_write(page, studies, count, path, error);
    *figure_count = page->figure_count;
    pl_text_free(&page->html);
    free(page);
    return status;
}
