// A profile as JSON. docs/profiling.md has the fields.
#ifndef PARLAB_PROFILE_JSON_H
#define PARLAB_PROFILE_JSON_H

#include "profile/profile.h"

#include <jansson.h>

json_t *pl_json_profile(const pl_code_profile *profile);

#endif
