// Time, and rounding error, against the size of the problem.
#include "charts/figures.h"

#include <math.h>

enum { MOST_LINES = 8 };

typedef struct {
    pl_figure *figure;
    const pl_study *study;
    pl_trials family;
    const pl_trial *focus; // Its rows name the lines.
} sweep;

static const pl_row *row_at(const sweep *s, const pl_row *line, int32_t index) {
    return pl_row_like(&s->family.items[index], line, line->threads);
}

static bool makes_a_line(const sweep *s, const pl_row *row) {
    int32_t sizes = 0;
    for (int32_t i = 0; i < s->family.count && row->on_ladder; i++) {
        sizes += row_at(s, row, i) != NULL ? 1 : 0;
    }
    return sizes >= 2;
}

static pl_short_text x_text(const pl_trial *trial) { return pl_count_text(llround(trial->x)); }

static sweep begin(pl_page *page, const char *kind, const char *title, const pl_study *study,
                   pl_trials family) {
    const pl_trial *focus = pl_focus_of(family);
    pl_figure *figure =
        pl_figure_begin(page, kind, pl_short_text_of("%s: %s", title, focus->family),
                        pl_subject_text(study, focus, focus->family));
    figure->chart.x = (pl_axis){
        .label = pl_short_text_of("%s", focus->x_axis), .logarithmic = true, .ticks_at_data = true};
    pl_table_headings(figure, (const char *const[]){focus->x_axis, NULL});
    for (int32_t i = 0; i < family.count; i++) {
        pl_table_name(figure, x_text(&family.items[i]).text);
    }
    return (sweep){figure, study, family, focus};
}

static void tabulate(const sweep *s, const pl_row *line, pl_short_text (*text)(const pl_row *)) {
    pl_table_row(s->figure);
    pl_table_name(s->figure, pl_row_label(s->study, line).text);
    for (int32_t i = 0; i < s->family.count; i++) {
        const pl_row *row = row_at(s, line, i);
        pl_table_cell(s->figure, row != NULL ? text(row).text : "–");
    }
}

static pl_short_text median_text(const pl_row *row) { return pl_time_text(row->seconds.median); }

// Where a line is clearly faster than all serial code.
typedef struct {
    int32_t compared;   // Sizes that have both.
    int32_t first;      // The smallest at which it is, or -1;
    int32_t for_good;   // and that from which it always is.
    int32_t last_doubt; // The largest at which it is not.
    bool prepares;
} lead;

static lead find_lead(const sweep *s, const pl_row *line) {
    lead l = {.first = -1, .for_good = -1};
    for (int32_t i = 0; i < s->family.count; i++) {
        const pl_row *row = row_at(s, line, i);
        const pl_row *serial = pl_fastest_rung(&s->family.items[i], PL_SERIAL);
        if (row == NULL || serial == NULL) {
            continue;
        }
        const bool clear = row->seconds.median < serial->seconds.median &&
                           !pl_too_close_to_tell(&row->seconds, &serial->seconds);
        l.first = clear && l.first < 0 ? i : l.first;
        l.for_good = clear ? (l.for_good < 0 ? i : l.for_good) : -1;
        l.last_doubt = clear ? l.last_doubt : i;
        l.prepares = l.prepares || pl_prepares(pl_row_cost(row));
        l.compared++;
    }
    return l;
}

static void show_break_even(const sweep *s, const pl_row *line) {
    const lead l = find_lead(s, line);
    const pl_short_text name = pl_short_text_of("%s%s", pl_row_label(s->study, line).text,
                                                l.prepares ? ", once prepared," : "");
    const char *rival = s->figure->sentence.length == 0 ? "the fastest serial rung" : "it";
    if (l.for_good >= 0) {
        const pl_trial *trial = &s->family.items[l.for_good];
        const bool more =
            row_at(s, line, (int32_t)pl_min(l.for_good + 1, s->family.count - 1)) != NULL &&
            l.for_good + 1 < s->family.count;
        pl_chart_point(&s->figure->chart, trial->x, row_at(s, line, l.for_good)->seconds.median);
        pl_figure_say(s->figure, "%s pulls clear of %s at %s%s.", name.text, rival, trial->problem,
                      !more ? ", the largest size tried"
                            : (l.for_good == 0 ? ", the smallest size tried, and stays ahead"
                                               : ", and stays ahead"));
    } else if (l.first >= 0) {
        pl_figure_say(s->figure, "%s is clearly ahead of %s at %s, but not at %s.", name.text,
                      rival, s->family.items[l.first].problem,
                      s->family.items[l.last_doubt].problem);
    } else if (l.compared > 0) {
        pl_figure_say(s->figure, "%s is not clearly ahead of %s at any size.", name.text, rival);
    }
}

static void say_growth(const sweep *s, const pl_row *line) {
    int32_t first = 0;
    int32_t last = s->family.count - 1;
    while (row_at(s, line, first) == NULL) {
        first++;
    }
    while (row_at(s, line, last) == NULL) {
        last--;
    }
    pl_figure_say(s->figure, "%s takes %s on %s and %s on %s.", pl_row_label(s->study, line).text,
                  median_text(row_at(s, line, first)).text, s->family.items[first].problem,
                  median_text(row_at(s, line, last)).text, s->family.items[last].problem);
}

static void draw_times(const sweep *s, const pl_row *line) {
    pl_chart *chart = &s->figure->chart;
    pl_chart_series(chart, pl_row_look(s->focus, line, PL_DRAW_LINE),
                    pl_row_label(s->study, line).text);
    for (int32_t i = 0; i < s->family.count; i++) {
        const pl_row *row = row_at(s, line, i);
        if (row != NULL) {
            pl_chart_mark(chart, (pl_mark){s->family.items[i].x, row->seconds.median,
                                           row->seconds.low, row->seconds.high});
        }
    }
}

