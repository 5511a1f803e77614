#include "charts/chart.h"

#include <math.h>
#include <stdio.h>

void pl_chart_series(pl_chart *chart, pl_look look, const char *label) {
    if (chart->series_count > 0 && chart->series[chart->series_count - 1].count == 0) {
        chart->series_count--;
    }
    chart->crowded = chart->crowded || chart->series_count == PL_MOST_SERIES;
    if (!chart->crowded) {
        chart->series[chart->series_count++] =
            (pl_series){look, pl_short_text_of("%s", label), chart->mark_count, 0};
    }
}

void pl_chart_mark(pl_chart *chart, pl_mark mark) {
    chart->crowded = chart->crowded || chart->mark_count == PL_MOST_MARKS;
    const bool has_place = isfinite(mark.x + mark.y + mark.low + mark.high) &&
                           (mark.x > 0.0 || !chart->x.logarithmic) &&
                           (mark.y > 0.0 || !chart->y.logarithmic);
    if (!chart->crowded && has_place && chart->series_count > 0) {
        chart->marks[chart->mark_count++] = mark;
        chart->series[chart->series_count - 1].count++;
    }
}

void pl_chart_point(pl_chart *chart, double x, double y) {
    pl_chart_mark(chart, (pl_mark){x, y, y, y});
}

double pl_chart_row(pl_chart *chart, const char *left, const char *right) {
    chart->crowded = chart->crowded || chart->row_count == PL_MOST_CHART_ROWS;
    if (!chart->crowded) {
        chart->rows[chart->row_count].left = pl_short_text_of("%s", left);
        chart->rows[chart->row_count++].right = pl_short_text_of("%s", right);
    }
    return chart->row_count - 1;
}

pl_short_text pl_figure_text(double value) {
    if (value >= 999.5 && value < 999999.5) {
        return pl_count_text(llround(value));
    }
    const char *prefix = value >= 0.9995e9 ? " G" : (value >= 999.5 ? " M" : "");
    value /= prefix[0] == '\0' ? 1.0 : (prefix[1] == 'G' ? 1e9 : 1e6);
    return pl_short_text_of(value >= 99.95 ? "%.0f%s" : (value > 0.0 ? "%#.3g%s" : "%g%s"), value,
                            prefix);
}
