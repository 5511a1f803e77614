// Speed-up and efficiency against threads, with Amdahl's law fitted to them.
#include "charts/figures.h"

#include <math.h>

enum { MOST_COUNTS = 64, FIT_STEPS = 32 };

// One variant at each of its thread counts, from 1 up.
typedef struct {
    const pl_row *rows[MOST_COUNTS];
    int32_t count;
    int32_t fitted;      // The first so many have a core for each thread.
    double serial_share; // Amdahl's; NaN unless the threads clearly gain.
} curve;

static double speedup(const curve *c, int32_t i) {
    return c->rows[0]->seconds.median / c->rows[i]->seconds.median;
}

typedef enum { AS_MEASURED, AT_BEST, AT_WORST } reading;

// T(p)/T(1) - 1/p = s (1 - 1/p) is a line through the origin, so least squares gives s directly.
// Errors count in proportion to T(p), or the long times of a few threads would decide it alone.
static double fit_amdahl(const curve *c, reading how) {
    double products = 0.0;
    double squares = 0.0;
    const pl_timing *one = &c->rows[0]->seconds;
    for (int32_t i = 1; i < c->fitted; i++) {
        const pl_timing *many = &c->rows[i]->seconds;
        const double times[] = {many->median / one->median, many->low / one->high,
                                many->high / one->low};
        const double ideal = 1.0 / c->rows[i]->threads;
        const double weight = speedup(c, i) * speedup(c, i);
        products += weight * (times[how] - ideal) * (1.0 - ideal);
        squares += weight * (1.0 - ideal) * (1.0 - ideal);
    }
    return fmin(1.0, fmax(0.0, products / squares));
}

static bool is_unsure(const curve *c, int32_t i) {
    return pl_too_close_to_tell(&c->rows[0]->seconds, &c->rows[i]->seconds);
}

// Empty unless `single` ran on one thread and on more.
static curve curve_from(const pl_study *study, const pl_trial *trial, const pl_row *single) {
    curve c = {.count = 0};
    int32_t threads = single->passed && single->threads == 1 ? 1 : INT32_MAX;
    while (threads < INT32_MAX && c.count < MOST_COUNTS) {
        const pl_row *row = pl_row_like(trial, single, threads);
        if (row != NULL) {
            c.rows[c.count++] = row;
            c.fitted += threads <= study->cores ? 1 : 0;
        }
        int32_t next = INT32_MAX;
        for (row = trial->rows; row < trial->rows + trial->row_count; row++) {
            next = row->threads > threads && row->threads < next ? row->threads : next;
        }
        threads = next;
    }
    c.count = c.count > 1 ? c.count : 0;
    const bool gains =
        c.fitted > 1 && !is_unsure(&c, c.fitted - 1) && speedup(&c, c.fitted - 1) > 1.0;
    c.serial_share = gains ? fit_amdahl(&c, AS_MEASURED) : NAN;
    return c;
}

// The largest problem that has a curve, since a small one measures only the cost of waking threads.
static const pl_trial *choose_trial(const pl_study *study, pl_trials family, int32_t *most) {
    *most = 0;
    for (int32_t i = family.count - 1; i >= 0; i--) {
        const pl_trial *trial = &family.items[i];
        for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
            const curve c = curve_from(study, trial, row);
            *most = c.count > 0 ? (int32_t)pl_max(*most, c.rows[c.count - 1]->threads) : *most;
        }
        if (*most > 0) {
            return trial;
        }
    }
    return NULL;
}

// What turns a speed-up on so many threads into the y of either chart.
static double scale_for(bool efficiency, double threads) {
    return efficiency ? 100.0 / threads : 1.0;
}

static void draw_law(pl_chart *chart, pl_look look, const char *label, double serial_share,
                     int32_t most, bool efficiency) {
    pl_chart_series(chart, look, label);
    for (int32_t step = 0; step <= FIT_STEPS; step++) {
        const double threads = 1.0 + (most - 1.0) * step / FIT_STEPS;
        pl_chart_point(chart, threads,
                       scale_for(efficiency, threads) /
                           (serial_share + (1.0 - serial_share) / threads));
    }
}

