// Every rung's speed on one problem.
#include "charts/figures.h"
#include "charts/roofs.h"
#include "run/result.h"

#include <string.h>

static bool is_drawn(const pl_row *row) { return row->passed && row->on_ladder; }

static const pl_row *first_drawn(const pl_trial *trial) {
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        if (is_drawn(row)) {
            return row;
        }
    }
    return NULL;
}

static double speedup(const pl_row *row, const pl_row *over) {
    return over->seconds.median / row->seconds.median;
}

static bool prepares(const pl_row *row) { return pl_prepares(pl_row_cost(row)); }

static void draw(pl_chart *chart, const pl_study *study, const pl_trial *trial,
                 const pl_row *baseline) {
    const bool millions = baseline->rate >= 1e5;
    const double scale = millions ? 1e-6 : 1.0;
    const pl_row *best = pl_fastest_rung(trial, PL_BACKEND_FROM_NAME);
    chart->x.label =
        pl_short_text_of("%s%s%s, with speed-up at right", millions ? "millions of " : "",
                         baseline->unit, best != NULL && prepares(best) ? " once prepared" : "");
    const pl_row *previous = NULL;
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        if (!is_drawn(row)) {
            continue;
        }
        const double y = pl_chart_row(chart, pl_row_label(study, row).text,
                                      pl_ratio_text(speedup(row, baseline)).text);
        if (previous == NULL || !pl_rows_are_kin(row, previous)) {
            pl_chart_series(chart, pl_row_look(trial, row, PL_DRAW_BARS), "");
        }
        pl_chart_mark(chart, (pl_mark){scale * row->rate, y, 0.0, scale * row->rate});
        previous = row;
    }
    pl_chart_series(chart, (pl_look){.drawing = PL_DRAW_WHISKERS, .colour = PL_INK}, "");
    double y = 0.0;
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        if (is_drawn(row)) {
            const double work = scale * row->rate * row->seconds.median;
            pl_chart_mark(chart, (pl_mark){scale * row->rate, y++, work / row->seconds.high,
                                           work / row->seconds.low});
        }
    }
}

// A peer is set against the fastest rung that had the same hardware.
static void say_peers(pl_figure *figure, const pl_study *study, const pl_trial *trial) {
    const pl_row *peer = NULL;
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        if (is_drawn(row) && pl_row_is_peer(row) && (peer == NULL || row->rate > peer->rate)) {
            peer = row;
        }
    }
    const pl_row *rival = NULL;
    for (const pl_row *row = trial->rows; peer && row < trial->rows + trial->row_count; row++) {
        if (is_drawn(row) && !pl_row_is_peer(row) && row->backend == peer->backend &&
            row->device_number == peer->device_number && (!rival || row->rate > rival->rate)) {
            rival = row;
        }
    }
    if (rival != NULL && pl_too_close_to_tell(&rival->seconds, &peer->seconds)) {
        pl_figure_say(figure, "%s and the fastest peer, %s, are too close to tell apart.",
                      pl_row_label(study, rival).text, pl_row_label(study, peer).text);
    } else if (rival != NULL) {
        pl_figure_say(figure, "%s runs at %s the speed of the fastest peer, %s.",
                      pl_row_label(study, rival).text, pl_ratio_text(speedup(rival, peer)).text,
                      pl_row_label(study, peer).text);
    }
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        const pl_description_parts own =
            pl_description_split(pl_member_text(row->result, "description"));
        if (is_drawn(row) && pl_row_is_peer(row) && own.warning[0] != '\0') {
            pl_figure_say(figure, "Beware of %s: %s.", own.name.text, own.warning);
        }
    }
}

static void say_ties(pl_figure *figure, const pl_study *study, const pl_trial *trial,
                     const pl_row *best) {
    int32_t count = 0;
    const pl_row *tie = NULL;
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        if (is_drawn(row) && row != best && !pl_row_is_peer(row) && best->seconds.count > 1 &&
            pl_too_close_to_tell(&row->seconds, &best->seconds)) {
            tie = row;
            count++;
        }
    }
    if (tie != NULL) {
        pl_figure_say(figure, "It is too close to tell from %s.",
                      count == 1 ? pl_row_label(study, tie).text
                                 : pl_short_text_of("%d other rungs", count).text);
    }
}

