// The order of the steps for C, and how their reports come down to one root cause.
#include "check/c/examine.h"

#include "check/c/cases.h"
#include "check/c/race_search.h"
#include "check/c/report.h"
#include "check/outputs.h"
#include "check/symptom.h"
#include "model/request.h"

#include <string.h>

// For a large case that the user gave.
static const double given_seconds = 7.0;

// What the detectors have come to.
typedef struct {
    pl_probe_result memory;
    pl_probe_result race;
} detection;

static bool has_found(const detection *d) { return d->memory.found || d->race.found; }

static bool hangs(const pl_probe_result *result) {
    return result->found && (result->finding.kind == PL_FINDING_TIMEOUT ||
                             result->finding.kind == PL_FINDING_BARRIER);
}

// A race can send an index anywhere, so a memory fault beside one counts only if a single thread
// has it too. Two threads that overrun into each other on one line are that overrun.
void pl_c_reconcile(pl_tools *tools, pl_check_state *check, pl_probe_result *memory,
                    pl_probe_result *race) {
    if (!memory->found || !race->found) {
        return;
    }
    if (race->finding.kind != PL_FINDING_RACE) {
        race->found = false;
        return;
    }
    const pl_probe_plan plan = {.tool = PL_TOOL_MEMORY, .steering.alone = 1, .optional = true};
    pl_probe_result alone = {0};
    if (check->request->program != NULL) {
        pl_probe_run(tools, check, &plan, &alone);
    } else if (!hangs(memory) && memory->finding.options[0] != '\0') {
        pl_probe_run_case(tools, check, plan, memory->finding.options, &alone);
    }
    memory->found = alone.found;
    race->found = !alone.found || (race->finding.line != memory->finding.line &&
                                   race->finding.other_line != memory->finding.line);
}

// Whichever round found a fault, a wrong output or trouble first has the say on it.
static void merge(pl_probe_result *so_far, const pl_probe_result *next) {
    if (!so_far->found && next->found) {
        so_far->found = true;
        so_far->finding = next->finding;
    }
    if (so_far->symptom.outcome == PL_OUTCOME_PASS) {
        so_far->symptom = next->symptom;
    }
    if (so_far->trouble[0] == '\0') {
        memcpy(so_far->trouble, next->trouble, sizeof so_far->trouble);
    }
    so_far->cases_run += next->cases_run;
    so_far->too_slow = next->too_slow;
}

static void detect(pl_tools *tools, pl_check_state *check, pl_probe_plan plan, bool races,
                   detection *d) {
    detection round = {0};
    pl_check_show_activity(check, "looking for memory faults", 0.1);
    plan.tool = PL_TOOL_MEMORY;
    pl_probe_run(tools, check, &plan, &round.memory);
    const bool barrier = round.memory.found && round.memory.finding.kind == PL_FINDING_BARRIER;
    if (races && !barrier) {
        pl_check_show_activity(check, "looking for races", 0.2);
        pl_race_search(tools, check, plan, &round.race);
    }
    pl_c_reconcile(tools, check, &round.memory, &round.race);
    merge(&d->memory, &round.memory);
    merge(&d->race, &round.race);
}

static void detect_on(pl_tools *tools, pl_check_state *check, const char *options, double seconds,
                      bool races, detection *d) {
    pl_strings cases = {0};
    pl_strings_add(&cases, "%s", options);
    const pl_probe_plan plan = {
        .cases = &cases, .essential = 1, .may_be_slow = true, .seconds = seconds, .optional = true};
    detect(tools, check, plan, races, d);
    pl_strings_free(&cases);
}

static bool wants_evidence(const pl_tools *tools, const pl_check_state *check, const detection *d) {
    return !has_found(d) && d->race.cases_run > 0 && d->race.trouble[0] == '\0' &&
           pl_race_lacks_evidence(tools, check);
}