static void draw_curve(pl_chart *chart, const curve *c, pl_look look, const char *label,
                       bool efficiency) {
    // The fit is the line; the measurements are its markers.
    if (c->serial_share < 1.0) {
        draw_law(chart, (pl_look){PL_DRAW_GUIDE, look.colour, 0, look.dash}, "", c->serial_share,
                 c->rows[c->fitted - 1]->threads, efficiency);
    }
    look.drawing = PL_DRAW_SAMPLES;
    pl_chart_series(chart, look, label);
    const pl_timing *one = &c->rows[0]->seconds;
    for (int32_t i = 0; i < c->count; i++) {
        const pl_row *row = c->rows[i];
        const double scale = scale_for(efficiency, row->threads);
        pl_chart_mark(chart, (pl_mark){row->threads, scale * speedup(c, i),
                                       scale * (i > 0 ? one->low / row->seconds.high : 1.0),
                                       scale * (i > 0 ? one->high / row->seconds.low : 1.0)});
    }
}

static void tabulate(pl_figure *figure, const curve *c, const char *label, bool efficiency) {
    for (int32_t i = efficiency ? 1 : 0; i < c->count; i++) {
        const pl_row *row = c->rows[i];
        pl_table_row(figure);
        pl_table_name(figure, i == (efficiency ? 1 : 0) ? label : "");
        pl_table_cell(figure, pl_short_text_of("%d", row->threads).text);
        pl_table_cell(figure, pl_time_text(row->seconds.median).text);
        pl_table_cell(figure, efficiency ? pl_percent_text(speedup(c, i) / row->threads).text
                                         : pl_ratio_text(speedup(c, i)).text);
        if (!efficiency) {
            pl_table_cell(figure, i == 0 && !isnan(c->serial_share)
                                      ? pl_percent_text(c->serial_share).text
                                      : "");
        }
    }
}

static int32_t last_with_cores(const curve *c) {
    return (c->fitted > 1 ? c->fitted : c->count) - 1;
}

static void say_amdahl(pl_figure *figure, const curve *c) {
    const double least = fit_amdahl(c, AT_BEST);
    const double most = fit_amdahl(c, AT_WORST);
    if (least >= 0.0005) {
        pl_figure_say(figure,
                      "Amdahl's law puts its serial share at %s to %s, for a limit of %s to %s.",
                      pl_percent_text(least).text, pl_percent_text(most).text,
                      pl_ratio_text(1.0 / most).text, pl_ratio_text(1.0 / least).text);
    } else if (most >= 0.0005) {
        pl_figure_say(figure,
                      "The intervals allow a serial share from none to %s, so Amdahl's law "
                      "gives no limit.",
                      pl_percent_text(most).text);
    } else {
        pl_figure_say(figure, "Amdahl's law finds no serial share in that.");
    }
    if (c->fitted == 2) {
        pl_figure_say(figure, "Two thread counts fix the fit but cannot test it.");
    }
}

static void say_speedup(pl_figure *figure, const pl_study *study, const curve *c) {
    const int32_t last = last_with_cores(c);
    pl_figure_say(figure, "On %d threads %s runs at %s its speed on one%s.", c->rows[last]->threads,
                  pl_row_label(study, c->rows[0]).text, pl_ratio_text(speedup(c, last)).text,
                  is_unsure(c, last) ? ", which is too close to tell" : "");
    if (!isnan(c->serial_share)) {
        say_amdahl(figure, c);
    } else if (c->fitted > 1 && !is_unsure(c, last)) {
        pl_figure_say(figure,
                      "The threads cost more than they save, which Amdahl's law leaves out.");
    }
    if (c->fitted < c->count) {
        pl_figure_say(figure, "Counts beyond the machine's %d cores are left out of the fit.",
                      study->cores);
    }
}

