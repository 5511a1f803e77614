#include "run/measure.h"

#include "base/clock.h"
#include "run/eligibility.h"
#include "run/machine.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROUNDS = 15, LARGEST_BATCH = 1000 };
static const double default_slow_limit = 3.0;
static const double seconds_per_variant = 1.0; // Sampling ends once a variant has run this long.
static const double shortest_sample = 0.003;   // Quicker runs are timed in batches.
static const double needs_no_warm_up = 0.05;   // Cold caches are lost in a run this long.
static const double seconds_for_judging = 0.1; // After this much, only the last round is judged.

typedef struct {
    pl_worker worker;
    const pl_problem *problem;
    pl_result *result;
    bool sampling;
    double *samples;
    int32_t sample_count;
    int32_t disturbed_count;
    double first_run;
    double quickest;
    double seconds_computing;
    double seconds_judging;
    uint64_t first_hash;
} timed_run;

typedef struct {
    const char *name;
    const pl_measure_options *options;
    int32_t rounds;
} contest;

// Judges and generators may use OpenMP, whose threads spin for a while afterwards. This library
// does not link OpenMP, so it asks whichever runtime the program has to let them go.
static void rest_own_threads(void) {
    int (*pause_all)(int) = NULL;
    const void *symbol = dlsym(RTLD_DEFAULT, "omp_pause_resource_all");
    memcpy(&pause_all, &symbol, sizeof pause_all);
    if (pause_all != NULL) {
        pause_all(1); // omp_pause_soft
    }
}

static void record_end(timed_run *r) {
    const pl_outcome outcome = r->worker.outcome;
    pl_result *result = r->result;
    result->status = PL_RESULT_FAIL;
    if (outcome == PL_OUTCOME_SKIP) {
        result->status = PL_RESULT_SKIP;
        result->unavailable = true;
    } else if (outcome == PL_OUTCOME_CRASH || outcome == PL_OUTCOME_FLOOD) {
        result->status = PL_RESULT_CRASH;
    } else if (outcome == PL_OUTCOME_TIMEOUT) {
        result->status = PL_RESULT_TIMEOUT;
    }
    pl_format(result->message, sizeof result->message, "%s", r->worker.message);
    r->sampling = false;
    pl_process_kill(&r->worker.process);
}

static bool went_well(timed_run *r, pl_outcome outcome) {
    if (outcome != PL_OUTCOME_PASS) {
        record_end(r);
    }
    return outcome == PL_OUTCOME_PASS;
}

static bool judged_run(timed_run *r) {
    const double start = pl_now();
    const pl_outcome outcome = pl_worker_run(&r->worker, r->problem->type, r->problem);
    r->seconds_judging += pl_now() - start - r->worker.reply.seconds.compute;
    rest_own_threads();
    if (outcome == PL_OUTCOME_PASS || outcome == PL_OUTCOME_WRONG) {
        r->result->verdict = r->worker.verdict;
    }
    if (went_well(r, outcome)) {
        r->result->phases = r->worker.reply.seconds;
    }
    return outcome == PL_OUTCOME_PASS;
}

static void begin(const contest *c, const pl_variant_run *run, timed_run *r) {
    const double slow_limit =
        c->options->slow_limit > 0.0 ? c->options->slow_limit : default_slow_limit;
    double expected = 0.0;
    if (!pl_variant_eligible(r->problem->type, r->problem, run, slow_limit, r->result, &expected)) {
        return;
    }
    pl_worker_options options = run->options;
    options.timeout = options.timeout > 0.0 ? options.timeout : ceil(fmax(60.0, 20.0 * expected));
    if (went_well(r, pl_worker_start(&r->worker, run->variant, &options)) &&
        went_well(r, pl_worker_load(&r->worker, r->problem->type, r->problem)) && judged_run(r)) {
        r->sampling = true;
        r->first_run = r->worker.reply.seconds.compute;
        r->quickest = r->first_run;
        r->first_hash = r->worker.output_hash;
        r->result->bit_identical = true;
    }
}