// A rate in bytes is set against the level of memory that holds them.
static void say_bandwidth(pl_figure *figure, const pl_study *study, const pl_row *best) {
    const json_t *ceiling = pl_ceiling_over(study, best);
    if (ceiling == NULL || strcmp(best->unit, "GB/s") != 0) {
        return;
    }
    const pl_roof roof = pl_roof_for(ceiling, best->work);
    const pl_short_text bytes = pl_bytes_text(best->work);
    if (roof.bandwidth == 0.0) {
        pl_figure_say(figure, "Its %s may stay in a cache, for which no ceiling was measured.",
                      bytes.text);
        return;
    }
    pl_figure_say(figure, "Its %s fit in %s, which gave %s GB/s%s.", bytes.text, roof.name.text,
                  pl_figure_text(roof.bandwidth).text,
                  best->rate > roof.bandwidth
                      ? " to a loop that mostly reads; a copy can do better, as can data that "
                        "partly stays in a nearer cache"
                      : "");
}

static void say(pl_figure *figure, const pl_study *study, const pl_trial *trial,
                const pl_row *baseline) {
    const pl_row *best = pl_fastest_rung(trial, PL_BACKEND_FROM_NAME);
    best = best != NULL ? best : baseline;
    pl_figure_say(figure, "%s reaches %s %s", pl_row_label(study, best).text,
                  pl_figure_text(best->rate).text, best->unit);
    if (best != baseline) {
        pl_text_add(&figure->sentence, ", %s the speed of %s",
                    pl_ratio_text(speedup(best, baseline)).text,
                    pl_row_label(study, baseline).text);
    }
    pl_text_add(&figure->sentence, "%s.", best->seconds.count > 1 ? "" : ", on one sample alone");
    say_ties(figure, study, trial, best);
    if (prepares(best)) {
        const double one_run = pl_one_run(pl_row_cost(best));
        const double rival = pl_one_run(pl_row_cost(baseline));
        pl_figure_say(figure,
                      "That is for repeated runs. With its %s of preparation, one run takes %s",
                      pl_time_text(best->prepare).text, pl_time_text(one_run).text);
        if (best != baseline) {
            pl_text_add(&figure->sentence, ", where %s takes %s%s: %s",
                        pl_row_label(study, baseline).text, pl_time_text(rival).text,
                        prepares(baseline) ? " with its own" : "",
                        pl_ratio_text(rival / one_run).text);
        }
        pl_text_add(&figure->sentence, ".");
    }
    say_bandwidth(figure, study, best);
    say_peers(figure, study, trial);
    const char *counts = pl_member_text(json_object_get(best->result, "rate"), "counts");
    if (counts[0] != '\0') {
        pl_figure_say(figure, "%s", counts);
    }
}

static void tabulate(pl_figure *figure, const pl_study *study, const pl_trial *trial,
                     const pl_row *baseline) {
    pl_table_headings(figure, (const char *const[]){"variant", "median", "speed-up",
                                                    baseline != NULL ? baseline->unit : "rate",
                                                    "interval", "threads", NULL});
    int32_t failed = 0;
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        if (!row->on_ladder) {
            continue;
        }
        pl_table_row(figure);
        pl_table_name(figure, pl_row_label(study, row).text);
        if (!row->passed || baseline == NULL) {
            failed += strcmp(row->status, "skip") != 0 ? 1 : 0;
            pl_table_remark(figure, 5, pl_short_text_of("%s: %s", row->status, row->message).text);
            continue;
        }
        pl_table_cell(figure, pl_time_text(row->seconds.median).text);
        pl_table_cell(figure, pl_ratio_text(speedup(row, baseline)).text);
        pl_table_cell(figure, pl_figure_text(row->rate).text);
        pl_table_cell(figure, pl_interval_text(&row->seconds).text);
        pl_table_cell(figure, pl_short_text_of("%d", row->threads).text);
    }
    if (failed > 0) {
        pl_figure_say(figure, "%d failed, and so %s no figure.", failed,
                      failed == 1 ? "has" : "have");
    }
}

void pl_add_ladder(pl_page *page, const pl_study *study, const pl_trial *trial) {
    pl_figure *figure = pl_figure_begin(
        page, "ladder", pl_short_text_of("The ladder: %s %s", trial->lesson, trial->problem),
        pl_subject_text(study, trial, trial->problem));
    const pl_row *baseline = first_drawn(trial);
    if (baseline != NULL) {
        draw(&figure->chart, study, trial, baseline);
        say(figure, study, trial, baseline);
    } else {
        pl_figure_say(figure, "No variant passed.");
    }
    tabulate(figure, study, trial, baseline);
    pl_figure_end(page);
}
