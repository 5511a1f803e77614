#include "terminal/table.h"

#include "terminal/grid.h"

#include <math.h>
#include <string.h>

enum { LONGEST_BAR = 20, SHORTEST_BAR = 4 };

typedef struct {
    const pl_problem_type *lesson;
    const pl_result *results;
    int32_t count;
    const pl_result *baseline; // The first pass, or NULL.
    double best_speedup;
    bool any_build, any_prepare, any_transfer, any_too_close, any_disturbed;
    int32_t bar_width;
} table;

// Three significant digits, with a suffix from a million up.
static pl_short_text number_text(double value) {
    const char *suffix = value >= 0.9995e9 ? "G" : (value >= 0.9995e6 ? "M" : "");
    value /= suffix[0] == 'G' ? 1e9 : (suffix[0] == 'M' ? 1e6 : 1.0);
    const int decimals = value >= 99.95 ? 0 : (value >= 9.995 ? 1 : (value >= 0.1 ? 2 : 3));
    pl_short_text text;
    pl_format(text.text, sizeof text.text, value > 0.0 && value < 0.001 ? "%.*e%s" : "%.*f%s",
              value > 0.0 && value < 0.001 ? 0 : decimals, value, suffix);
    return text;
}

static pl_short_text bar_text(double share, int32_t width) {
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const bool unicode = pl_terminal_has_unicode();
    const int32_t length = (int32_t)pl_max(unicode ? 1 : 8, lround(share * width * 8));
    pl_text bar = {0};
    for (int32_t i = 0; i < length / 8; i++) {
        pl_text_add(&bar, "%s", unicode ? "█" : "#");
    }
    pl_short_text text = {""};
    if (width > 0) {
        pl_format(text.text, sizeof text.text, "%s%s", pl_text_string(&bar),
                  unicode ? eighths[length % 8] : "");
    }
    pl_text_free(&bar);
    return text;
}

static double transfer_seconds(const pl_result *result) {
    return result->phases.upload + result->phases.download;
}

static void add_header(const table *t, pl_grid *grid) {
    const bool timed = t->baseline != NULL;
    const bool errors = timed && t->lesson->shows_error;
    const char *const titles[] = {"variant",
                                  "result",
                                  timed ? "median" : "",
                                  timed ? "spread" : "",
                                  timed ? t->lesson->rate_unit : "",
                                  timed ? "speed-up" : "",
                                  "",
                                  errors ? "error" : "",
                                  errors ? "reruns" : "",
                                  t->any_build ? "build" : "",
                                  t->any_prepare ? "prepare" : "",
                                  t->any_transfer ? "transfer" : ""};
    for (int32_t i = 0; i < PL_COUNT(titles); i++) {
        pl_grid_add(grid, PL_DIM, "%s", titles[i]);
    }
    pl_grid_end_row(grid);
}

static void add_phase(pl_grid *grid, bool shown, double seconds) {
    pl_grid_add(grid, PL_DIM, "%s", shown && seconds > 0.0 ? pl_seconds_text(seconds).text : "");
}

static void add_figures(const table *t, const pl_result *result, pl_grid *grid) {
    const pl_timing *seconds = &result->seconds;
    pl_grid_add(grid, PL_PLAIN, "%s", pl_seconds_text(seconds->median).text);
    if (seconds->count > 1) {
        pl_grid_add(grid, PL_DIM, "%s%.0f%%", pl_terminal_has_unicode() ? "±" : "+-",
                    50.0 * (seconds->high - seconds->low) / fmax(seconds->median, 1e-12));
    } else {
        pl_grid_add(grid, PL_DIM, "?");
    }
    pl_grid_add(grid, PL_PLAIN, "%s", number_text(result->rate).text);
    pl_grid_add(grid, PL_BOLD, "%s%sx", result->too_close ? "~" : "",
                number_text(result->speedup).text);
    pl_grid_add(grid, PL_CYAN, "%s",
                bar_text(result->speedup / t->best_speedup, t->bar_width).text);
    const bool errors = t->lesson->shows_error;
    if (errors && !isnan(result->verdict.error)) {
        pl_grid_add(grid, PL_PLAIN, "%.1e", result->verdict.error);
    } else {
        pl_grid_add(grid, PL_PLAIN, "%s", "");
    }
    pl_grid_add(grid, result->bit_identical ? PL_PLAIN : PL_YELLOW, "%s",
                errors ? (result->bit_identical ? "same" : "differ") : "");
    add_phase(grid, result->backend == PL_OPENCL, result->phases.build);
    add_phase(grid, true, result->phases.prepare);
    add_phase(grid, true, transfer_seconds(result));
}

