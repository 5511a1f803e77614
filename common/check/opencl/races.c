// Picks the one race that explains the others, and tells what happened.
#include "check/opencl/race.h"

#include <stdlib.h>

static bool is_race_on(const pl_report *report, const pl_report *array) {
    return report->kind == PL_REPORT_RACE && pl_same_array(report, array);
}

static bool writers_collide(const pl_records *records, const pl_report *report) {
    for (int32_t i = 0; i < records->count; i++) {
        const pl_report *other = &records->reports[i];
        if (is_race_on(other, report) && other->second.kind == PL_ACCESS_WRITE) {
            return true;
        }
    }
    return false;
}

// A write outside one row or array lands in the next, and then races as a matter of course.
static bool follows_from_overrun(const pl_records *records, const pl_report *report) {
    for (int32_t i = 0; i < records->count; i++) {
        const pl_report *other = &records->reports[i];
        if (other->kind == PL_REPORT_BAD_INDEX ||
            (other->kind == PL_REPORT_OVERRUN && other->location.space == report->location.space &&
             (other->first.kind != PL_ACCESS_READ || (other->seen & PL_SEEN_WANTED_ITEM) == 0 ||
              pl_same_array(other, report)))) {
            return true;
        }
    }
    return false;
}

// How well a race serves as the explanation; 0 if it is no fault. A shared temporary comes first,
// since what goes through it spoils every other array.
static int64_t merit(const pl_records *records, const pl_report *report) {
    const pl_access_kind other = report->second.kind;
    if (report->kind != PL_REPORT_RACE ||
        pl_race_is_harmless(report->first.kind, other, report->seen) ||
        follows_from_overrun(records, report)) {
        return 0;
    }
    if (report->first.kind != PL_ACCESS_WRITE) {
        return 1;
    }
    if (other != PL_ACCESS_READ) {
        return other == PL_ACCESS_WRITE ? 2 : 5;
    }
    if (!writers_collide(records, report)) {
        return (report->seen & PL_SEEN_THE_TEST) != 0 ? 4 : 3;
    }
    const bool single = report->location.bytes == report->location.array_bytes;
    return (single ? 7000 : 6000) - pl_min(labs(report->first.line - report->second.line), 999);
}

// One variable that is sometimes plainly set is a temporary, even if it is also added to.
static bool is_update(const pl_records *records, const pl_report *report, bool single) {
    bool update = (report->seen & PL_SEEN_FROM_ARRAY) != 0;
    for (int32_t i = 0; i < records->count && update && single; i++) {
        const pl_report *other = &records->reports[i];
        update = !is_race_on(other, report) || (other->seen & PL_SEEN_FROM_ARRAY) != 0;
    }
    return update;
}

static const char *verb(const pl_access *access) {
    return access->kind == PL_ACCESS_READ    ? "reads"
           : access->kind == PL_ACCESS_WRITE ? "writes"
                                             : "atomically updates";
}

static void report_race(const pl_evidence *evidence, const pl_report *report) {
    const pl_records *records = &evidence->simulation->records;
    const pl_access *write = &report->first;
    const pl_access *other = &report->second;
    pl_race r = {.scene = {evidence, report}, .writers_collide = writers_collide(records, report)};
    r.element = pl_scene_element(&r.scene, &report->location);
    r.is_update = is_update(records, report, r.element.is_single);
    pl_finding finding = pl_scene_finding(&r.scene, PL_FINDING_RACE, write, other);
    pl_format(finding.message, sizeof finding.message,
              "%s %s %s at %s, and %s %s %s at %s, with nothing to order the two",
              pl_scene_worker(&r.scene, write).text, verb(write), r.element.name.text,
              pl_scene_line(&r.scene, write, write).text, pl_scene_worker(&r.scene, other).text,
              verb(other), other->kind == PL_ACCESS_WRITE ? "another value to it" : "it",
              pl_scene_line(&r.scene, other, write).text);
    pl_format(finding.race.object, sizeof finding.race.object, "%s", r.element.name.text);
    finding.race.is_update = r.is_update && r.writers_collide;
    for (int32_t i = 0; i < 2; i++) {
        const pl_access *access = i == 0 ? write : other;
        pl_race_side *side = &finding.race.sides[i];
        side->writes = access->kind != PL_ACCESS_READ;
        side->line = i == 1 && finding.other_line > 0 ? finding.other_line : finding.line;
        pl_format(side->who, sizeof side->who, "%s", pl_scene_worker(&r.scene, access).text);
    }
    pl_text advice = {0};
    pl_race_advise(&r, &advice);
    pl_format(finding.advice, sizeof finding.advice, "%s", pl_text_string(&advice));
    pl_findings_add(evidence->check->findings, &finding);
    pl_text_free(&advice);
}

static pl_short_text command_text(const pl_access *access) {
    pl_short_text text;
    pl_format(text.text, sizeof text.text, "%s%s",
              access->kernel[0] != '\0' ? "the kernel " : "a transfer", access->kernel);
    return text;
}

bool pl_diagnose_queues(const pl_evidence *evidence) {
    const pl_report *report = pl_records_find(&evidence->simulation->records, PL_REPORT_QUEUES);
    if (report == NULL) {
        return false;
    }
    const pl_scene scene = {evidence, report};
    pl_finding finding = pl_scene_finding(&scene, PL_FINDING_RACE, &report->first, &report->second);
    pl_format(
        finding.message, sizeof finding.message,
        "%s %s %s, and %s on another queue %s the same elements, with nothing to order the two",
        command_text(&report->first).text, verb(&report->first),
        pl_scene_element(&scene, &report->location).array.text, command_text(&report->second).text,
        verb(&report->second));
    pl_format(finding.advice, sizeof finding.advice,
              "A queue orders only its own commands. Put the earlier command's event in the later "
              "one's wait list, or call clFinish() on its queue first, or use one queue for both.");
    pl_findings_add(evidence->check->findings, &finding);
    return true;
}

bool pl_diagnose_races(const pl_evidence *evidence) {
    const pl_records *records = &evidence->simulation->records;
    const pl_report *best = NULL;
    int64_t best_merit = 0;
    for (int32_t i = 0; i < records->count; i++) {
        const int64_t score = merit(records, &records->reports[i]);
        best = score > best_merit ? &records->reports[i] : best;
        best_merit = pl_max(best_merit, score);
    }
    if (best != NULL) {
        report_race(evidence, best);
    }
    return best != NULL;
}