// Takes larger cases until each construct has had work for several threads. Where an `if` clause
// wants more than they have, they are made to look larger, and then only a race counts.
static void seek_evidence(pl_tools *tools, pl_check_state *check, detection *d) {
    static const double tiers[] = {PL_BEARABLE_WORK / 10, PL_BEARABLE_WORK};
    pl_strings cases = {0};
    for (int32_t tier = 0; tier < PL_COUNT(tiers) && wants_evidence(tools, check, d); tier++) {
        const int32_t first = cases.count;
        pl_cases_long(check, tiers[tier], &cases);
        for (int32_t i = first; i < cases.count && wants_evidence(tools, check, d); i++) {
            detect_on(tools, check, cases.items[i], 0.0, true, d);
        }
        for (int32_t i = first; i < cases.count && wants_evidence(tools, check, d); i++) {
            const pl_probe_plan plan = {.cases =
                                            &(pl_strings){.items = &cases.items[i], .count = 1},
                                        .essential = 1,
                                        .may_be_slow = true,
                                        .steering.scale = PL_THRESHOLD_SCALE};
            pl_probe_result scaled;
            pl_race_search(tools, check, plan, &scaled);
            scaled.symptom = (pl_symptom){0};
            merge(&d->race, &scaled);
        }
    }
    pl_strings_free(&cases);
}

static void try_given_case(pl_tools *tools, pl_check_state *check, detection *d) {
    const char *given = check->request->problem;
    if (given == NULL || has_found(d) || pl_case_is_within(check, given, PL_SMALL_WORK)) {
        return;
    }
    detect_on(tools, check, given, given_seconds, true, d);
    if (!has_found(d) && (d->memory.too_slow || d->race.too_slow)) {
        pl_strings_add(&check->findings->missing,
                       "the detectors did not finish %s, being some hundred times slower than a "
                       "real run; give a smaller case, or raise --timeout",
                       given);
    }
}

// An unset value explains a wrong output, a wild address or an endless loop. It is sought only
// then, since it takes another build.
static void seek_unset_value(pl_tools *tools, pl_check_state *check, const char *options,
                             pl_probe_result *memory) {
    if (pl_case_is_within(check, options, PL_BEARABLE_WORK)) {
        pl_check_show_activity(check, "looking for values that were never set", 0.8);
        pl_probe_result result;
        pl_probe_run_case(tools, check, (pl_probe_plan){.tool = PL_TOOL_UNINITIALISED}, options,
                          &result);
        if (result.found && result.finding.kind == PL_FINDING_UNINITIALISED) {
            *memory = result;
        }
    }
}

// Code that takes floats for doubles overruns its arrays, and its threads run into each other.
static void seek_wrong_type(pl_tools *tools, pl_check_state *check, detection *d) {
    const pl_c_report report = {.check = check, .sites = &tools->sites};
    const pl_place place = pl_report_site(&report, (int64_t)tools->doubles.site);
    if (place.line == 0 || !d->memory.found) {
        return;
    }
    pl_finding finding = pl_report_finding(&report, PL_FINDING_OUT_OF_BOUNDS, &place);
    memcpy(finding.options, d->memory.finding.options, sizeof finding.options);
    pl_format(finding.message, sizeof finding.message,
              "it %s floats as doubles: each element of %s has 4 bytes and it takes 8, so it runs "
              "past the array's end",
              (tools->doubles.site & PL_C_WRITES) != 0 ? "writes" : "reads", tools->doubles.array);
    pl_format(finding.advice, sizeof finding.advice,
              "Casting a pointer converts no values. Use float for these arrays. A sum may still "
              "be kept in a double variable.");
    d->memory.finding = finding;
    d->race.found = false;
}

// Correct code may be too slow for the huge case, if it walks the whole input.
static void try_huge_case(pl_tools *tools, pl_check_state *check, pl_probe_result *memory,
                          pl_symptom *symptom) {
    const char *huge = check->request->problem_type->huge_case;
    if (huge == NULL || check->request->problem != NULL) {
        return;
    }
    pl_probe_result result;
    pl_probe_run_case(tools, check, (pl_probe_plan){.tool = PL_TOOL_MEMORY}, huge, &result);
    if (result.too_slow) {
        pl_strings_add(&check->findings->notes,
                       "it is too slow for %s, so offsets beyond 32 bits were not tried", huge);
    } else if (result.found) {
        *memory = result;
        symptom->right = 0;
    } else if (result.symptom.outcome != PL_OUTCOME_PASS) {
        *symptom = result.symptom;
    } else if (result.cases_run > 0) {
        pl_strings_add(&check->findings->passed, "right with offsets beyond 32 bits");
    } else {
        pl_probe_note_trouble(check, PL_TOOL_MEMORY, &result);
    }
}

