// What a check found, for a reader.
#ifndef PARLAB_TERMINAL_FINDINGS_H
#define PARLAB_TERMINAL_FINDINGS_H

#include "check/check.h"

#include <stdio.h>

// With `verbose`, the tools' own output comes first.
void pl_findings_print(FILE *stream, const pl_check_request *request, const pl_findings *findings,
                       bool verbose);

// What the code itself printed, if anything. `options` names the case, or is NULL.
void pl_printed_print(FILE *stream, const char *printed, const char *options, int32_t most_lines);

#endif
