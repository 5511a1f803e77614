// The lessons that count flops, under the ceilings that were measured on their machine. Each set of
// ceilings has a figure of its own, with few enough lines for a slide.
#include "charts/figures.h"
#include "charts/roofs.h"

#include <math.h>
#include <string.h>

// A row under the roof of the level that its data fits in.
typedef struct {
    const pl_trial *trial;
    const pl_row *row;
    pl_roof roof;
    double intensity;
    bool by_bandwidth; // The sloping part of the roof is the lower one here.
    double height;
} point;

static double intensity_of(const pl_trial *trial, const pl_row *row) {
    return row != NULL && trial->least_bytes > 0.0 && strcmp(row->unit, "GFLOP/s") == 0
               ? row->work / trial->least_bytes
               : 0.0;
}

// Its height is 0 if it has no place on the chart.
static point point_of(const json_t *ceiling, const pl_trial *trial, const pl_row *row) {
    point p = {trial, row, pl_roof_for(ceiling, trial->least_bytes), intensity_of(trial, row),
               false, 0.0};
    p.by_bandwidth = p.roof.bandwidth > 0.0 && p.roof.bandwidth * p.intensity < p.roof.gflops;
    if (p.intensity > 0.0 && row->rate > 0.0) {
        p.height = p.by_bandwidth ? p.roof.bandwidth * p.intensity : p.roof.gflops;
    }
    return p;
}

static double share_of(const point *p) {
    return p->row != NULL && p->height > 0.0 ? p->row->rate / p->height : 0.0;
}

static void add_point(pl_figure *figure, const point *p) {
    pl_chart_point(&figure->chart, p->intensity, p->row->rate);
    pl_table_row(figure);
    pl_table_name(figure, pl_short_text_of("%s %s", p->trial->lesson, p->row->variant).text);
    pl_table_cell(figure, p->trial->problem);
    pl_table_cell(figure, pl_figure_text(p->intensity).text);
    pl_table_cell(figure, pl_figure_text(p->row->rate).text);
    pl_table_cell(figure, p->roof.bytes > 0.0 && isfinite(p->roof.bytes)
                              ? pl_short_text_of("%s of %s", p->roof.name.text,
                                                 pl_bytes_text(p->roof.bytes).text)
                                    .text
                              : p->roof.name.text);
    pl_table_cell(figure, p->by_bandwidth ? "bandwidth" : "arithmetic");
    pl_table_cell(figure, pl_percent_text(share_of(p)).text);
}

static void say(pl_figure *figure, const point *best) {
    pl_figure_say(
        figure, "On %s, %s's %s reaches %s of the %s GFLOP/s that %s%s%s.", best->trial->problem,
        best->trial->lesson, best->row->variant, pl_percent_text(share_of(best)).text,
        pl_figure_text(best->height).text, best->by_bandwidth ? "" : "the FMA units can do",
        best->by_bandwidth ? best->roof.name.text : "", best->by_bandwidth ? " can feed" : "");
    if (share_of(best) > 1.0) {
        pl_figure_say(figure, best->by_bandwidth
                                  ? "So part of its data stayed in a nearer cache, or the machine "
                                    "was busy when the roof was measured."
                                  : "So the peak was measured too low, as on a busy machine.");
    }
}

// The top rung that ran under the ceiling, at every size.
static void draw_family(pl_figure *figure, const pl_study *study, const json_t *ceiling,
                        pl_trials family, int32_t number) {
    static const int32_t markers[] = {PL_CIRCLE, PL_SQUARE, PL_TRIANGLE, PL_DIAMOND, PL_WEDGE};
    static const int32_t colours[] = {PL_BLUE, PL_VERMILION, PL_TEAL, PL_PURPLE, PL_INK};
    const pl_trial *focus = pl_focus_of(family);
    const pl_row *top = focus->rows;
    while (top < focus->rows + focus->row_count &&
           (!top->on_ladder || pl_row_is_peer(top) || !pl_row_is_top(focus, top) ||
            pl_ceiling_over(study, top) != ceiling)) {
        top++;
    }
    if (top == focus->rows + focus->row_count) {
        return;
    }
    pl_chart_series(&figure->chart,
                    (pl_look){PL_DRAW_SAMPLES, colours[number % PL_COUNT(colours)],
                              markers[number % PL_COUNT(markers)], PL_SOLID},
                    pl_short_text_of("%s %s", focus->lesson, top->variant).text);
    point best = {0};
    for (const pl_trial *trial = family.items; trial < family.items + family.count; trial++) {
        const point p = point_of(ceiling, trial, pl_row_like(trial, top, top->threads));
        if (p.height > 0.0) {
            add_point(figure, &p);
            best = share_of(&p) > share_of(&best) ? p : best;
        }
    }
    if (best.row != NULL) {
        say(figure, &best);
    }
}

