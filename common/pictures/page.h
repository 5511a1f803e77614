// One offline page that plays a run of the code. The scripts beside this file draw it.
#ifndef PARLAB_PICTURES_PAGE_H
#define PARLAB_PICTURES_PAGE_H

#include "profile/profile.h"

// The counts and advice are those of `counted`, and the trace is that of `drawn`, which may be the
// same profile. `race` may be NULL.
pl_status pl_picture_write(const pl_code_profile *counted, const pl_code_profile *drawn,
                           const pl_finding *race, const char *path, pl_error *error);

#endif