static double efficiency_of(const curve *c) {
    return speedup(c, last_with_cores(c)) / c->rows[last_with_cores(c)]->threads;
}

// As much as the intervals allow, either way.
static pl_short_text efficiency_text(const curve *c) {
    const pl_timing *one = &c->rows[0]->seconds;
    const pl_row *many = c->rows[last_with_cores(c)];
    return pl_short_text_of(
        "%s to %s", pl_percent_text(one->low / many->seconds.high / many->threads).text,
        pl_percent_text(one->high / fmax(many->seconds.low, 1e-12) / many->threads).text);
}

static void say_efficiency(pl_figure *figure, const pl_study *study, const curve *best,
                           const curve *worst) {
    pl_figure_say(figure, "On %d threads, each works at %s of a lone thread's pace in %s",
                  best->rows[last_with_cores(best)]->threads, efficiency_text(best).text,
                  pl_row_label(study, best->rows[0]).text);
    if (worst->rows[0] != best->rows[0]) {
        pl_text_add(&figure->sentence, ", and at %s in %s", efficiency_text(worst).text,
                    pl_row_label(study, worst->rows[0]).text);
    }
    pl_text_add(&figure->sentence, ".");
}

static void add_figure(pl_page *page, const pl_study *study, const pl_trial *trial, int32_t most,
                       bool efficiency) {
    pl_figure *figure =
        pl_figure_begin(page, efficiency ? "efficiency" : "speedup",
                        pl_short_text_of("%s against threads: %s",
                                         efficiency ? "Efficiency" : "Speed-up", trial->problem),
                        pl_subject_text(study, trial, trial->problem));
    pl_chart *chart = &figure->chart;
    const double margin = 0.04 * (most - 1);
    chart->x = (pl_axis){.label = pl_short_text_of("threads (the lines are Amdahl's law, fitted)"),
                         .ticks_at_data = true,
                         .low = 1.0 - margin,
                         .high = most + margin};
    chart->y = (pl_axis){
        .label = pl_short_text_of(efficiency ? "speed-up per thread" : "speed-up over one thread"),
        .ticks = efficiency ? PL_TICKS_PERCENT : PL_TICKS_PLAIN};
    pl_table_headings(figure, (const char *const[]){"variant", "threads", "median",
                                                    efficiency ? "efficiency" : "speed-up",
                                                    efficiency ? NULL : "serial share", NULL});
    draw_law(chart, (pl_look){PL_DRAW_GUIDE, PL_GREY, 0, PL_DOTTED}, "ideal", 0.0, most,
             efficiency);
    curve fastest = {.count = 0};
    curve best = fastest;
    curve worst = fastest;
    for (const pl_row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
        const curve c = curve_from(study, trial, row);
        if (c.count == 0) {
            continue;
        }
        const pl_short_text label = pl_row_label(study, row);
        draw_curve(chart, &c, pl_row_look(trial, row, PL_DRAW_LINE), label.text, efficiency);
        tabulate(figure, &c, label.text, efficiency);
        if (fastest.count == 0 ||
            c.rows[last_with_cores(&c)]->rate > fastest.rows[last_with_cores(&fastest)]->rate) {
            fastest = c;
        }
        best = best.count == 0 || efficiency_of(&c) > efficiency_of(&best) ? c : best;
        worst = worst.count == 0 || efficiency_of(&c) < efficiency_of(&worst) ? c : worst;
    }
    if (fastest.count > 0 && efficiency) {
        say_efficiency(figure, study, &best, &worst);
    } else if (fastest.count > 0) {
        say_speedup(figure, study, &fastest);
    }
    pl_figure_end(page);
}

void pl_add_scaling(pl_page *page, const pl_study *study, pl_trials family) {
    int32_t most = 0;
    const pl_trial *trial = choose_trial(study, family, &most);
    if (trial != NULL) {
        add_figure(page, study, trial, most, false);
        add_figure(page, study, trial, most, true);
    }
}
