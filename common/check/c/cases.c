#include "check/c/cases.h"

#include "model/request.h"
#include "problem/cases.h"

bool pl_case_is_within(const pl_check_state *check, const char *options, double work) {
    pl_problem problem;
    if (!pl_check_problem(check, options, &problem)) {
        return false;
    }
    const bool within = problem.work <= work;
    pl_problem_free(check->request->problem_type, &problem);
    return within;
}

static void add_within(const pl_check_state *check, const char *const *candidates, double work,
                       pl_strings *cases) {
    for (; candidates != NULL && *candidates != NULL; candidates++) {
        if (!pl_strings_contain(cases, *candidates) &&
            pl_case_is_within(check, *candidates, work)) {
            pl_strings_add(cases, "%s", *candidates);
        }
    }
}

static void add_ladder(const pl_check_state *check, double work, pl_strings *cases) {
    pl_strings ladder = {0};
    pl_random random = pl_random_stream(check->request->seed, 0);
    pl_problem_cases(check->request->problem_type, PL_CASES_LADDER, &random, &ladder);
    add_within(check, (const char *const *)ladder.items, work, cases);
    pl_strings_free(&ladder);
}

int32_t pl_cases_for_detectors(const pl_check_state *check, pl_strings *cases) {
    const char *given = check->request->problem;
    pl_check_cases(check, PL_CASES_DETECTOR, cases);
    add_within(check, (const char *const[]){given, NULL}, PL_SMALL_WORK, cases);
    const int32_t essential = cases->count;
    if (given == NULL) {
        add_within(check, check->request->problem_type->long_cases, PL_SMALL_WORK, cases);
        add_ladder(check, PL_SMALL_WORK, cases);
    }
    return essential;
}

void pl_cases_long(const pl_check_state *check, double work, pl_strings *cases) {
    const char *const *own = check->request->problem_type->long_cases;
    if (own != NULL) {
        add_within(check, own, work, cases);
    } else {
        add_ladder(check, work, cases);
    }
}