void pl_c_note_outcome(const pl_tools *tools, const pl_check_state *check, pl_tool tool,
                       const pl_probe_result *result) {
    pl_strings *passed = &check->findings->passed;
    pl_probe_note_trouble(check, tool, result);
    if (result->cases_run == 0 || result->trouble[0] != '\0') {
        return;
    }
    if (tool == PL_TOOL_MEMORY) {
        pl_strings_add(passed, "no memory fault or undefined behaviour (ASan, UBSan)");
    } else if (tool == PL_TOOL_UNINITIALISED) {
        pl_strings_add(passed, "no use of an unset value (MSan)");
    } else if (!pl_race_lacks_evidence(tools, check) && check->variant.backend != PL_SERIAL) {
        pl_strings_add(passed, "no race among %d or %d threads, under two schedules",
                       pl_probe_threads(check) - 1, pl_probe_threads(check));
    }
}

void pl_c_examine(pl_tools *tools, pl_check_state *check) {
    // The detectors go first, because they stop an endless loop sooner and say where it was.
    pl_strings cases = {0};
    const int32_t essential = pl_cases_for_detectors(check, &cases);
    detection d = {0};
    detect(tools, check, (pl_probe_plan){.cases = &cases, .essential = essential}, true, &d);
    pl_strings_free(&cases);
    try_given_case(tools, check, &d);

    pl_symptom symptom = {0};
    if (!hangs(&d.memory)) {
        pl_outputs_judge(check, &symptom);
    }
    if (!has_found(&d) && symptom.finding.options[0] != '\0' &&
        pl_case_is_within(check, symptom.finding.options, PL_BEARABLE_WORK)) {
        detect_on(tools, check, symptom.finding.options, 0.0, symptom.outcome != PL_OUTCOME_TIMEOUT,
                  &d);
    }
    seek_evidence(tools, check, &d);
    if (!has_found(&d) && symptom.outcome == PL_OUTCOME_PASS) {
        symptom = (d.memory.symptom.outcome != PL_OUTCOME_PASS ? &d.memory : &d.race)->symptom;
    }
    const bool wild = d.memory.found && d.memory.finding.kind != PL_FINDING_BARRIER;
    const char *failing = wild ? d.memory.finding.options : symptom.finding.options;
    if (!d.race.found && failing[0] != '\0' && symptom.outcome != PL_OUTCOME_TIMEOUT) {
        seek_unset_value(tools, check, failing, &d.memory);
    }
    seek_wrong_type(tools, check, &d);
    if (!has_found(&d) && symptom.outcome == PL_OUTCOME_PASS) {
        try_huge_case(tools, check, &d.memory, &symptom);
    }
    if (d.memory.found) {
        pl_findings_add(check->findings, &d.memory.finding);
    }
    if (d.race.found) {
        pl_findings_add(check->findings, &d.race.finding);
    }
    pl_symptom_report(&symptom, 0, check->findings);
    if (check->findings->count == 0) {
        pl_c_note_outcome(tools, check, PL_TOOL_MEMORY, &d.memory);
        pl_c_note_outcome(tools, check, PL_TOOL_RACE, &d.race);
    }
}

void pl_c_examine_host(pl_tools *tools, pl_check_state *check) {
    pl_strings cases = {0};
    pl_check_cases(check, PL_CASES_DETECTOR, &cases);
    pl_check_show_activity(check, "looking for memory faults on the host", 0.6);
    pl_probe_result result;
    pl_probe_run(
        tools, check,
        &(pl_probe_plan){.tool = PL_TOOL_MEMORY, .cases = &cases, .essential = cases.count},
        &result);
    // A fault with no line is in a kernel, which the simulator explains better.
    if (result.found && result.finding.line > 0) {
        pl_findings_add(check->findings, &result.finding);
    } else if (result.cases_run > 0) {
        pl_strings_add(&check->findings->passed, "no memory fault on the host (ASan, UBSan)");
    } else if (!result.found && result.symptom.outcome == PL_OUTCOME_PASS) {
        pl_probe_note_trouble(check, PL_TOOL_MEMORY, &result);
    }
    pl_strings_free(&cases);
}
