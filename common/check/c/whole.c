// The order of the steps for a whole program. With no output to judge, it gets every detector.
#include "check/c/examine.h"
#include "check/c/race_search.h"

// For each run. Once one has been too slow or found a fault, the rest only add to the picture.
static const double seconds = 10.0;
static const double seconds_afterwards = 3.0;

// The input is the user's, so any threshold may be reached by another.
static const int64_t any_scale = INT64_C(1) << 40;

static void seek_races(pl_tools *tools, pl_check_state *check, pl_probe_result *race) {
    pl_check_show_activity(check, "looking for races", 0.2);
    pl_race_search(tools, check, (pl_probe_plan){.seconds = seconds}, race);
    if (race->cases_run > 0 && !race->found && pl_race_lacks_evidence(tools, check)) {
        pl_race_search(tools, check,
                       (pl_probe_plan){.seconds = seconds, .steering.scale = any_scale}, race);
    }
}

// A read that does not wait for the write also finds nothing there yet.
static bool is_explained(const pl_findings *findings, const pl_finding *finding) {
    bool explained = false;
    for (int32_t i = 0; i < findings->count; i++) {
        explained = explained || (finding->kind == PL_FINDING_UNINITIALISED &&
                                  findings->items[i].other_line == finding->line);
    }
    return explained;
}

void pl_c_examine_program(pl_tools *tools, pl_check_state *check, bool calls_libraries) {
    pl_findings *findings = check->findings;
    pl_probe_result results[PL_TOOL_PROFILE] = {0};
    pl_probe_result *memory = &results[PL_TOOL_MEMORY];
    pl_probe_result *race = &results[PL_TOOL_RACE];
    pl_probe_result *unset = &results[PL_TOOL_UNINITIALISED];
    const pl_variant_ref *module = NULL;
    pl_text log = {0};
    pl_error error = {0};
    if (tools->absent.status != PL_OK ||
        pl_tools_module(tools, PL_TOOL_RACE, check, &module, &log, &error) != PL_OK ||
        tools->sites.is_parallel) {
        seek_races(tools, check, race);
    }
    pl_text_free(&log);

    const bool settled = race->too_slow || race->found || findings->count > 0;
    pl_probe_plan plan = {.tool = PL_TOOL_MEMORY,
                          .seconds = settled ? seconds_afterwards : seconds};
    pl_check_show_activity(check, "looking for memory faults", 0.5);
    pl_probe_run(tools, check, &plan, memory);
    if (!calls_libraries && (memory->found || memory->cases_run > 0 || memory->too_slow)) {
        pl_check_show_activity(check, "looking for values that were never set", 0.8);
        plan.tool = PL_TOOL_UNINITIALISED;
        plan.seconds = memory->too_slow ? seconds_afterwards : plan.seconds;
        plan.optional = true;
        pl_probe_run(tools, check, &plan, unset);
        unset->found = unset->found && unset->finding.kind == PL_FINDING_UNINITIALISED;
        unset->trouble[0] = '\0';
    }
    // A fault with no line is in a library, where an earlier finding may have sent it.
    memory->found =
        memory->found && !unset->found && (memory->finding.line > 0 || findings->count == 0);
    const bool raced = race->found && race->finding.kind == PL_FINDING_RACE;
    pl_c_reconcile(tools, check, memory, race);
    if (raced && !race->found) {
        findings->count = 0;
    }
    for (int32_t tool = 0; tool < PL_TOOL_PROFILE; tool++) {
        if (results[tool].found && !is_explained(findings, &results[tool].finding)) {
            pl_findings_add(findings, &results[tool].finding);
        }
    }
    if (findings->count > 0) {
        return;
    }
    if (race->too_slow || memory->too_slow) {
        pl_strings_add(&findings->missing,
                       "the program was still running when the detectors' time ran out, with no "
                       "fault so far. They are 10 to 100 times slower than a real run: give it a "
                       "smaller input, or raise --timeout");
    } else if (race->cases_run > 0) {
        pl_race_demand_evidence(tools, check);
    }
    for (int32_t tool = 0; tool < PL_TOOL_PROFILE; tool++) {
        pl_c_note_outcome(tools, check, (pl_tool)tool, &results[tool]);
    }
}
