#include "cli/subject.h"

#include "check/open.h"
#include "cli/student.h"
#include "cli/worker_options.h"
#include "model/request.h"
#include "problem/cases.h"
#include "terminal/findings.h"
#include "terminal/terminal.h"

static pl_status act(pl_subject *subject, pl_subject_action action, pl_error *error) {
    const pl_request *given = &subject->invocation->request;
    pl_check_request *request = &subject->request;
    request->problem_type = subject->exercise.problem;
    request->seed = given->seed;
    request->show_activity = pl_activity_show;
    PL_TRY(pl_worker_options_parse(given, &request->worker, error));
    pl_text problem = pl_invocation_case(subject->invocation);
    request->problem = problem.data;
    const pl_status status = action(subject, error);
    pl_text_free(&problem);
    return status;
}

static pl_status with_lesson(pl_subject *subject, const char *command, pl_subject_action action,
                             pl_error *error) {
    const pl_invocation *invocation = subject->invocation;
    const pl_problem_type *lesson = invocation->lesson;
    pl_check_request *request = &subject->request;
    if (invocation->words.count > 0) {
        return PL_FAIL(error, PL_BAD_INPUT, "unexpected argument '%s'; did you mean --file %s?",
                       invocation->words.items[0], invocation->words.items[0]);
    }
    if ((request->file == NULL) == (request->variant == NULL)) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "%s takes a lesson and either --file or --variant, as in "
                       "`parlab %s %s --file mine.c`",
                       command, command, lesson->name);
    }
    subject->exercise = pl_exercise_of_lesson(lesson);
    pl_variant_list named = {0};
    PL_TRY(request->variant != NULL ? pl_variants_select(lesson, request->variant, &named, error)
                                    : PL_OK);
    // A rung of an instructor's own course is a plug-in like any other.
    if (named.count == 1 && named.items[0].source[0] != '\0') {
        request->file = named.items[0].source;
        request->variant = NULL;
    }
    const pl_status status = act(subject, action, error);
    pl_variant_list_free(&named);
    return status;
}

static pl_status with_exercise(pl_subject *subject, const pl_student *student,
                               pl_subject_action action, pl_error *error) {
    if (student->exercise == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "every exercise has passed; name one");
    }
    PL_TRY(pl_exercise_require_function(student->exercise, error));
    subject->exercise = *student->exercise;
    pl_check_request *request = &subject->request;
    request->exercise = student->exercise->name;
    request->in_workspace = request->file == NULL;
    char path[PL_PATH_BYTES];
    if (request->in_workspace) {
        PL_TRY(pl_student_file(student, path, error));
    }
    pl_subject own = *subject;
    own.request.file = request->in_workspace ? path : request->file;
    return act(&own, action, error);
}

pl_status pl_subject_do(const pl_invocation *invocation, const char *command,
                        pl_subject_action action, pl_error *error) {
    pl_subject subject = {
        .invocation = invocation,
        .request = {.file = pl_request_value(&invocation->request, "--file"),
                    .variant = pl_request_value(&invocation->request, "--variant")}};
    if (invocation->lesson != NULL) {
        return with_lesson(&subject, command, action, error);
    }
    if (invocation->words.count == 0 &&
        (subject.request.file != NULL || subject.request.variant != NULL)) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "say which lesson or exercise, as in `parlab %s matmul %s ...`", command,
                       subject.request.file != NULL ? "--file" : "--variant");
    }
    pl_student student = {0};
    pl_status status = pl_student_open(invocation, subject.request.file == NULL, &student, error);
    // `run` times an exercise beside the variants, and has no other need of them.
    subject.request.variant = NULL;
    status = status == PL_OK ? with_exercise(&subject, &student, action, error) : status;
    pl_student_close(&student);
    return status;
}

void pl_subject_tell_obstacles(const pl_subject *subject, const pl_findings *findings,
                               pl_error *error) {
    pl_activity_clear();
    if (findings->count > 0) {
        pl_findings_print(stderr, &subject->request, findings, false);
    } else if (findings->missing.count > 0) {
        pl_error_set(error, PL_UNAVAILABLE, "%s", findings->missing.items[0]);
    }
}

pl_status pl_subject_build(const pl_subject *subject,
                           pl_status (*action)(const pl_subject *, const pl_check_state *,
                                               pl_error *),
                           pl_error *error) {
    static pl_findings findings;
    pl_check_state check = {.request = &subject->request, .findings = &findings};
    pl_status status = pl_check_open_alone(&check, error);
    pl_subject_tell_obstacles(subject, &findings, error);
    status = status == PL_OK ? action(subject, &check, error) : status;
    pl_own_file_close(&check.file);
    pl_findings_free(&findings);
    return status;
}

pl_status pl_subject_small_case(const pl_subject *subject, const pl_variant_ref *variant,
                                pl_text *options, pl_problem *problem, pl_error *error) {
    const pl_check_request *request = &subject->request;
    pl_strings cases = {0};
    pl_problem_cases(request->problem_type, PL_CASES_DETECTOR, NULL, &cases);
    pl_text_add(options, "%s",
                request->problem != NULL ? request->problem
                                         : (cases.count > 0 ? cases.items[0] : ""));
    pl_strings_free(&cases);
    PL_TRY(pl_problem_make_case(request->problem_type, pl_text_string(options), request->seed,
                                problem, error));
    const pl_status status = pl_variant_takes(variant, problem, error);
    if (status != PL_OK) {
        pl_problem_free(problem->type, problem);
    }
    return status;
}