static bool is_last_round(const contest *c, const timed_run *r) {
    const int32_t round = r->sample_count + 1;
    return round == c->rounds || (c->options->repeat == 0 && round >= PL_ENOUGH_SAMPLES &&
                                  r->seconds_computing > seconds_per_variant);
}

static bool compare_bits(timed_run *r) {
    if (r->worker.output_hash != r->first_hash) {
        r->result->bit_identical = false;
        if (r->worker.reply.deterministic) {
            r->worker.outcome = PL_OUTCOME_WRONG;
            pl_format(r->worker.message, sizeof r->worker.message,
                      "it must give the same bits every time, but two runs differed");
            return went_well(r, PL_OUTCOME_WRONG);
        }
    }
    return true;
}

static void take_sample(const contest *c, timed_run *r) {
    const bool last = is_last_round(c, r);
    // The last worker's threads need a moment to freeze, so only a crowd that stays counts.
    bool busy = pl_machine_is_busy(r->worker.threads);
    for (int32_t look = 0; look < 2 && busy; look++) {
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
        busy = pl_machine_is_busy(r->worker.threads);
    }
    r->disturbed_count += busy ? 1 : 0;
    const bool judged = last || r->seconds_judging < seconds_for_judging;
    if (judged && !(judged_run(r) && compare_bits(r))) {
        return;
    }
    if (judged) {
        r->quickest = fmin(r->quickest, r->worker.reply.seconds.compute);
    }
    // A long judged run is as good a sample as any. A short one is repeated on warm caches.
    if (!judged || r->quickest < needs_no_warm_up) {
        const int32_t batch =
            (int32_t)fmax(1.0, fmin(LARGEST_BATCH, shortest_sample / fmax(r->quickest, 1e-9)));
        const bool cold = r->quickest < needs_no_warm_up || r->sample_count == 0;
        if (!went_well(r, pl_worker_time(&r->worker, cold ? batch : 0, batch))) {
            return;
        }
        pl_worker_pause(&r->worker);
    }
    const double seconds = r->worker.reply.seconds.compute;
    r->samples[r->sample_count++] = seconds;
    r->quickest = fmin(r->quickest, seconds);
    r->seconds_computing += seconds;
    r->sampling = !last;
}

static void label(const pl_problem *problem, const pl_variant_ref *variant, pl_result *result) {
    *result = (pl_result){.backend = variant->backend,
                          .rate_unit = problem->type->rate_unit,
                          .rate_counts = problem->type->rate_counts,
                          .work = problem->work,
                          .verdict.error = NAN};
    pl_format(result->lesson, sizeof result->lesson, "%s", problem->type->name);
    pl_format(result->variant, sizeof result->variant, "%s", variant->name);
    pl_format(result->problem, sizeof result->problem, "%s", problem->label);
}

// Preparation is timed twice more, since one sample may be anything.
static void time_preparation(timed_run *r) {
    double samples[3] = {r->result->phases.prepare};
    if (r->sample_count < PL_COUNT(samples) || samples[0] < 0.1 * r->quickest) {
        return;
    }
    for (int32_t i = 1; i < PL_COUNT(samples); i++) {
        if (!went_well(r, pl_worker_load(&r->worker, r->problem->type, r->problem))) {
            return;
        }
        samples[i] = r->worker.reply.seconds.prepare;
    }
    r->result->phases.prepare = pl_timing_of(samples, PL_COUNT(samples)).median;
}