void pl_add_times(pl_page *page, const pl_study *study, pl_trials family) {
    const sweep s = begin(page, "times", "Time against size", study, family);
    pl_chart *chart = &s.figure->chart;
    chart->y = (pl_axis){.label = pl_short_text_of("time (lower is faster)"),
                         .logarithmic = true,
                         .ticks = PL_TICKS_SECONDS};
    const pl_row *const end = s.focus->rows + s.focus->row_count;
    int32_t lines = 0;
    for (const pl_row *row = s.focus->rows; row < end; row++) {
        lines += makes_a_line(&s, row) ? 1 : 0;
    }
    const pl_row *last_drawn = NULL;
    for (const pl_row *row = s.focus->rows; row < end; row++) {
        if (!makes_a_line(&s, row)) {
            continue;
        }
        tabulate(&s, row, median_text);
        const bool landmark = pl_row_rank(s.focus, row) == 0 || pl_row_is_top(s.focus, row);
        if (lines <= MOST_LINES || (landmark && !pl_row_is_peer(row))) {
            draw_times(&s, row);
            last_drawn = row;
        }
    }
    pl_chart_series(chart, (pl_look){PL_DRAW_RINGS, PL_INK, PL_CIRCLE - 1, PL_SOLID},
                    "parallel pays from here");
    for (const pl_row *row = s.focus->rows; row < end; row++) {
        if (row->backend != PL_SERIAL && !pl_row_is_peer(row) && makes_a_line(&s, row) &&
            pl_row_is_top(s.focus, row)) {
            show_break_even(&s, row);
        }
    }
    if (s.figure->sentence.length == 0 && last_drawn != NULL) {
        say_growth(&s, last_drawn);
    }
    pl_figure_end(page);
}

static pl_short_text error_text(const pl_row *row) {
    return isnan(row->error) ? pl_short_text_of("–") : pl_short_text_of("%.1e", row->error);
}

// Variants that add in the same order have the same errors, and share one line.
static bool errs_alike(const sweep *s, const pl_row *a, const pl_row *b) {
    bool alike = true;
    for (int32_t i = 0; i < s->family.count; i++) {
        const pl_row *left = row_at(s, a, i);
        const pl_row *right = row_at(s, b, i);
        alike = alike && (right == NULL || (left != NULL && left->error == right->error));
    }
    return alike;
}

static void draw_errors(const sweep *s, const pl_row *line) {
    static const int32_t markers[] = {PL_CIRCLE, PL_SQUARE, PL_TRIANGLE, PL_DIAMOND, PL_WEDGE};
    int32_t twins = 0;
    for (const pl_row *row = s->focus->rows; row < s->focus->rows + s->focus->row_count; row++) {
        if (row < line && makes_a_line(s, row) && errs_alike(s, row, line)) {
            return;
        }
        twins += row > line && makes_a_line(s, row) && errs_alike(s, line, row) ? 1 : 0;
    }
    pl_look look = pl_row_look(s->focus, line, PL_DRAW_LINE);
    look.marker = markers[pl_row_rank(s->focus, line) % PL_COUNT(markers)];
    const pl_short_text name = pl_row_label(s->study, line);
    pl_chart_series(&s->figure->chart, look,
                    twins > 0 ? pl_short_text_of("%s and %d more", name.text, twins).text
                              : name.text);
    for (int32_t i = 0; i < s->family.count; i++) {
        const pl_row *row = row_at(s, line, i);
        if (row != NULL) {
            pl_chart_point(&s->figure->chart, s->family.items[i].x, row->error);
        }
    }
}

// Speaks of the largest size at which the first rung, usually the plain sum, still ran.
static void say_errors(const sweep *s, const pl_row *first_line) {
    int32_t index = s->family.count - 1;
    while (row_at(s, first_line, index) == NULL) {
        index--;
    }
    const pl_trial *trial = &s->family.items[index];
    const pl_row *worst = row_at(s, first_line, index);
    const pl_row *best = worst;
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        worst = row->passed && row->on_ladder && row->error > worst->error ? row : worst;
        best = row->passed && row->on_ladder && row->error < best->error ? row : best;
    }
    pl_figure_say(s->figure, "On %s the error of %s is %s", trial->problem,
                  pl_row_label(s->study, worst).text, error_text(worst).text);
    if (best != worst && best->error > 0.0) {
        pl_text_add(&s->figure->sentence, ", %s that of %s",
                    pl_ratio_text(worst->error / best->error).text,
                    pl_row_label(s->study, best).text);
    }
    pl_text_add(&s->figure->sentence, ".");
}

void pl_add_errors(pl_page *page, const pl_study *study, pl_trials family) {
    const sweep s = begin(page, "errors", "Rounding error against size", study, family);
    s.figure->chart.y = (pl_axis){.label = pl_short_text_of("relative error against double"),
                                  .logarithmic = true,
                                  .ticks = PL_TICKS_POWERS};
    const pl_row *first_line = NULL;
    for (const pl_row *row = s.focus->rows; row < s.focus->rows + s.focus->row_count; row++) {
        if (s.focus->shows_error && makes_a_line(&s, row)) {
            first_line = first_line != NULL ? first_line : row;
            tabulate(&s, row, error_text);
            draw_errors(&s, row);
        }
    }
    if (first_line != NULL) {
        say_errors(&s, first_line);
    }
    pl_figure_end(page);
}
