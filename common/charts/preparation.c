// One run with its preparation, beside the repeated runs that the other figures time.
#include "charts/figures.h"

static bool is_drawn(const pl_row *row) { return row->passed && row->on_ladder; }

static double one_run(const pl_row *row) { return pl_one_run(pl_row_cost(row)); }

// Preparation is timed only thrice, so it is given the relative doubt of the runs.
static pl_timing one_run_interval(const pl_row *row) {
    const double scale = one_run(row) / row->seconds.median;
    return (pl_timing){.median = one_run(row),
                       .low = scale * row->seconds.low,
                       .high = scale * row->seconds.high,
                       .count = row->seconds.count};
}

static void draw(pl_chart *chart, const pl_trial *trial, bool prepared) {
    pl_chart_series(chart,
                    (pl_look){PL_DRAW_WHISKERS, prepared ? PL_VERMILION : PL_BLUE,
                              prepared ? PL_DIAMOND : PL_CIRCLE - 1, PL_SOLID},
                    prepared ? "one run, with its preparation" : "each further run");
    double y = 0.0;
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        if (is_drawn(row)) {
            const pl_timing time = prepared ? one_run_interval(row) : row->seconds;
            pl_chart_mark(chart, (pl_mark){time.median, y++, time.low, time.high});
        }
    }
}

static void say_ties(pl_figure *figure, const pl_study *study, const pl_trial *trial,
                     const pl_row *quickest) {
    const pl_timing own = one_run_interval(quickest);
    pl_text names = {0};
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        if (is_drawn(row) && row != quickest) {
            const pl_timing other = one_run_interval(row);
            if (pl_too_close_to_tell(&own, &other)) {
                pl_text_add(&names, "%s%s", names.length > 0 ? ", " : "",
                            pl_row_label(study, row).text);
            }
        }
    }
    if (names.length > 0) {
        pl_figure_say(figure, "That is too close to tell from %s.", pl_text_string(&names));
    }
    pl_text_free(&names);
}

void pl_add_preparation(pl_page *page, const pl_study *study, const pl_trial *trial) {
    const pl_row *baseline = NULL;
    const pl_row *quickest = NULL; // For one run.
    const pl_row *best = NULL;     // For many, among those that prepare.
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        if (is_drawn(row)) {
            baseline = baseline != NULL ? baseline : row;
            quickest = quickest == NULL || one_run(row) < one_run(quickest) ? row : quickest;
            const bool better = best == NULL || row->seconds.median < best->seconds.median;
            best = pl_prepares(pl_row_cost(row)) && better ? row : best;
        }
    }
    if (best == NULL) {
        return;
    }
    pl_figure *figure = pl_figure_begin(page, "preparation",
                                        pl_short_text_of("One run, or many: %s", trial->problem),
                                        pl_subject_text(study, trial, trial->problem));
    figure->chart.x = (pl_axis){
        .label = pl_short_text_of("time (lower is faster), with one run's speed-up at right"),
        .logarithmic = true,
        .ticks = PL_TICKS_SECONDS};
    const pl_short_text rival = pl_row_label(study, quickest);
    pl_table_headings(figure,
                      (const char *const[]){"variant", "prepare", "one run", "speed-up",
                                            "each further run", "speed-up",
                                            pl_short_text_of("against %s", rival.text).text, NULL});
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        if (is_drawn(row)) {
            const pl_short_text speedup = pl_ratio_text(one_run(baseline) / one_run(row));
            pl_chart_row(&figure->chart, pl_row_label(study, row).text, speedup.text);
            pl_table_row(figure);
            pl_table_name(figure, pl_row_label(study, row).text);
            pl_table_cell(figure, row->prepare > 0.0 ? pl_time_text(row->prepare).text : "–");
            pl_table_cell(figure, pl_time_text(one_run(row)).text);
            pl_table_cell(figure, speedup.text);
            pl_table_cell(figure, pl_time_text(row->seconds.median).text);
            pl_table_cell(figure,
                          pl_ratio_text(baseline->seconds.median / row->seconds.median).text);
            pl_table_cell(figure,
                          row == quickest || !pl_prepares(pl_row_cost(row))
                              ? "–"
                              : pl_payback_text(pl_row_cost(row), pl_row_cost(quickest)).text);
        }
    }
    draw(&figure->chart, trial, true);
    draw(&figure->chart, trial, false);
    pl_figure_say(figure, "For one run, %s takes the least time: %s, with any preparation.",
                  rival.text, pl_time_text(one_run(quickest)).text);
    say_ties(figure, study, trial, quickest);
    if (best != quickest) {
        pl_figure_say(figure, "Against that, the preparation of %s %s.",
                      pl_row_label(study, best).text,
                      pl_payback_text(pl_row_cost(best), pl_row_cost(quickest)).text);
    }
    pl_figure_end(page);
}
