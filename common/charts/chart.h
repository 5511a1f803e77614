// What a chart shows, apart from how it is drawn.
#ifndef PARLAB_CHARTS_CHART_H
#define PARLAB_CHARTS_CHART_H

#include <parlab/text.h>

// Okabe and Ito's palette, whose colours stay apart under the common kinds of colour blindness.
enum {
    PL_ORANGE = 0xE69F00,
    PL_SKY = 0x56B4E9,
    PL_TEAL = 0x009E73,
    PL_BLUE = 0x0072B2,
    PL_VERMILION = 0xD55E00,
    PL_PURPLE = 0xCC79A7,
    PL_GREY = 0x8C959F,
    PL_INK = 0x1F2328,
};

// The numbers are gnuplot's. One less than each of the filled markers is its outline.
enum { PL_SQUARE = 5, PL_CIRCLE = 7, PL_TRIANGLE = 9, PL_WEDGE = 11, PL_DIAMOND = 13 };
typedef enum { PL_SOLID, PL_DASHED, PL_DOTTED, PL_DASH_DOTTED } pl_dash;

typedef enum {
    PL_DRAW_LINE,     // Through markers, each with its interval.
    PL_DRAW_GUIDE,    // A line alone, such as a fit.
    PL_DRAW_BAND,     // A broad, pale line, such as a ceiling.
    PL_DRAW_SAMPLES,  // Markers alone, each with its interval.
    PL_DRAW_RINGS,    // Around points of another series.
    PL_DRAW_AREA,     // Filled down to the axis.
    PL_DRAW_BARS,     // In row y, from low to high.
    PL_DRAW_WHISKERS, // In row y, from low to high, with any marker at x.
} pl_drawing;

typedef struct {
    pl_drawing drawing;
    int32_t colour;
    int32_t marker; // 0 for none.
    pl_dash dash;
} pl_look;

typedef struct {
    double x, y, low, high;
} pl_mark;

typedef struct {
    pl_look look;
    pl_short_text label; // Empty to leave it out of the legend.
    int32_t first, count;
} pl_series;

typedef enum {
    PL_TICKS_PLAIN,
    PL_TICKS_SECONDS,
    PL_TICKS_PERCENT,
    PL_TICKS_POWERS,
    PL_TICKS_RATIOS,
} pl_ticks;

typedef struct {
    pl_short_text label;
    bool logarithmic;
    pl_ticks ticks;
    bool ticks_at_data; // The x axis only: a tick wherever there is a measurement.
    double low, high;   // Both 0 to fit the data.
} pl_axis;

enum { PL_MOST_SERIES = 64, PL_MOST_MARKS = 4096, PL_MOST_CHART_ROWS = 128 };

// Start from zeros. Whatever finds no room is left out, and `crowded` is set.
typedef struct {
    pl_axis x, y;
    pl_series series[PL_MOST_SERIES];
    int32_t series_count;
    pl_mark marks[PL_MOST_MARKS];
    int32_t mark_count;
    // A chart with rows has them in place of a y axis, from the top down.
    struct {
        pl_short_text left, right;
    } rows[PL_MOST_CHART_ROWS];
    int32_t row_count;
    bool crowded;
} pl_chart;

// Begins a series, in place of the last if that got no marks.
void pl_chart_series(pl_chart *chart, pl_look look, const char *label);
void pl_chart_mark(pl_chart *chart, pl_mark mark);
void pl_chart_point(pl_chart *chart, double x, double y);
// Gives the row's y.
double pl_chart_row(pl_chart *chart, const char *left, const char *right);

// Three significant digits, with M or G from a million up: "0.0312", "41.5", "16,384", "2.10 G".
pl_short_text pl_figure_text(double value);

#endif
