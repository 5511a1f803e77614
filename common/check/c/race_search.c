#include "check/c/race_search.h"

#include "base/clock.h"
#include "check/c/report.h"
#include "check/own_main.h"

#include <inttypes.h>
#include <string.h>

// For all the suspects of one search, unless the user allows each run more.
static const double seconds_for_suspects = 30.0;

// Tries each suspect in what a run has said, unless that pair or that steering is in `tried`.
static void try_suspects(pl_tools *tools, pl_check_state *check, pl_probe_plan plan,
                         const char *said, pl_strings *tried, pl_probe_result *result) {
    const double deadline = pl_now() + seconds_for_suspects + 10.0 * check->request->worker.timeout;
    const int64_t usual_threads = plan.steering.threads;
    plan.said = NULL;
    plan.essential = plan.cases != NULL ? plan.cases->count : 0;
    plan.may_be_slow = true;
    int64_t n[8];
    while (!result->found && (said = pl_numbers_after(said, PL_PROBE_SUSPECT, n, 8)) != NULL) {
        pl_steering *s = &plan.steering;
        s->threads = n[2];
        s->region = n[3];
        s->iterations = n[4];
        s->unit = n[2] == usual_threads ? n[5] : 0;
        s->slot = n[6];
        s->epoch = n[7];
        char pair[80];
        char steering[160];
        pl_format(pair, sizeof pair, "%" PRId64 " %" PRId64 " %d", n[0], n[1], s->epoch > 0);
        pl_format(steering, sizeof steering, "%d %d %d %d %d %d %d", (int)s->schedule,
                  (int)s->threads, (int)s->region, (int)s->iterations, (int)s->unit, (int)s->slot,
                  (int)s->epoch);
        const bool known = pl_strings_contain(tried, pair) || pl_strings_contain(tried, steering);
        pl_strings_add(tried, "%s", pair);
        if (known) {
            continue;
        }
        if (pl_now() > deadline) {
            result->too_slow = true;
            return;
        }
        pl_strings_add(tried, "%s", steering);
        pl_probe_result trial;
        pl_probe_run(tools, check, &plan, &trial);
        if (trial.found) {
            result->found = true;
            result->finding = trial.finding;
        }
    }
}

static bool is_clean(const pl_probe_result *result) {
    return !result->found && result->trouble[0] == '\0' && result->cases_run > 0;
}

// The second schedule has a thread fewer, so that its shares start at other places.
void pl_race_search(pl_tools *tools, pl_check_state *check, pl_probe_plan plan,
                    pl_probe_result *result) {
    plan.tool = PL_TOOL_RACE;
    plan.steering.threads = pl_probe_threads(check);
    pl_probe_plan plans[] = {plan, plan};
    plans[1].steering.schedule = 1;
    plans[1].steering.threads--;
    pl_text said[2] = {0};
    plans[0].said = &said[0];
    plans[1].said = &said[1];
    pl_probe_run(tools, check, &plans[0], result);
    if (is_clean(result)) {
        pl_probe_result second;
        pl_probe_run(tools, check, &plans[1], &second);
        if (!is_clean(&second) || second.symptom.outcome != PL_OUTCOME_PASS) {
            second.symptom =
                (result->symptom.outcome != PL_OUTCOME_PASS ? result : &second)->symptom;
            *result = second;
        }
    }
    pl_strings tried = {0};
    for (int32_t i = 0; i < PL_COUNT(plans); i++) {
        const bool was_slow = result->too_slow;
        try_suspects(tools, check, plans[i], pl_text_string(&said[i]), &tried, result);
        if (result->too_slow && !was_slow) {
            pl_format(result->trouble, sizeof result->trouble,
                      "there was no time to try every order of the threads that might race; give "
                      "it a smaller input, or raise --timeout");
        }
        pl_text_free(&said[i]);
    }
    pl_strings_free(&tried);
}

// The place of one of the constructs that are left, unless it is in a library's header.
static pl_place place_of(const pl_tools *tools, const pl_check_state *check, int32_t index,
                         pl_construct *kind) {
    const pl_c_report report = {.check = check, .sites = &tools->sites};
    return pl_report_site(&report, (int64_t)pl_c_sites_construct(&tools->sites, index, kind));
}

bool pl_race_lacks_evidence(const pl_tools *tools, const pl_check_state *check) {
    bool lacks = false;
    for (int32_t i = 0; i < tools->sites.construct_count && !lacks; i++) {
        pl_construct kind;
        const pl_place place = place_of(tools, check, i, &kind);
        lacks = place.line > 0 && !pl_serves_only_main(check, &place);
    }
    return lacks;
}

void pl_race_demand_evidence(const pl_tools *tools, const pl_check_state *check) {
    static const char *const reasons[] = {
        [PL_CONSTRUCT_REGION] = "it was not reached, or one thread had it to itself",
        [PL_CONSTRUCT_LOOP] = "it was not reached inside a team, or one thread got all of it",
        [PL_CONSTRUCT_TASK] = "it was not reached inside a team, or made no tasks to share",
        [PL_CONSTRUCT_SIMD] = "it was not reached, or had only one iteration",
        [PL_CONSTRUCT_THREAD] = "it was not reached, or no other thread worked beside this one",
    };
    pl_strings named = {0};
    for (int32_t i = 0; i < tools->sites.construct_count; i++) {
        pl_construct kind;
        const pl_place place = place_of(tools, check, i, &kind);
        char name[PL_PATH_BYTES + 16];
        pl_format(name, sizeof name, "%s:%d", place.file, place.line);
        if (pl_serves_only_main(check, &place)) {
            pl_strings_add(
                &check->findings->notes,
                "only main() leads to %s, so that was not checked; `parlab check --file` "
                "with no lesson runs the whole program",
                name);
        } else if (place.line > 0 && !pl_strings_contain(&named, name)) {
            pl_strings_add(&named, "%s", name);
            pl_strings_add(&check->findings->missing,
                           "%s never ran in parallel, so a race there would go unseen: %s%s", name,
                           reasons[kind],
                           check->request->program != NULL ? ". Give an input that needs it"
                                                           : ". Give a size that needs it");
        }
    }
    pl_strings_free(&named);
}
