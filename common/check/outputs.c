#include "check/outputs.h"

#include "base/clock.h"
#include "check/machine_fault.h"
#include "check/mixups.h"
#include "check/shapes.h"
#include "check/symptom.h"
#include "model/request.h"

#include <string.h>

// Once the code has failed, what remains only improves the explanation, so it gets little time.
static const double seconds_to_survey = 1.5;
static const double seconds_to_shrink = 1.5;

typedef struct {
    const pl_check_state *check;
    pl_symptom *symptom;
    pl_worker worker;
    bool alive;
    pl_shapes shapes;
    char skipped[512]; // Why the latest case that could not run could not.
    int32_t skips;
} ladder;

static void stop_worker(ladder *l) {
    pl_process_kill(&l->worker.process);
    pl_check_log(l->check, "the code's own output", &l->worker.process.output);
    pl_worker_free(&l->worker);
    l->alive = false;
}

static bool start_worker(ladder *l) {
    if (!l->alive) {
        stop_worker(l);
        const pl_worker_options options = pl_check_worker_options(l->check);
        l->alive = pl_worker_start(&l->worker, &l->check->variant, &options) == PL_OUTCOME_PASS;
        pl_blame_broken_cache(l->check, &l->worker);
    }
    return l->alive;
}

static pl_outcome run(ladder *l, const pl_problem *problem) {
    if (!start_worker(l)) {
        return l->worker.outcome;
    }
    const pl_outcome outcome = pl_check_run(l->check, &l->worker, problem);
    l->alive =
        outcome == PL_OUTCOME_PASS || outcome == PL_OUTCOME_WRONG || outcome == PL_OUTCOME_SKIP;
    if (!l->alive) {
        pl_blame_broken_cache(l->check, &l->worker);
    }
    return l->worker.outcome;
}

static void try_case(ladder *l, const char *options) {
    const pl_problem_type *type = l->check->request->problem_type;
    pl_problem problem;
    if (!pl_check_problem(l->check, options, &problem)) {
        return;
    }
    const pl_outcome outcome = run(l, &problem);
    if (outcome == PL_OUTCOME_SKIP) {
        pl_format(l->skipped, sizeof l->skipped, "%s", l->worker.message);
        l->skips++;
    } else {
        pl_shapes_record(&l->shapes, type, &problem, outcome == PL_OUTCOME_PASS);
        l->symptom->right += outcome == PL_OUTCOME_PASS ? 1 : 0;
        if (outcome != PL_OUTCOME_PASS && l->symptom->outcome == PL_OUTCOME_PASS) {
            pl_symptom_describe(l->check, &l->worker, &problem, options, l->symptom);
        }
    }
    pl_problem_free(type, &problem);
}

// Goes on past a wrong output, to learn which shapes are right. Says whether it reached the end.
static bool climb(ladder *l) {
    pl_strings cases = {0};
    pl_check_cases(l->check, PL_CASES_LADDER, &cases);
    pl_check_cases(l->check, PL_CASES_RANDOM, &cases);
    double last_right = pl_now();
    int32_t i = 0;
    for (; i < cases.count && l->alive && pl_now() < last_right + seconds_to_survey; i++) {
        pl_check_show_activity(l->check, "judging outputs", 0.3 + 0.3 * i / cases.count);
        try_case(l, cases.items[i]);
        last_right = l->symptom->outcome == PL_OUTCOME_PASS ? pl_now() : last_right;
    }
    const bool complete = i == cases.count;
    pl_strings_free(&cases);
    return complete;
}

// Moves the symptom to a case one step smaller that fails in the same way, if there is one.
static bool shrink_once(ladder *l, double deadline) {
    const pl_problem_type *type = l->check->request->problem_type;
    pl_strings smaller = {0};
    pl_problem problem;
    if (pl_check_problem(l->check, l->symptom->finding.options, &problem)) {
        type->shrink(&problem, &smaller);
        pl_problem_free(type, &problem);
    }
    bool shrunk = false;
    for (int32_t i = 0; i < smaller.count && !shrunk && pl_now() < deadline; i++) {
        if (pl_check_problem(l->check, smaller.items[i], &problem)) {
            shrunk = run(l, &problem) == l->symptom->outcome;
            if (shrunk) {
                pl_shapes_note_wrong(&l->shapes, &problem);
                pl_symptom_describe(l->check, &l->worker, &problem, smaller.items[i], l->symptom);
            }
            pl_problem_free(type, &problem);
        }
    }
    pl_strings_free(&smaller);
    return shrunk;
}

static bool is_quick_to_repeat(pl_outcome outcome) {
    return outcome == PL_OUTCOME_WRONG || outcome == PL_OUTCOME_OVERRUN ||
           outcome == PL_OUTCOME_CRASH;
}

static void shrink(ladder *l) {
    const pl_check_request *request = l->check->request;
    if (is_quick_to_repeat(l->symptom->outcome) && request->problem == NULL &&
        request->problem_type->shrink != NULL) {
        pl_check_show_activity(l->check, "looking for a smaller failing case", 0.6);
        const double deadline = pl_now() + seconds_to_shrink;
        while (shrink_once(l, deadline)) {
        }
    }
}

