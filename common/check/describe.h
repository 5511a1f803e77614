// What every account of a check says, and the one in JSON (docs/checking.md has its fields).
#ifndef PARLAB_CHECK_DESCRIBE_H
#define PARLAB_CHECK_DESCRIBE_H

#include "check/check.h"

#include <jansson.h>

enum { PL_QUOTED_BYTES = 400 };

// "pass", "fail" or "incomplete".
const char *pl_verdict_name(const pl_findings *findings);

// The section of a chapter or of the manual that covers a finding.
pl_short_text pl_finding_reading(const pl_problem_type *type, const pl_finding *finding);

// The command that checks just the case of a finding. Empty when it has none.
pl_text pl_finding_replay(const pl_check_request *request, const pl_finding *finding);

// The text of one of a finding's two lines, if it can be had.
bool pl_finding_quote(const pl_check_request *request, const pl_finding *finding, int32_t number,
                      char line[PL_QUOTED_BYTES]);

json_t *pl_json_findings(const pl_check_request *request, const pl_findings *findings);

#endif
