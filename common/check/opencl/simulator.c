// Runs the lesson's detector cases under Oclgrind, small to large, until one shows a fault.
#include "check/opencl/simulator.h"

#include "check/opencl/evidence.h"
#include "check/opencl/sharing.h"
#include "check/symptom.h"
#include "model/request.h"

#include <string.h>

// Seconds for one case. Code that has already failed may be endless, and has had its time once.
enum { SECONDS = 10, SECONDS_AFTER_FAILURE = 3, SECONDS_WHEN_SHIPPED = 40 };

typedef struct {
    pl_check_state check;
    pl_simulation simulation;
    bool failed_already; // On the real device.
    pl_symptom symptom;  // The first wrong output, in case no cause is found.
    int32_t cases_run;
    pl_problem last; // The sizes of the last case that ran.
    pl_tally tally;  // Of the largest case that ran,
    double job;      // and what that needed.
} examination;

// None of this is the user's fault, since the real device runs the code.
static void meet_obstacle(const examination *e, const char *options) {
    const pl_outcome outcome = e->simulation.worker.outcome;
    const pl_short_text obstacle = pl_simulation_obstacle(&e->simulation);
    pl_strings *missing = &e->check.findings->missing;
    // A variant that the real device has to skip has said so already.
    if (e->failed_already || (outcome == PL_OUTCOME_SKIP && missing->count > 0)) {
        return;
    }
    if (outcome == PL_OUTCOME_TIMEOUT) {
        if (pl_sharing_blame_repeats(&e->check, &e->tally, e->job)) {
            return;
        }
        pl_strings_add(missing,
                       "Oclgrind did not finish %s (%s). It is thousands of times slower than a "
                       "device, so a large range may need a longer --timeout. It also runs one "
                       "work-item at a time, so one that spins waiting for another never ends",
                       options, obstacle.text);
    } else {
        pl_strings_add(missing,
                       "Oclgrind cannot run %s (%s), so races, barriers, bounds and "
                       "uninitialised reads went unchecked",
                       outcome == PL_OUTCOME_SKIP ? options : "this code", obstacle.text);
    }
}

static void record_wrong_output(examination *e, const pl_problem *problem, const char *options) {
    pl_symptom_describe(&e->check, &e->simulation.worker, problem, options, &e->symptom);
    pl_format(e->symptom.finding.advice, sizeof e->symptom.finding.advice,
              "This happened under Oclgrind, which runs work-items in another order than the "
              "device, picks other group sizes when none is given, and puts off each command until "
              "the host waits for it. Correct code depends on none of those.");
}

// False if there is no going on.
static bool examine(examination *e, const pl_problem *problem, const char *options) {
    pl_simulation *simulation = &e->simulation;
    const pl_outcome outcome = pl_simulation_run(simulation, problem);
    const char *given = e->check.request->problem;
    if (outcome == PL_OUTCOME_SKIP &&
        (given == NULL || strcmp(options, given) != 0 || pl_has_sparse_array(problem))) {
        return true;
    }
    if (outcome == PL_OUTCOME_WRONG && pl_simulation_finished(simulation) &&
        e->symptom.outcome == PL_OUTCOME_PASS) {
        record_wrong_output(e, problem, options);
    }
    if (pl_diagnose_kernels(&(pl_evidence){&e->check, simulation, problem, options})) {
        return false;
    }
    if (!pl_simulation_finished(simulation)) {
        meet_obstacle(e, options);
        return false;
    }
    e->cases_run++;
    const double job = pl_sharing_job(e->check.request->problem_type, problem);
    if (job > e->job) {
        e->job = job;
        e->tally = simulation->records.tally;
    }
    e->last.size_count = problem->size_count;
    memcpy(e->last.sizes, problem->sizes, sizeof problem->sizes);
    return true;
}

static bool examine_case(examination *e, const char *options) {
    pl_problem problem;
    if (!pl_check_problem(&e->check, options, &problem)) {
        return true;
    }
    const bool go_on = examine(e, &problem, options);
    pl_problem_free(e->check.request->problem_type, &problem);
    return go_on;
}

static void conclude(const examination *e, const pl_evidence *evidence, int32_t missing_before) {
    pl_findings *findings = e->check.findings;
    if (e->symptom.outcome != PL_OUTCOME_PASS) {
        pl_findings_add(findings, &e->symptom.finding);
        return;
    }
    pl_note_harmless_races(evidence);
    if (findings->missing.count > missing_before || e->failed_already) {
        return;
    }
    if (e->cases_run == 0) {
        pl_strings_add(&findings->missing, "none of the cases for Oclgrind could be run");
        return;
    }
    pl_note_unwatched(evidence);
    if (findings->missing.count == missing_before) {
        pl_strings_add(&findings->passed,
                       "no race, barrier divergence, out-of-bounds or uninitialised read under "
                       "Oclgrind, on %d case%s",
                       e->cases_run, e->cases_run == 1 ? "" : "s");
    }
}

// The very smallest case fills no tile even once, so stale values cannot hide an unwritten one.
static void list_cases(const pl_check_state *check, const char *failing_case, pl_strings *cases) {
    pl_strings ladder = {0};
    pl_check_cases(check, PL_CASES_DETECTOR, cases);
    pl_check_cases(check, PL_CASES_LADDER, &ladder);
    if (ladder.count > 0 && check->request->problem == NULL) {
        pl_strings_add(cases, "%s", ladder.items[0]);
    }
    if (failing_case != NULL && !pl_strings_contain(cases, failing_case)) {
        pl_strings_add(cases, "%s", failing_case);
    }
    pl_strings_free(&ladder);
}

void pl_simulator_check(const pl_check_request *request, const pl_variant_ref *variant,
                        const char *knobs, const char *failing_case, pl_findings *findings) {
    if (!pl_simulation_works(findings)) {
        return;
    }
    examination e = {.check = pl_simulation_state(request, variant, knobs, findings),
                     .failed_already = failing_case != NULL && failing_case != request->problem};
    const pl_simulation_options options = {.seconds = e.failed_already ? SECONDS_AFTER_FAILURE
                                                      : variant->origin == PL_BUILT_IN
                                                          ? SECONDS_WHEN_SHIPPED
                                                          : SECONDS};
    pl_strings cases = {0};
    list_cases(&e.check, failing_case, &cases);
    const int32_t found_before = findings->count;
    const int32_t missing_before = findings->missing.count;
    bool go_on = pl_simulation_start(&e.simulation, &e.check, &options) == PL_OUTCOME_PASS;
    if (!go_on) {
        meet_obstacle(&e, "this code");
    }
    for (int32_t i = 0; i < cases.count && go_on; i++) {
        go_on = examine_case(&e, cases.items[i]);
    }
    const pl_evidence evidence = {&e.check, &e.simulation, &e.last, ""};
    pl_log_complaints(&evidence);
    if (go_on && e.symptom.outcome == PL_OUTCOME_PASS) {
        pl_examine_long_cases(&evidence, &e.simulation.records);
    }
    if (findings->count == found_before && (go_on || !e.failed_already)) {
        conclude(&e, &evidence, missing_before);
    }
    pl_simulation_end(&e.simulation);
    pl_strings_free(&cases);
}
