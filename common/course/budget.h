// An exercise's limits on counted costs: {"global_bytes_read": 96, "atomics": 0.5}.
#ifndef PARLAB_COURSE_BUDGET_H
#define PARLAB_COURSE_BUDGET_H

#include "check/check.h"

#include <jansson.h>

// Refuses a budget that names an unknown cost, since that would be no limit at all. NULL is fine.
pl_status pl_budget_validate(const json_t *budget, pl_backend backend, pl_error *error);

// Adds a finding for each cost over its limit, and a passed step for each within it.
void pl_budget_apply(const json_t *budget, const pl_check_request *request, pl_findings *findings);

#endif
