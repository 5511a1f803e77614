// parlab check: look for faults in one file or variant, even where its output is right.
#include "check/describe.h"
#include "cli/input.h"
#include "cli/student.h"
#include "cli/subject.h"
#include "cli/worker_options.h"
#include "model/request.h"
#include "results/json.h"
#include "terminal/findings.h"
#include "terminal/terminal.h"

#include <parlab/sizes.h>

#include <stdlib.h>
#include <string.h>

static const pl_option options[] = {
    {"--file", "MINE.c|MINE.cl",
     "your own function, kernel or plug-in; or each source of a program", PL_REPEATABLE},
    {"--cflags", "FLAGS", "for a whole program: more for the compiler, such as -I, -D and -l",
     PL_REPEATABLE},
    {"--variant", "NAME", "a shipped variant or pitfall instead", PL_ONCE},
    {"--verbose", NULL, "also shows the compilers' and detectors' own output", PL_ONCE},
    PL_OPTION_DEVICE,
    {"--threads", "N", "host threads (default: 3, and 4 under the detectors)", PL_ONCE},
    PL_OPTION_SEED,
    {"--timeout", "S", "seconds after which a run is stopped (default: 7; a program's, 10 or more)",
     PL_ONCE},
    PL_OPTION_SET,
    PL_OPTION_JSON,
    {0},
};

static pl_status check_and_report(const pl_invocation *invocation, const pl_check_request *request,
                                  pl_error *error) {
    pl_findings *findings = pl_allocate(1, sizeof *findings, "the findings", error);
    if (findings == NULL) {
        return error->status;
    }
    pl_status status = pl_check(request, findings, error);
    pl_activity_clear();
    const bool verbose = pl_request_value(&invocation->request, "--verbose") != NULL;
    if (status == PL_OK && (!invocation->stdout_taken || verbose)) {
        pl_findings_print(invocation->stdout_taken ? stderr : stdout, request, findings, verbose);
    }
    const char *path = pl_request_value(&invocation->request, "--json");
    if (status == PL_OK && path != NULL) {
        json_t *document = pl_json_findings(request, findings);
        status = pl_json_write(document, path, error);
        json_decref(document);
    }
    status = status == PL_OK ? pl_findings_status(findings) : status;
    pl_findings_free(findings);
    free(findings);
    return status;
}

static pl_status check_program(const pl_invocation *invocation, pl_error *error) {
    const pl_request *given = &invocation->request;
    static const char *const for_lessons[] = {"--variant", "--set", "--seed", "--device"};
    for (int32_t i = 0; i < PL_COUNT(for_lessons); i++) {
        if (pl_request_count(given, for_lessons[i]) > 0) {
            return PL_FAIL(error, PL_BAD_INPUT,
                           "%s needs a lesson, as in `parlab check matmul %s ...`; a program's own "
                           "arguments go after --",
                           for_lessons[i], for_lessons[i]);
        }
    }
    if (pl_request_count(given, "--file") == 0 &&
        (pl_request_count(given, "--cflags") > 0 || invocation->passed_on[0] == NULL)) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "give a program's sources with --file, or only a built command after --");
    }
    pl_program program = {0};
    pl_check_request request = {.program = &program, .show_activity = pl_activity_show};
    PL_TRY(pl_worker_options_parse(given, &request.worker, error));
    pl_text cflags = {0};
    for (int32_t i = 0; i < given->count; i++) {
        const pl_setting *setting = &given->settings[i];
        if (strcmp(setting->name, "--file") == 0) {
            pl_strings_add(&program.files, "%s", setting->value);
        } else if (strcmp(setting->name, "--cflags") == 0) {
            pl_text_add(&cflags, " %s", setting->value);
        }
    }
    for (char *const *word = invocation->passed_on; word != NULL && *word != NULL; word++) {
        pl_strings_add(&program.arguments, "%s", *word);
    }
    program.cflags = cflags.data;
    request.file = (program.files.count > 0 ? &program.files : &program.arguments)->items[0];
    pl_saved_input input;
    pl_status status = pl_input_save(&input, error);
    program.input = input.path[0] != '\0' ? input.path : NULL;
    status = status == PL_OK ? check_and_report(invocation, &request, error) : status;
    pl_input_discard(&input);
    pl_strings_free(&program.files);
    pl_strings_free(&program.arguments);
    pl_text_free(&cflags);
    return status;
}

static pl_status check_subject(const pl_subject *subject, pl_error *error) {
    return check_and_report(subject->invocation, &subject->request, error);
}

static pl_status check_command(const pl_invocation *invocation, pl_error *error) {
    const int32_t files = pl_request_count(&invocation->request, "--file");
    const bool whole = invocation->passed_on != NULL || files > 1 ||
                       pl_request_count(&invocation->request, "--cflags") > 0;
    if (invocation->lesson == NULL && invocation->words.count == 0 &&
        (files > 0 || invocation->passed_on != NULL)) {
        return check_program(invocation, error);
    }
    if (invocation->words.count > 0 && files > 0 &&
        pl_ends_with(invocation->words.items[0], ".c")) {
        return PL_FAIL(error, PL_BAD_INPUT, "each source needs a --file of its own: --file %s",
                       invocation->words.items[0]);
    }
    if (whole) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "a lesson or an exercise takes one --file. Several, --cflags and -- are for "
                       "a whole program: `parlab check --file main.c --file more.c -- ARGS`");
    }
    if (invocation->lesson == NULL) {
        return pl_check_exercise_command(invocation, error);
    }
    return pl_subject_do(invocation, "check", check_subject, error);
}

PL_COMMAND(.name = "check", .arguments = "[EXERCISE|LESSON] [-- ARGS]", .order = 20,
           .summary = "Find races, memory faults and wrong results in your code.",
           .details =
               "Alone, it checks the current exercise of a workspace. A lesson needs --file or "
               "--variant; with its problem options, that one case stands in for the ladder. "
               "With no lesson, --file names the sources of a whole program, which gets the "
               "arguments after --; with no --file either, they are a built OpenCL program's "
               "command.",
           .passes_on = true, .most_words = 1, .options = options, .takes_lesson = true,
           .takes_a_problem = true, .run = check_command);