static void draw_roofs(pl_chart *chart, const json_t *ceiling) {
    static const int32_t colours[] = {PL_GREY, PL_ORANGE, PL_SKY, PL_PURPLE};
    double left = 1.0;
    double right = 10.0;
    for (int32_t i = 0; i < chart->mark_count; i++) {
        left = fmin(left, chart->marks[i].x / 2.0);
        right = fmax(right, chart->marks[i].x * 2.0);
    }
    const size_t caches = json_array_size(json_object_get(ceiling, "caches"));
    pl_roof roof;
    for (size_t level = 0; pl_roof_at(ceiling, level, &roof); level++) {
        left = roof.bandwidth * roof.gflops > 0.0 ? fmin(left, roof.gflops / roof.bandwidth / 3.0)
                                                  : left;
    }
    for (size_t level = 0; pl_roof_at(ceiling, level, &roof); level++) {
        if (roof.bandwidth > 0.0 && roof.gflops > 0.0) {
            const double ridge = roof.gflops / roof.bandwidth;
            right = fmax(right, 2.0 * ridge);
            pl_chart_series(
                chart, (pl_look){PL_DRAW_BAND, colours[(caches - level) % 4], 0, PL_SOLID},
                pl_short_text_of("%s, %s GB/s", roof.name.text, pl_figure_text(roof.bandwidth).text)
                    .text);
            pl_chart_point(chart, left, roof.bandwidth * left);
            pl_chart_point(chart, ridge, roof.gflops);
        }
    }
    if (roof.gflops > 0.0) {
        pl_chart_series(
            chart, (pl_look){PL_DRAW_GUIDE, PL_INK, 0, PL_SOLID},
            pl_short_text_of("peak, %s GFLOP/s", pl_figure_text(roof.gflops).text).text);
        pl_chart_point(chart, left, roof.gflops);
        pl_chart_point(chart, right, roof.gflops);
    }
    chart->x.low = left;
    chart->x.high = right;
}

static void add_figure(pl_page *page, const pl_study *study, const json_t *ceiling) {
    pl_figure *figure = pl_figure_begin(
        page, "roofline", pl_short_text_of("Roofline: %s", pl_ceiling_label(ceiling).text),
        pl_short_text_of("%s, %d cores · each point is one size · single precision", study->cpu,
                         study->cores));
    figure->chart.x =
        (pl_axis){.label = pl_short_text_of("flops per byte that must move"), .logarithmic = true};
    figure->chart.y = (pl_axis){.label = pl_short_text_of("GFLOP/s"), .logarithmic = true};
    pl_table_headings(figure,
                      (const char *const[]){"variant", "problem", "flops per byte", "GFLOP/s",
                                            "data fits", "roof", "of the roof", NULL});
    int32_t number = 0;
    for (pl_trials lesson = {0}; pl_next_lesson(study, &lesson); number++) {
        pl_trials family = {0};
        pl_next_family(lesson, &family);
        draw_family(figure, study, ceiling, family, number);
    }
    draw_roofs(&figure->chart, ceiling);
    pl_figure_end(page);
}

void pl_add_roofline(pl_page *page, const pl_study *study) {
    const json_t *ceilings = json_object_get(study->document, "ceilings");
    for (size_t i = 0; i < json_array_size(ceilings); i++) {
        add_figure(page, study, json_array_get(ceilings, i));
    }
}
