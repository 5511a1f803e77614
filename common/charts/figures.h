// The kinds of figure. Each adds nothing when the results hold no data for it.
#ifndef PARLAB_CHARTS_FIGURES_H
#define PARLAB_CHARTS_FIGURES_H

#include "charts/figure.h"

void pl_add_ladder(pl_page *page, const pl_study *study, const pl_trial *trial);
void pl_add_preparation(pl_page *page, const pl_study *study, const pl_trial *trial);
void pl_add_phases(pl_page *page, const pl_study *study, const pl_trial *trial);
void pl_add_profile(pl_page *page, const pl_trial *trial);
void pl_add_times(pl_page *page, const pl_study *study, pl_trials family);
void pl_add_errors(pl_page *page, const pl_study *study, pl_trials family);
// Two figures: speed-up and efficiency.
void pl_add_scaling(pl_page *page, const pl_study *study, pl_trials family);
void pl_add_roofline(pl_page *page, const pl_study *study);
// A figure for each lesson that the two have in common.
void pl_add_comparison(pl_page *page, const pl_study *before, const pl_study *after);
// The curves that several files have in common, one over the other.
void pl_add_overlays(pl_page *page, const pl_study *studies, int32_t count);

// For the timings of a class.
void pl_add_ranking(pl_page *page, const pl_study *study, const pl_trial *trial);
void pl_add_class_scaling(pl_page *page, const pl_study *study, const pl_trial *trial);
// False if there are no such curves, or they would cross from one node to another.
bool pl_add_class_sizes(pl_page *page, const pl_study *study, pl_trials family);
void pl_add_left_out(pl_page *page, const pl_study *study);

// Pass rates, the commonest findings, and similar work.
void pl_add_gradebook(pl_page *page, const pl_study *study);

#endif
