// One attempt at an exercise: check it, show the verdict, and store it.
#include "check/describe.h"
#include "cli/student.h"
#include "cli/worker_options.h"
#include "course/rivals.h"
#include "model/problem_types.h"
#include "results/json.h"
#include "terminal/capture.h"
#include "terminal/findings.h"
#include "terminal/grid.h"

#include <stdlib.h>

static void add_timing_row(pl_grid *grid, const char *name, const pl_result *result, bool problem) {
    pl_grid_add(grid, PL_PLAIN, "%s", name);
    if (result->status == PL_RESULT_PASS) {
        const bool large = result->rate >= 1e6;
        pl_grid_add(grid, PL_BOLD, "%s", pl_seconds_text(result->seconds.median).text);
        pl_grid_add(grid, PL_PLAIN, "%.*f%s %s", large || result->rate >= 100.0 ? 0 : 2,
                    result->rate / (large ? 1e6 : 1.0), large ? "M" : "", result->rate_unit);
        pl_grid_add_span(grid, PL_DIM, problem ? result->problem : "");
    } else {
        pl_grid_add_span(grid, PL_YELLOW, result->message);
    }
    pl_grid_end_row(grid);
}

static void print_timing(const pl_exercise *exercise, const pl_result results[2]) {
    const pl_result *rung = &results[0];
    const pl_result *own = &results[1];
    const bool same_problem = exercise->rung == NULL || exercise->rung_options == NULL;
    pl_print(stdout, PL_BOLD, "\nTime");
    pl_print(stdout, PL_DIM, "  (%s%s; not part of the verdict)\n",
             same_problem ? "on " : "the rung does the lesson's nearest problem",
             same_problem ? own->problem : "");
    pl_grid grid = {.alignment = "lrr"};
    add_timing_row(&grid, "yours", own, !same_problem);
    add_timing_row(&grid, rung->variant, rung, !same_problem);
    pl_grid_print(&grid, stdout);
    pl_grid_free(&grid);
    if (own->status != PL_RESULT_PASS || rung->status != PL_RESULT_PASS) {
        return;
    }
    if (pl_result_is_noisy(own) || pl_result_is_noisy(rung)) {
        puts("  The timing was noisy, and may be far off. Are other programs busy?");
    } else if (same_problem && pl_too_close_to_tell(&own->seconds, &rung->seconds)) {
        puts("  Too close to tell which is faster.");
    }
}

static void print_reward(const pl_exercise *exercise, const pl_check_request *request) {
    if (exercise->learned != NULL) {
        pl_print(stdout, PL_BOLD, "\nWhat you learned\n");
        pl_print_wrapped(stdout, PL_PLAIN, "  ", exercise->learned);
    }
    fflush(stdout);
    if (exercise->runs != NULL) {
        return;
    }
    pl_result results[2];
    pl_error error = {0};
    const char *rival = pl_usual_rival(exercise);
    const pl_status status = pl_exercise_time(exercise, request, &rival, 1, results, &error);
    pl_activity_clear();
    if (status == PL_OK) {
        print_timing(exercise, results);
    } else {
        pl_print(stderr, PL_YELLOW, "note: it could not be timed: %s\n", error.message);
    }
}

// The start of a finding says what and where, so that is the part to keep on the screen.
static void print_start(pl_student *student, const pl_check_request *request,
                        const pl_findings *findings) {
    pl_capture capture;
    pl_findings_print(pl_capture_begin(&capture), request, findings, false);
    pl_capture_end(&capture, &student->account);
    const int32_t left = pl_print_rows(pl_text_string(&student->account), student->rows - 1);
    if (left > 0) {
        pl_print(stdout, PL_YELLOW, "  Press m for %d more lines%s.\n", left,
                 findings->printed.length > 0 ? ", with what your code printed" : "");
    }
}

static pl_status present(pl_student *student, const pl_check_request *request,
                         const pl_findings *findings, const pl_request *options, bool quiet,
                         pl_error *error) {
    pl_activity_clear();
    pl_text_free(&student->account);
    pl_format(student->failing_case, sizeof student->failing_case, "%s",
              findings->count > 0 ? findings->items[0].options : "");
    if (student->rows > 0 && findings->count > 0) {
        print_start(student, request, findings);
    } else if (!quiet) {
        pl_findings_print(stdout, request, findings,
                          pl_request_value(options, "--verbose") != NULL);
    }
    const char *path = pl_request_value(options, "--json");
    if (path == NULL) {
        return PL_OK;
    }
    json_t *document = pl_json_findings(request, findings);
    json_object_set_new(document, "exercise", json_string(request->exercise));
    const pl_status status = pl_json_write(document, path, error);
    json_decref(document);
    return status;
}

