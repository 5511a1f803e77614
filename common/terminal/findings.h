// What a check found, for a reader.
#ifndef PARLAB_TERMINAL_FINDINGS_H
#define PARLAB_TERMINAL_FINDINGS_H

#include "check/check.h"

#include <stdio.h>

// With `verbose`, the tools' own output comes first.
void pl_findings_print(FILE *stream, const pl_check_request *request, const pl_findings *findings,
                       bool verbose);

// What the code itself printed, if anything. A report that has more to say gives it this many
// lines.
enum { PL_PRINTED_LINES = 10 };
void pl_printed_print(FILE *stream, const char *heading, const char *printed, int32_t most_lines);

#endif
