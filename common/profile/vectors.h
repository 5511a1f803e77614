// Which of the busy loops the compiler made vector code of, going by its own remarks.
#ifndef PARLAB_PROFILE_VECTORS_H
#define PARLAB_PROFILE_VECTORS_H

#include "check/state.h"
#include "profile/profile.h"

// Fills the profile's loops. One that the compiler says nothing of is left out.
void pl_loops_examine(const pl_check_state *check, pl_code_profile *profile);

#endif
