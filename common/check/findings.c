#include "check/findings.h"

#include <string.h>

static bool same_cause(const pl_finding *a, const pl_finding *b) {
    const bool same_lines = (a->line == b->line && a->other_line == b->other_line) ||
                            (a->line == b->other_line && a->other_line == b->line);
    return a->kind == b->kind && same_lines && strcmp(a->file, b->file) == 0 &&
           (a->kind != PL_FINDING_BUDGET || strcmp(a->message, b->message) == 0);
}

void pl_findings_add(pl_findings *findings, const pl_finding *finding) {
    for (int32_t i = 0; i < findings->count; i++) {
        if (same_cause(&findings->items[i], finding)) {
            return;
        }
    }
    if (findings->count < PL_MAX_FINDINGS) {
        findings->items[findings->count++] = *finding;
    }
}

pl_status pl_findings_status(const pl_findings *findings) {
    if (findings->count > 0) {
        return PL_FAILED;
    }
    return findings->missing.count > 0 ? PL_UNAVAILABLE : PL_OK;
}

void pl_findings_free(pl_findings *findings) {
    pl_strings_free(&findings->notes);
    pl_strings_free(&findings->missing);
    pl_strings_free(&findings->passed);
    pl_text_free(&findings->log);
    pl_text_free(&findings->printed);
    findings->count = 0;
}

const char *pl_finding_kind_name(pl_finding_kind kind) {
    static const char *const names[] = {"build",   "launch",        "wrong-result",  "race",
                                        "barrier", "out-of-bounds", "uninitialised", "crash",
                                        "timeout", "budget"};
    return names[kind];
}