static void fill_grid(const table *t, pl_grid *grid) {
    add_header(t, grid);
    for (int32_t i = 0; i < t->count; i++) {
        const pl_result *result = &t->results[i];
        const bool skipped = result->status == PL_RESULT_SKIP;
        const bool passed = result->status == PL_RESULT_PASS;
        pl_grid_add(grid, PL_PLAIN, "%s", result->variant);
        pl_grid_add(grid, passed ? PL_GREEN : (skipped ? PL_YELLOW : PL_RED), "%s",
                    pl_result_status_name(result->status));
        if (passed) {
            add_figures(t, result, grid);
        } else {
            const bool repeated = i > 0 && strcmp(result->message, t->results[i - 1].message) == 0;
            pl_grid_add_span(grid, skipped ? PL_DIM : PL_PLAIN,
                             repeated ? "for the same reason" : result->message);
        }
        pl_grid_end_row(grid);
    }
}

static void print_heading(const table *t, FILE *stream) {
    const char *device = NULL;
    int32_t threads = 0;
    for (int32_t i = 0; i < t->count; i++) {
        const pl_result *result = &t->results[i];
        threads = (int32_t)pl_max(threads, result->threads);
        if (result->backend == PL_OPENCL && result->status != PL_RESULT_SKIP) {
            device = result->device;
        }
    }
    pl_print(stream, PL_BOLD, "%s: %s", t->lesson->name, t->results[0].problem);
    if (threads > 0) {
        pl_print(stream, PL_DIM, "  (%d thread%s%s%s)", threads, threads == 1 ? "" : "s",
                 device != NULL ? "; OpenCL on " : "", device != NULL ? device : "");
    }
    fputc('\n', stream);
}

static void print_verdict_note(const table *t, FILE *stream) {
    const pl_verdict *verdict = &t->baseline->verdict;
    pl_text note = {0};
    for (int32_t i = 0; i < verdict->fact_count; i++) {
        pl_text_add(&note, "%s %s%s", verdict->summary[i].name,
                    pl_count_text(verdict->summary[i].value).text,
                    i + 1 < verdict->fact_count ? ", " : "");
    }
    for (size_t i = 0; i < note.length; i++) {
        if (note.data[i] == '_') {
            note.data[i] = ' ';
        }
    }
    if (note.length > 0) {
        pl_print_wrapped(stream, PL_PLAIN, "  Answer: ", note.data);
    }
    pl_text_free(&note);
    if (verdict->method[0] != '\0') {
        pl_text_add(&note, "Judged: %s. ", verdict->method);
    }
    pl_text_add(&note, "Speed-up is over %s%s.", t->baseline->variant,
                t->any_too_close ? "; ~ means too close to tell" : "");
    const int32_t samples = t->baseline->seconds.count;
    if (samples > 1 && samples < PL_ENOUGH_SAMPLES) {
        pl_text_add(&note,
                    " With %d samples, the spread holds the true median only %.0f%% of the time.",
                    samples, 100.0 * pl_coverage(samples));
    }
    if (t->lesson->rate_counts != NULL) {
        pl_text_add(&note, " %s", t->lesson->rate_counts);
    }
    pl_print_wrapped(stream, PL_DIM, "  ", pl_text_string(&note));
    pl_text_free(&note);
}

static pl_cost cost_of(const pl_result *result) {
    return (pl_cost){result->phases.prepare, result->seconds};
}

// The table above is for repeated runs. This is for those that prepare, and their rival for one.
static void print_first_runs(const table *t, FILE *stream) {
    const pl_result *quickest = t->baseline;
    bool any = false;
    for (const pl_result *r = t->results; r < t->results + t->count; r++) {
        if (r->status == PL_RESULT_PASS) {
            quickest = pl_one_run(cost_of(r)) < pl_one_run(cost_of(quickest)) ? r : quickest;
            any = any || pl_prepares(cost_of(r));
        }
    }
    if (!any) {
        return;
    }
    pl_grid grid = {.alignment = "lrrl"};
    pl_grid_add(&grid, PL_DIM, "with `prepare`");
    pl_grid_add(&grid, PL_DIM, "one run");
    pl_grid_add(&grid, PL_DIM, "speed-up");
    pl_grid_add(&grid, PL_DIM, "against %s", quickest->variant);
    pl_grid_end_row(&grid);
    for (const pl_result *r = t->results; r < t->results + t->count; r++) {
        if (r->status == PL_RESULT_PASS && (r == quickest || pl_prepares(cost_of(r)))) {
            const double seconds = pl_one_run(cost_of(r));
            pl_grid_add(&grid, PL_PLAIN, "%s", r->variant);
            pl_grid_add(&grid, PL_PLAIN, "%s", pl_seconds_text(seconds).text);
            pl_grid_add(&grid, PL_BOLD, "%sx",
                        number_text(pl_one_run(cost_of(t->baseline)) / fmax(seconds, 1e-12)).text);
            pl_grid_add(&grid, PL_PLAIN, "%s",
                        r == quickest ? "the quickest for one run"
                                      : pl_payback_text(cost_of(r), cost_of(quickest)).text);
            pl_grid_end_row(&grid);
        }
    }
    fputc('\n', stream);
    pl_grid_print(&grid, stream);
    fputc('\n', stream);
    pl_grid_free(&grid);
}

