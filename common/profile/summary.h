// A profile's counts in words, for a terminal or a page.
#ifndef PARLAB_PROFILE_SUMMARY_H
#define PARLAB_PROFILE_SUMMARY_H

#include "profile/profile.h"

// Those beside the source.
enum { PL_PROFILE_COLUMNS = 5 };

// NULL for a column that would be empty on every line.
const char *pl_column_heading(const pl_code_profile *profile, int32_t column);
pl_short_text pl_column_text(const pl_code_profile *profile, const pl_counts *counts,
                             int32_t column);

// Appends pairs: a label, and a sentence on the totals.
void pl_profile_summarise(const pl_code_profile *profile, pl_strings *pairs);

#endif
