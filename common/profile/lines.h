// From the spots of a profile to the user's files and lines.
#ifndef PARLAB_PROFILE_LINES_H
#define PARLAB_PROFILE_LINES_H

#include "check/source.h"
#include "profile/profile.h"

// Puts a spot in its file. If that cannot be read, `text` stands for it.
void pl_spot_place(pl_code_profile *profile, const pl_check_request *request, pl_spot *spot,
                   const pl_place *place, const char *text);

// Adds the spots up into lines, files and totals.
pl_status pl_lines_add_up(pl_code_profile *profile, pl_error *error);

void pl_counts_add(pl_counts *total, const pl_counts *more);

// The name of a spot's array, for a sentence.
const char *pl_spot_array_name(const pl_code_profile *profile, const pl_spot *spot);

#endif