// A peer is compared with the top rung of its own backend, and with OpenCL's.
static void print_peer_note(const table *t, const pl_result *peer, FILE *stream) {
    pl_text note = {0};
    const pl_description_parts parts = pl_description_split(peer->description);
    pl_text_add(&note, "%s%s%s", peer->variant, parts.name.text[0] != '\0' ? " is " : "",
                parts.name.text);
    for (int32_t i = 0; i < t->count; i++) {
        const pl_result *top = &t->results[i];
        if (top->status == PL_RESULT_PASS &&
            (top->backend == peer->backend || top->backend == PL_OPENCL) &&
            pl_ends_with(top->variant, "/tuned")) {
            pl_text_add(&note, "; %s runs at %sx its speed%s", top->variant,
                        number_text(top->speedup / peer->speedup).text,
                        pl_too_close_to_tell(&top->seconds, &peer->seconds) ? " (too close to tell)"
                                                                            : "");
        }
    }
    if (note.length > strlen(peer->variant)) {
        pl_text_add(&note, ".");
        pl_print_wrapped(stream, PL_DIM, "  ", pl_text_string(&note));
    }
    if (parts.warning[0] != '\0') {
        pl_print_wrapped(stream, PL_YELLOW,
                         "  Beware: ", pl_short_text_of("%s.", parts.warning).text);
    }
    pl_text_free(&note);
}

// What a plug-in said of itself with pl_job_describe().
static void print_file_note(const pl_result *file, FILE *stream) {
    if (file->description[0] != '\0') {
        pl_text note = {0};
        pl_text_add(&note, "%s: %s.", file->variant, file->description);
        pl_print_wrapped(stream, PL_DIM, "  ", pl_text_string(&note));
        pl_text_free(&note);
    }
}

static table survey(const pl_problem_type *lesson, const pl_result *results, int32_t count) {
    table t = {.lesson = lesson, .results = results, .count = count};
    for (int32_t i = count - 1; i >= 0; i--) {
        const pl_result *result = &results[i];
        if (result->status == PL_RESULT_PASS) {
            t.baseline = result;
            t.best_speedup = fmax(t.best_speedup, result->speedup);
            t.any_build = t.any_build || result->backend == PL_OPENCL;
            t.any_prepare = t.any_prepare || result->phases.prepare > 0.0;
            t.any_transfer = t.any_transfer || transfer_seconds(result) > 0.0;
            t.any_disturbed = t.any_disturbed || result->disturbed;
            t.any_too_close = t.any_too_close || result->too_close;
        }
    }
    return t;
}

void pl_table_print(FILE *stream, const pl_problem_type *lesson, const pl_result *results,
                    int32_t count) {
    if (count == 0) {
        return;
    }
    table t = survey(lesson, results, count);
    // The bars get the room that the figures leave.
    pl_grid grid = {.alignment = "llrrrrlrlrrr"};
    fill_grid(&t, &grid);
    const int32_t room = pl_terminal_width(stream) - pl_grid_width(&grid) - 3;
    t.bar_width = (int32_t)pl_max(SHORTEST_BAR, pl_min(LONGEST_BAR, room));
    pl_grid_free(&grid);
    fill_grid(&t, &grid);

    print_heading(&t, stream);
    pl_grid_print(&grid, stream);
    pl_grid_free(&grid);
    if (t.baseline != NULL) {
        print_first_runs(&t, stream);
        print_verdict_note(&t, stream);
    }
    if (t.any_disturbed) {
        pl_print_wrapped(
            stream, PL_YELLOW, "  ",
            "Other programs were using the cores, so do not trust these times: threads "
            "that must share a core can take a hundred times as long.");
    }
    for (int32_t i = 0; i < count; i++) {
        if (results[i].status == PL_RESULT_PASS && pl_starts_with(results[i].variant, "peer/")) {
            print_peer_note(&t, &results[i], stream);
        } else if (pl_starts_with(results[i].variant, "file/")) {
            print_file_note(&results[i], stream);
        }
    }
}