pl_status pl_student_attempt(pl_student *student, const pl_request *options, pl_status *verdict,
                             pl_error *error) {
    const pl_exercise *exercise = student->exercise;
    // With --file it is somebody's trial of another file, and no progress of this student's.
    const char *other_file = pl_request_value(options, "--file");
    char path[PL_PATH_BYTES];
    PL_TRY(other_file == NULL ? pl_student_file(student, path, error) : PL_OK);
    pl_check_request request = {.problem_type = exercise->problem,
                                .file = other_file != NULL ? other_file : path,
                                .problem = student->only_case,
                                .exercise = exercise->name,
                                .in_workspace = other_file == NULL,
                                .seed = options->seed,
                                .show_activity = pl_activity_show};
    const char *json = pl_request_value(options, "--json");
    const bool quiet = json != NULL && strcmp(json, "-") == 0;
    PL_TRY(pl_worker_options_parse(options, &request.worker, error));
    pl_findings *findings = pl_allocate(1, sizeof *findings, "the findings", error);
    if (findings == NULL) {
        return PL_UNAVAILABLE;
    }
    const uint64_t hash = pl_file_hash(request.file);
    pl_status status = pl_exercise_check(exercise, &request, findings, error);
    *verdict = pl_findings_status(findings);
    // The steps read the file one by one, so a save in between leaves no one version checked.
    if (status == PL_OK && pl_file_hash(request.file) != hash) {
        status = PL_FAIL(error, PL_FAILED, "%s changed while it was being checked", request.file);
    }
    if (status == PL_OK) {
        status = present(student, &request, findings, options, quiet, error);
    }
    pl_findings_free(findings);
    free(findings);
    PL_TRY(status);
    if (student->only_case != NULL) {
        return PL_OK; // One case is no verdict on the exercise.
    }
    if (other_file == NULL) {
        const pl_event event = *verdict == PL_OK ? PL_EVENT_PASSED : PL_EVENT_FAILED;
        PL_TRY(pl_progress_add(&student->workspace, exercise, event, hash, NULL, error));
    }
    if (*verdict == PL_OK && exercise->medals != NULL && (!quiet || other_file == NULL)) {
        PL_TRY(pl_student_refresh(student, error));
        PL_TRY(pl_student_race(student, &request, quiet, error));
    } else if (*verdict == PL_OK && !quiet) {
        print_reward(exercise, &request);
    }
    return pl_student_refresh(student, error);
}

static pl_status check_exercise(pl_student *student, const pl_invocation *invocation,
                                pl_error *error) {
    const pl_request *options = &invocation->request;
    if (student->exercise == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "every exercise has passed; name one to check it again");
    }
    pl_status verdict = PL_OK;
    pl_text given = pl_invocation_case(invocation);
    const bool one_case = given.length > 0;
    student->only_case = given.data;
    const pl_status status = pl_student_attempt(student, options, &verdict, error);
    student->only_case = NULL;
    pl_text_free(&given);
    PL_TRY(status);
    if (one_case || pl_request_value(options, "--json") != NULL ||
        pl_request_value(options, "--file") != NULL) {
        return verdict;
    }
    const pl_exercise *next = pl_progress_next(
        student->progress, &student->course, (int32_t)(student->exercise - student->course.items));
    putchar('\n');
    pl_student_print_bar(student);
    if (verdict == PL_FAILED) {
        pl_print(stdout, PL_DIM, "The task is in %s/%s.md; `parlab hint` gives a nudge.\n",
                 student->exercise->lesson->name, student->exercise->name);
    } else if (verdict == PL_OK && next != NULL) {
        pl_print(stdout, PL_PLAIN, "Next: %s. The task is in %s/%s.md.\n", next->title,
                 next->lesson->name, next->name);
        if (pl_student_can_improve(student, student->exercise)) {
            pl_print(stdout, PL_DIM,
                     "`parlab check` stays with this challenge until you name another.\n");
        }
    }
    return verdict;
}

pl_status pl_check_exercise_command(const pl_invocation *invocation, pl_error *error) {
    const pl_request *options = &invocation->request;
    const bool other_file = pl_request_value(options, "--file") != NULL;
    const bool variant = pl_request_value(options, "--variant") != NULL;
    const pl_problem_type *lesson = NULL;
    if (variant && invocation->words.count > 0) {
        PL_TRY(pl_lesson_find(invocation->words.items[0], &lesson, error));
    }
    if (variant) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "say which lesson: `parlab check LESSON --variant ...`");
    }
    return pl_student_do(invocation, !other_file, check_exercise, error);
}
