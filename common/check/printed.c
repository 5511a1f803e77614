#include "check/printed.h"

#include "model/request.h"

#include <string.h>

// The verdict is settled already, so code that does not end is given up early.
enum { SECONDS = 2 };
// It goes into verdicts and gradebooks.
enum { MOST_BYTES = 4096 };

// A driver's compiler prints too, but has finished by the time that a problem is loaded.
pl_outcome pl_run_and_listen(pl_worker *worker, const pl_problem *problem, pl_text *printed) {
    if (pl_worker_load(worker, problem->type, problem) == PL_OUTCOME_PASS) {
        const size_t before = worker->process.output.length;
        pl_worker_run(worker, problem->type, problem);
        pl_text_add(printed, "%s", pl_text_string(&worker->process.output) + before);
    }
    return worker->outcome;
}

// A macro's body is one token, so this looks at the text.
static bool may_print(const char *source) {
    return strstr(source, "printf") != NULL || strstr(source, "puts(") != NULL ||
           strstr(source, "putc") != NULL || strstr(source, "perror") != NULL;
}

void pl_check_collect_printed(const pl_check_state *check) {
    pl_findings *findings = check->findings;
    const pl_finding *first = findings->count > 0 ? findings->items : NULL;
    if (!may_print(pl_text_string(&check->file.text)) ||
        (first != NULL && first->kind <= PL_FINDING_LAUNCH)) {
        return;
    }
    pl_strings cases = {0};
    if (first != NULL && first->options[0] != '\0') {
        pl_strings_add(&cases, "%s", first->options);
    }
    pl_check_cases(check, check->request->problem != NULL ? PL_CASES_LADDER : PL_CASES_DETECTOR,
                   &cases);
    pl_problem problem;
    if (cases.count > 0 && pl_check_problem(check, cases.items[0], &problem)) {
        pl_worker_options options = pl_check_worker_options(check);
        options.knobs = first != NULL ? first->knobs : options.knobs;
        pl_worker worker;
        if (pl_worker_start(&worker, &check->variant, &options) == PL_OUTCOME_PASS) {
            worker.timeout = worker.patient ? SECONDS : worker.timeout;
            pl_text all = {0};
            pl_run_and_listen(&worker, &problem, &all);
            pl_text_add(&findings->printed, "%.*s%s", MOST_BYTES, pl_text_string(&all),
                        all.length > MOST_BYTES ? " ...\n" : "");
            pl_text_free(&all);
        }
        pl_format(findings->printed_on, sizeof findings->printed_on, "%s", cases.items[0]);
        pl_worker_free(&worker);
        pl_problem_free(problem.type, &problem);
    }
    pl_strings_free(&cases);
}
