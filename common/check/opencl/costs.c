// Counts a kernel's accesses as it is written. Nothing is optimised and the simulated device is
// fixed, so the counts are the same on every machine.
#include "check/opencl/simulator.h"

#include "check/opencl/evidence.h"
#include "check/opencl/sharing.h"
#include "model/request.h"

#include <math.h>

// How many times as much work, for each unit of the problem, the larger growth case may take.
static const double most_growth = 4.0;

// The accesses that Oclgrind gets through in a second or two.
static const double most_job = 4e5;

typedef struct {
    pl_check_state check;
    pl_simulation simulation;
    bool running;
    pl_short_text obstacle;
} counter;

// What one case came to.
typedef struct {
    bool finished;
    pl_tally tally; // So far, if it did not finish.
    double outputs;
    double job;  // The accesses of one plain loop over it, roughly.
    double size; // Its work and the elements of its arrays.
    double elements;
} count;

static void measure(const pl_problem_type *type, const pl_problem *problem, count *c) {
    c->job = pl_sharing_job(type, problem);
    c->size = problem->work;
    for (int32_t i = problem->array_count - 1; i >= 0; i--) {
        const pl_array *array = &problem->arrays[i];
        c->size += (double)array->count;
        c->elements += (double)array->count;
        c->outputs = array->role != PL_INPUT ? (double)pl_max(array->count, 1) : c->outputs;
    }
}

static bool start(counter *c, double most_work) {
    const pl_simulation_options options = {
        .counting = true, .most_work = most_work, .seconds = 40.0};
    pl_simulation_end(&c->simulation);
    c->running = pl_simulation_start(&c->simulation, &c->check, &options) == PL_OUTCOME_PASS;
    return c->running;
}

// These cases are watched as closely as any, and may show what the small ones did not. Unless
// `most_per_size` is 0, the case is given up once its work passes that.
static count count_on(counter *c, const char *options, double most_per_size) {
    const pl_problem_type *type = c->check.request->problem_type;
    count result = {.outputs = 1.0};
    pl_problem problem;
    if (options == NULL || !pl_check_problem(&c->check, options, &problem)) {
        return result;
    }
    measure(type, &problem, &result);
    if ((c->running && most_per_size == 0.0) || start(c, most_per_size * result.size)) {
        pl_simulation_run(&c->simulation, &problem);
    }
    result.tally = c->simulation.records.tally;
    result.finished =
        !pl_diagnose_kernels(&(pl_evidence){&c->check, &c->simulation, &problem, options}) &&
        pl_simulation_finished(&c->simulation);
    c->obstacle = pl_simulation_obstacle(&c->simulation);
    pl_problem_free(type, &problem);
    return result;
}

static count count_on_last(counter *c, pl_case_set set) {
    pl_strings cases = {0};
    pl_check_cases(&c->check, set, &cases);
    const count result = count_on(c, cases.count > 0 ? cases.items[cases.count - 1] : NULL, 0.0);
    pl_strings_free(&cases);
    return result;
}

// False if that could not be told.
static bool judge_growth(counter *c, pl_costs *costs) {
    const char *const *cases = c->check.request->problem_type->growth_cases;
    if (cases[0] == NULL || c->check.request->exercise == NULL) {
        return true;
    }
    const count small = count_on(c, cases[0], 0.0);
    const double most_per_size =
        most_growth * (double)pl_max(small.tally.work, 1) / fmax(small.size, 1.0);
    const count large = small.finished ? count_on(c, cases[1], most_per_size) : (count){0};
    if ((double)large.tally.work > most_per_size * large.size) {
        pl_format(costs->growth, sizeof costs->growth,
                  "from %s to %s the problem grows %.0f times, but the accesses to memory over "
                  "%.0f times",
                  cases[0], cases[1], large.size / small.size,
                  most_growth * large.size / small.size);
        return true;
    }
    return large.finished || c->simulation.worker.outcome == PL_OUTCOME_SKIP;
}

static void give_another_chance(count other, pl_costs *costs) {
    pl_costs on_other = *costs;
    pl_sharing_judge(&other.tally, other.job, &on_other);
    *costs = other.finished && on_other.parallel ? on_other : *costs;
}

// Whether a case is larger than another, and yet bearable. Where that has too few outputs to go
// round it is the sum that has to be shared, and a case with many would excuse that.
static bool has_longer_inputs(const counter *c, const char *options, const count *than) {
    pl_problem problem;
    count size = {.outputs = 1.0};
    if (pl_check_problem(&c->check, options, &problem)) {
        measure(c->check.request->problem_type, &problem, &size);
        pl_problem_free(c->check.request->problem_type, &problem);
    }
    return (size.size > 2.0 * than->size || size.elements > 2.0 * than->elements) &&
           size.job <= most_job && (than->outputs > PL_HANDFUL || size.outputs <= PL_HANDFUL);
}

static bool count_costs(counter *c, pl_costs *costs) {
    const count main = count_on_last(c, PL_CASES_COST);
    if (!main.finished) {
        if (c->simulation.worker.outcome != PL_OUTCOME_TIMEOUT || c->check.findings->count > 0) {
            return false;
        }
        const pl_short_text obstacle = c->obstacle;
        c->running = false;
        const count smaller = count_on_last(c, PL_CASES_DETECTOR);
        c->obstacle = obstacle;
        return pl_sharing_blame_repeats(&c->check, &smaller.tally, smaller.job);
    }
    const pl_tally *tally = &main.tally;
    *costs =
        (pl_costs){.counted = true,
                   .global_bytes_read = (double)tally->global_bytes_read / main.outputs,
                   .global_bytes_written = (double)tally->global_bytes_written / main.outputs,
                   .local_bytes_read = (double)tally->local_bytes_read / main.outputs,
                   .local_bytes_written = (double)tally->local_bytes_written / main.outputs,
                   .atomics = (double)tally->atomics / main.outputs,
                   .global_atomics = (double)(tally->atomics - tally->local_atomics) / main.outputs,
                   .barriers = (double)tally->barriers / main.outputs};
    pl_sharing_judge(tally, main.job, costs);
    if (costs->parallel) {
        return judge_growth(c, costs);
    }
    // One work-item for each row is an honest design, even if that case has few rows.
    give_another_chance(count_on_last(c, PL_CASES_DETECTOR), costs);
    // So are large chunks.
    const pl_problem_type *type = c->check.request->problem_type;
    for (const char *const *options = type->long_cases;
         options != NULL && *options != NULL && !costs->parallel && costs->sharing_advice == NULL &&
         c->check.findings->count == 0;
         options++) {
        if (has_longer_inputs(c, *options, &main)) {
            give_another_chance(count_on(c, *options, 0.0), costs);
        }
    }
    return !costs->parallel || judge_growth(c, costs);
}

void pl_simulator_count(const pl_check_request *request, const pl_variant_ref *variant,
                        pl_findings *findings) {
    if (!pl_simulation_works(findings)) {
        return;
    }
    // A graph, and so the work on it, depends on the seed.
    pl_check_request fixed = *request;
    fixed.seed = 1;
    fixed.problem = NULL;
    counter c = {.check = pl_simulation_state(&fixed, variant, request->worker.knobs, findings),
                 .obstacle = {"the lesson has no case to count on"}};
    if (!count_costs(&c, &findings->costs) && findings->count == 0) {
        pl_strings_add(&findings->missing, "Oclgrind could not count the costs: %s",
                       c.obstacle.text);
    }
    pl_simulation_end(&c.simulation);
}
