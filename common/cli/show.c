// parlab run --show: one run of a small case, with all its numbers.
#include "check/printed.h"
#include "cli/subject.h"
#include "course/rivals.h"
#include "model/request.h"
#include "terminal/arrays.h"
#include "terminal/findings.h"
#include "terminal/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { PRINTED_LINES = 1000 };

typedef struct {
    void *of[PL_MAX_ARRAYS]; // NULL for an input, or where nothing gives the answer.
} answers;

// The reference runs as any other code does, so every problem has one without knowing of this.
static pl_status find_answers(const pl_subject *subject, const pl_problem *problem,
                              answers *expected, pl_error *error) {
    pl_exercise exercise = subject->exercise;
    exercise.rung_options = NULL;
    pl_rival rival;
    pl_status status =
        pl_rival_open(&exercise, problem->type->description != NULL ? "reference" : "serial/*",
                      subject->request.seed, &rival, error);
    pl_worker worker = {0};
    pl_text printed = {0};
    const bool right = status == PL_OK &&
                       pl_worker_start(&worker, &rival.variant,
                                       &(pl_worker_options){.timeout = 60.0, .untimed = true}) ==
                           PL_OUTCOME_PASS &&
                       pl_run_and_listen(&worker, problem, &printed) == PL_OUTCOME_PASS;
    for (int32_t i = 0; right && i < problem->array_count && status == PL_OK; i++) {
        const pl_array *array = &problem->arrays[i];
        if (array->role != PL_INPUT && array->count > 0) {
            expected->of[i] =
                pl_allocate(array->count, pl_type_size(array->type), "the answer", error);
            status = expected->of[i] != NULL ? PL_OK : error->status;
        }
        if (expected->of[i] != NULL) {
            memcpy(expected->of[i], array->data, pl_array_bytes(array));
        }
    }
    pl_text_free(&printed);
    pl_worker_free(&worker);
    pl_rival_close(&rival);
    return status;
}

static pl_status run_and_print(const pl_check_state *check, const pl_problem *problem,
                               const char *options, const answers *expected, pl_error *error) {
    const pl_worker_options how = pl_check_worker_options(check);
    pl_worker worker;
    pl_text printed = {0};
    if (pl_worker_start(&worker, &check->variant, &how) != PL_OUTCOME_PASS) {
        pl_error_set(error, worker.outcome == PL_OUTCOME_SKIP ? PL_UNAVAILABLE : PL_FAILED, "%s",
                     worker.message);
        pl_worker_free(&worker);
        return error->status;
    }
    const pl_outcome outcome = pl_run_and_listen(&worker, problem, &printed);
    const pl_check_request *request = check->request;
    pl_print(stdout, PL_BOLD, "%s", request->file != NULL ? request->file : request->variant);
    pl_print(stdout, PL_PLAIN, " on %s\n", options);
    pl_inputs_print(stdout, problem);
    for (int32_t i = 0; i < problem->array_count; i++) {
        if (problem->arrays[i].role != PL_INPUT) {
            pl_output_print(stdout, &problem->arrays[i], expected->of[i],
                            outcome != PL_OUTCOME_PASS);
        }
    }
    putchar('\n');
    pl_printed_print(stdout, "Your code printed", pl_text_string(&printed), PRINTED_LINES);
    if (outcome == PL_OUTCOME_PASS) {
        pl_print(stdout, PL_GREEN, "right");
        puts(" on this case. `parlab check` tries the others, and looks for races.");
    } else {
        pl_print_wrapped(stdout, PL_RED,
                         outcome == PL_OUTCOME_WRONG ? "wrong: " : "failed: ", worker.message);
    }
    pl_text_free(&printed);
    pl_worker_stop(&worker);
    pl_worker_free(&worker);
    return outcome == PL_OUTCOME_PASS ? PL_OK
                                      : (outcome == PL_OUTCOME_SKIP ? PL_UNAVAILABLE : PL_FAILED);
}

static pl_status show(const pl_subject *subject, const pl_check_state *check, pl_error *error) {
    pl_text options = {0};
    pl_problem problem;
    answers expected = {0};
    pl_status status = pl_subject_small_case(subject, &check->variant, &options, &problem, error);
    if (status == PL_OK) {
        status = find_answers(subject, &problem, &expected, error);
        status = status == PL_OK
                     ? run_and_print(check, &problem, pl_text_string(&options), &expected, error)
                     : status;
        pl_problem_free(problem.type, &problem);
    }
    for (int32_t i = 0; i < PL_MAX_ARRAYS; i++) {
        free(expected.of[i]);
    }
    pl_text_free(&options);
    return status;
}

pl_status pl_show_case(const pl_subject *subject, pl_error *error) {
    return pl_subject_build(subject, show, error);
}