// Whether two wrong outputs have the same pattern, going by the words that open its description.
static bool same_pattern(const pl_finding *a, const pl_finding *b) {
    const char *left = a->message + strcspn(a->message, "\n");
    const char *right = b->message + strcspn(b->message, "\n");
    return strncmp(left, right, strcspn(left, ".:") + 1) == 0;
}

// The smallest case is the one to debug, but a missing edge tile is just one cell in it. If it
// hides the pattern, the symptom moves to a case that shows it.
static void move_to_telling_case(ladder *l) {
    const pl_check_request *request = l->check->request;
    const char *const *cases =
        request->problem == NULL ? request->problem_type->telling_cases : NULL;
    for (bool told = false; cases != NULL && *cases != NULL && !told; cases++) {
        pl_problem problem;
        if (l->alive && pl_check_problem(l->check, *cases, &problem)) {
            told = run(l, &problem) == PL_OUTCOME_WRONG;
            pl_symptom telling = *l->symptom;
            if (told) {
                pl_symptom_describe(l->check, &l->worker, &problem, *cases, &telling);
            }
            if (told && telling.finding.map[0] != '\0' &&
                !same_pattern(&telling.finding, &l->symptom->finding)) {
                *l->symptom = telling;
            }
            pl_problem_free(request->problem_type, &problem);
        }
    }
}

// A pattern in the output is a guess at the cause, and gives way to a mix-up that was shown to be
// it.
static void seek_cause(ladder *l) {
    pl_symptom *symptom = l->symptom;
    if (!is_quick_to_repeat(symptom->outcome)) {
        return;
    }
    pl_check_show_activity(l->check, "looking for the cause", 0.65);
    if (pl_mixup_find(l->check, symptom)) {
        symptom->finding.message[strcspn(symptom->finding.message, "\n")] = '\0';
    } else if (symptom->outcome == PL_OUTCOME_WRONG) {
        move_to_telling_case(l);
    }
}

static void add_survey(const ladder *l) {
    pl_finding *finding = &l->symptom->finding;
    pl_text message = {0};
    pl_text_add(&message, "%s%s\n", finding->message,
                pl_ends_with(finding->message, ".") ? "" : ".");
    pl_shapes_describe(&l->shapes, &message);
    pl_format(finding->message, sizeof finding->message, "%s", pl_text_string(&message));
    pl_text_free(&message);
}

static void conclude(ladder *l) {
    pl_findings *findings = l->check->findings;
    if (l->alive && pl_worker_stop(&l->worker) != PL_OUTCOME_PASS) {
        pl_symptom_describe(l->check, &l->worker, NULL, NULL, l->symptom);
    } else if (l->symptom->right == 0 || !l->alive) {
        pl_strings_add(&findings->missing, "its outputs could not be judged: %s", l->skipped);
    } else {
        pl_strings_add(&findings->passed, "outputs right on %d case%s", l->symptom->right,
                       l->symptom->right == 1 ? "" : "s");
        if (l->skips > 0) {
            pl_strings_add(&findings->notes, "it declined %d of the cases: %s", l->skips,
                           l->skipped);
        }
    }
}

void pl_outputs_judge(const pl_check_state *check, pl_symptom *symptom) {
    ladder l = {.check = check, .symptom = symptom, .skipped = "no case fits it"};
    *symptom = (pl_symptom){0};
    if (check->request->only_detectors) {
        return;
    }
    if (start_worker(&l)) {
        const bool complete = climb(&l);
        shrink(&l);
        seek_cause(&l);
        if (symptom->outcome == PL_OUTCOME_PASS) {
            conclude(&l);
        } else if (symptom->outcome == PL_OUTCOME_WRONG && complete && l.shapes.count > 1) {
            add_survey(&l);
        }
    } else if (l.worker.outcome == PL_OUTCOME_SKIP) {
        pl_strings_add(&check->findings->missing, "it cannot run here: %s", l.worker.message);
    } else {
        pl_symptom_describe(check, &l.worker, NULL, NULL, symptom);
    }
    stop_worker(&l);
}

void pl_outputs_load(pl_check_state *check, pl_strings *forms, pl_symptom *symptom) {
    pl_worker worker;
    const pl_worker_options options = pl_check_worker_options(check);
    pl_worker_start(&worker, &check->variant, &options);
    *symptom = (pl_symptom){0};
    if (worker.reply.backend != PL_BACKEND_FROM_NAME) {
        check->variant.backend = worker.reply.backend;
    }
    pl_blame_broken_cache(check, &worker);
    pl_strings_split(forms, worker.reply.forms, "\n");
    if (worker.outcome != PL_OUTCOME_PASS && worker.outcome != PL_OUTCOME_SKIP) {
        pl_symptom_describe(check, &worker, NULL, NULL, symptom);
    }
    pl_worker_free(&worker);
}

bool pl_outputs_declined(const pl_check_state *check, const char *knobs, pl_short_text *reason) {
    pl_worker worker;
    pl_worker_options options = pl_check_worker_options(check);
    options.knobs = knobs;
    const bool declined = pl_worker_start(&worker, &check->variant, &options) == PL_OUTCOME_SKIP;
    if (declined) {
        pl_format(reason->text, sizeof reason->text, "%s", worker.message);
    }
    pl_worker_free(&worker);
    return declined;
}