static void finish(timed_run *r) {
    pl_result *result = r->result;
    if (result->status == PL_RESULT_PASS) {
        time_preparation(r);
    }
    if (result->status == PL_RESULT_PASS) {
        went_well(r, pl_worker_stop(&r->worker));
    }
    const pl_reply *reply = &r->worker.reply;
    result->threads = r->worker.threads;
    if (result->backend == PL_BACKEND_FROM_NAME) {
        result->backend = reply->backend;
    }
    if (reply->device[0] != '\0') {
        pl_format(result->device, sizeof result->device, "%s", reply->device);
    }
    pl_format(result->description, sizeof result->description, "%s", reply->description);
    pl_format(result->knobs, sizeof result->knobs, "%s", reply->knobs_read);
    pl_format(result->printed, sizeof result->printed, "%s",
              pl_text_string(&r->worker.process.output));
    pl_worker_free(&r->worker);
    if (result->status != PL_RESULT_PASS) {
        return;
    }
    result->disturbed = 2 * r->disturbed_count > r->sample_count;
    result->seconds = pl_timing_of(r->samples, r->sample_count);
    result->rate =
        result->work / fmax(result->seconds.median, 1e-12) / r->problem->type->rate_scale;
    // Drivers finish compiling a kernel at its first launch, so that is build time too.
    if (result->backend == PL_OPENCL) {
        result->phases.build += fmax(0.0, r->first_run - result->seconds.high);
    }
}

static void add_speedups(pl_result *results, int32_t count) {
    const pl_result *baseline = NULL;
    for (int32_t i = 0; i < count; i++) {
        pl_result *result = &results[i];
        if (result->status == PL_RESULT_PASS) {
            baseline = baseline != NULL ? baseline : result;
            result->baseline = baseline->variant;
            result->speedup = baseline->seconds.median / fmax(result->seconds.median, 1e-12);
            result->too_close =
                result != baseline && pl_too_close_to_tell(&result->seconds, &baseline->seconds);
        }
    }
}

static int32_t keep_output(const pl_variant_run *runs, timed_run *timed, int32_t count) {
    for (int32_t peers_too = 0; peers_too <= 1; peers_too++) {
        for (int32_t i = count - 1; i >= 0; i--) {
            if (timed[i].result->status == PL_RESULT_PASS &&
                (peers_too || !pl_variant_is_peer(runs[i].variant)) && judged_run(&timed[i])) {
                return i;
            }
        }
    }
    return -1;
}

static void show_activity(const contest *c, const char *verb, const timed_run *r, double share) {
    if (c->options->show_activity != NULL) {
        char activity[400];
        pl_format(activity, sizeof activity, "%s: %s %s", c->name, verb, r->result->variant);
        c->options->show_activity(activity, share);
    }
}

pl_status pl_measure(const pl_problem_type *type, const pl_problem *problem,
                     const pl_variant_run *runs, int32_t count, const pl_measure_options *options,
                     pl_result *results, pl_error *error) {
    const contest c = {type->name, options, options->repeat > 0 ? options->repeat : MOST_ROUNDS};
    timed_run *timed = pl_allocate(count, sizeof *timed, "the workers", error);
    double *samples = pl_allocate((int64_t)count * c.rounds, sizeof *samples, "the timings", error);
    if (timed == NULL || samples == NULL) {
        free(timed);
        free(samples);
        return PL_BAD_INPUT;
    }
    rest_own_threads();
    for (int32_t i = 0; i < count; i++) {
        timed[i].problem = runs[i].problem != NULL ? runs[i].problem : problem;
        timed[i].result = &results[i];
        timed[i].samples = samples + (int64_t)i * c.rounds;
        label(timed[i].problem, runs[i].variant, &results[i]);
        show_activity(&c, "starting", &timed[i], 0.4 * i / count);
        begin(&c, &runs[i], &timed[i]);
    }
    for (int32_t round = 0; round < c.rounds; round++) {
        for (int32_t turn = 0; turn < count; turn++) {
            // Each round starts one variant later, so that none is always first.
            timed_run *r = &timed[(round + turn) % count];
            if (r->sampling) {
                show_activity(&c, "timing", r,
                              0.4 + 0.6 * (round + (double)turn / count) / c.rounds);
                take_sample(&c, r);
            }
        }
    }
    if (options->kept_output != NULL) {
        *options->kept_output = keep_output(runs, timed, count);
    }
    for (int32_t i = 0; i < count; i++) {
        finish(&timed[i]);
    }
    add_speedups(results, count);
    free(samples);
    free(timed);
    return PL_OK;
}
