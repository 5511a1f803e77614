// What the page's scripts are given. script/1_data.js declares the fields.
#ifndef PARLAB_PICTURES_DATA_H
#define PARLAB_PICTURES_DATA_H

#include "profile/profile.h"

#include <jansson.h>

json_t *pl_json_picture(const pl_code_profile *counted, const pl_code_profile *drawn,
                        const pl_finding *race);

#endif
