// A profile, for a reader.
#ifndef PARLAB_TERMINAL_PROFILE_H
#define PARLAB_TERMINAL_PROFILE_H

#include "profile/profile.h"

#include <stdio.h>

// The source with counts beside it, the totals, and then the advice.
void pl_profile_print(FILE *stream, const pl_code_profile *profile);

void pl_advice_print(FILE *stream, const pl_code_profile *profile, const pl_advice *advice);

#endif
