// Counts the work of C code, and tells whether more cores would take less time over it.
#include "check/c/cases.h"
#include "check/c/examine.h"
#include "problem/cases.h"

enum { LARGER_CASES = 4 };

// Of the time on one thread. Two uneven blocks take over half. A token loop that only clears the
// output of a copy leaves three quarters.
static const double most_time = 0.67;
static const double largest_work = 3e6;

// How many times more of its own work a unit of the problem may cost on the larger case.
static const double most_growth = 4.0;

typedef struct {
    pl_probe_counts counts; // On four threads.
    double work_alone;      // What one thread needs for the same output.
} sharing;

static double time_of(const sharing *s) {
    return s->work_alone > 0.0 ? (double)s->counts.span / s->work_alone : 1.0;
}

static void count_case(pl_tools *tools, pl_check_state *check, const char *options,
                       pl_steering steering, pl_probe_result *result) {
    steering.threads = PL_DETECTOR_THREADS;
    steering.counting = 1;
    pl_probe_run_case(tools, check, (pl_probe_plan){.tool = PL_TOOL_RACE, .steering = steering},
                      options, result);
}

// Threads that each do the whole job look busy. So the yardstick is the work of one thread, unless
// the code is wrong with fewer than it asks for.
static sharing share_of(pl_tools *tools, pl_check_state *check, const char *options,
                        const pl_probe_result *together) {
    sharing s = {together->counts, (double)together->counts.work};
    if (together->counts.span < together->counts.work) {
        pl_probe_result alone;
        count_case(tools, check, options, (pl_steering){.alone = 1}, &alone);
        if (alone.cases_run > 0 && alone.symptom.outcome == PL_OUTCOME_PASS) {
            s.work_alone = (double)pl_min(alone.counts.work, together->counts.work);
        }
    }
    return s;
}

// The ladder's last few, then the long ones. But where the cost case has too few outputs to go
// round, it is the sum that has to be shared, and long cases with many outputs would excuse that.
static void add_larger_cases(const pl_check_state *check, int64_t outputs, pl_strings *cases) {
    pl_strings ladder = {0};
    pl_random random = {0};
    pl_problem_cases(check->request->problem_type, PL_CASES_LADDER, &random, &ladder);
    for (int32_t i = ladder.count - 1; i >= 0 && cases->count < LARGER_CASES; i--) {
        if (pl_case_is_within(check, ladder.items[i], largest_work)) {
            pl_strings_add(cases, "%s", ladder.items[i]);
        }
    }
    pl_strings_free(&ladder);
    if (outputs >= PL_DETECTOR_THREADS) {
        pl_cases_long(check, PL_BEARABLE_WORK, cases);
    }
}

// Large blocks, large chunks or an `if` clause can leave a small case to one thread. So the code
// gets more chances before it is called serial. But a lock around each output's work is not excused
// by a case whose outputs need next to none, such as sums of one term.
static sharing best_share(pl_tools *tools, pl_check_state *check, const pl_probe_result *first,
                          sharing best) {
    const bool locked = 2 * first->counts.locked_work > first->counts.work;
    const double least_for_each = locked ? 0.5 * first->size / (double)first->outputs : 0.0;
    pl_strings cases = {0};
    if (time_of(&best) > most_time && tools->sites.is_parallel) {
        add_larger_cases(check, first->outputs, &cases);
    }
    for (int32_t i = 0; i < cases.count && time_of(&best) > most_time; i++) {
        pl_probe_result result;
        count_case(tools, check, cases.items[i], (pl_steering){.scale = PL_THRESHOLD_SCALE},
                   &result);
        if (result.size >= least_for_each * (double)result.outputs) {
            const sharing other = share_of(tools, check, cases.items[i], &result);
            best = time_of(&other) < time_of(&best) ? other : best;
        }
    }
    pl_strings_free(&cases);
    return best;
}

static void judge_sharing(const sharing *s, pl_costs *costs) {
    const double work = (double)s->counts.work;
    const double locked = (double)s->counts.locked_work / work;
    costs->parallel = time_of(s) <= most_time;
    if (costs->parallel) {
        pl_format(costs->sharing, sizeof costs->sharing,
                  "%d threads would take %.0f%% of the time of one", PL_DETECTOR_THREADS,
                  100.0 * time_of(s));
    } else if ((double)s->counts.span / work <= most_time) {
        pl_format(costs->sharing, sizeof costs->sharing,
                  "%d threads do %.1f times the work of one, and so take %.0f%% of its time",
                  PL_DETECTOR_THREADS, work / s->work_alone, 100.0 * time_of(s));
        costs->sharing_advice = "`parallel` alone has every thread run the whole block, so they "
                                "repeat each other's work. `#pragma omp for` on the loop inside "
                                "gives each a share of it.";
    } else if (locked > 0.5) {
        pl_format(costs->sharing, sizeof costs->sharing,
                  "%.0f%% of the work is inside one critical section or lock", 100.0 * locked);
        costs->sharing_advice = "Only one thread at a time can be in there, so more threads only "
                                "wait longer. Guard just what they really share, and do the rest "
                                "outside, on elements or variables that each has to itself.";
    } else {
        pl_format(costs->sharing, sizeof costs->sharing, "one thread did %.0f%% of the work",
                  100.0 * (double)s->counts.span / work);
    }
}

static void judge_growth(pl_tools *tools, pl_check_state *check, pl_costs *costs) {
    const char *const *cases = check->request->problem_type->growth_cases;
    if (check->request->exercise == NULL || cases[0] == NULL || cases[1] == NULL) {
        return;
    }
    pl_probe_result small;
    pl_probe_result large;
    count_case(tools, check, cases[0], (pl_steering){0}, &small);
    count_case(tools, check, cases[1], (pl_steering){0}, &large);
    if (small.counts.work == 0 || large.size <= 0.0) {
        return;
    }
    const double needed = large.size / small.size;
    const double grown = (double)large.counts.work / (double)small.counts.work;
    if (large.too_slow) {
        pl_format(costs->growth, sizeof costs->growth,
                  "on a problem %.0f times as large (%s), it is too much to count", needed,
                  cases[1]);
    } else if (grown > most_growth * needed) {
        pl_format(costs->growth, sizeof costs->growth,
                  "on a problem %.0f times as large (%s), it does %.0f times the work", needed,
                  cases[1], grown);
    }
}

void pl_c_count(pl_tools *tools, pl_check_state *check) {
    pl_strings cases = {0};
    pl_check_cases(check, PL_CASES_COST, &cases);
    pl_probe_result result = {0};
    if (cases.count > 0) {
        count_case(tools, check, cases.items[0], (pl_steering){0}, &result);
    }
    if (result.counts.work > 0 && result.outputs > 0) {
        const pl_probe_counts *counts = &result.counts;
        const double outputs = (double)result.outputs;
        pl_costs *costs = &check->findings->costs;
        *costs = (pl_costs){.counted = true,
                            .global_bytes_read = (double)counts->bytes_read / outputs,
                            .global_bytes_written = (double)counts->bytes_written / outputs,
                            .atomics = (double)counts->atomics / outputs,
                            .global_atomics = (double)counts->atomics / outputs,
                            .barriers = (double)counts->barriers / outputs};
        const sharing best =
            best_share(tools, check, &result, share_of(tools, check, cases.items[0], &result));
        judge_sharing(&best, costs);
        judge_growth(tools, check, costs);
    }
    pl_strings_free(&cases);
}
