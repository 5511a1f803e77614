// parlab tune: search the knobs of a lesson's variants, and store the winners.
#include "cli/command.h"
#include "cli/worker_options.h"
#include "model/problem_types.h"
#include "model/request.h"
#include "run/eligibility.h"
#include "terminal/terminal.h"
#include "tune/search.h"

static const pl_option options[] = {
    {"--variant", "A,B", "the variants to tune (default: '*/tuned')", PL_ONCE},
    PL_OPTION_DEVICE,
    PL_OPTION_THREADS,
    {"--repeat", "N", "timed samples of each candidate (default: 6 to 15, as time allows)",
     PL_ONCE},
    PL_OPTION_SEED,
    {0},
};

static void print_outcome(const pl_variant_ref *variant, const pl_tuning *tuning,
                          const char *path) {
    pl_print(stdout, PL_BOLD, "%s", variant->name);
    printf(": %d candidates on %s", tuning->candidates, tuning->problem);
    if (tuning->rejected > 0) {
        printf(", of which %d failed or could not run", tuning->rejected);
    }
    if (tuning->knobs[0] == '\0') {
        printf("\n  None clearly beat the defaults (%s), which stay.\n",
               pl_seconds_text(tuning->seconds).text);
    } else {
        pl_print(stdout, PL_GREEN, "\n  %s", tuning->knobs);
        printf(" takes %s, against %s with the defaults (%.2fx).\n",
               pl_seconds_text(tuning->seconds).text, pl_seconds_text(tuning->default_seconds).text,
               tuning->default_seconds / tuning->seconds);
    }
    pl_print(stdout, PL_DIM, "  Stored in %s\n", path);
    fflush(stdout);
}

static pl_status tune_variant(const pl_search *search, pl_error *error) {
    char path[PL_PATH_BYTES];
    char knobs[PL_KNOB_BYTES];
    pl_tuning tuning;
    PL_TRY(pl_tuning_path(search->variant, &search->options, path, error));
    // A file that cannot be read could not be added to either, so that is found out first.
    PL_TRY(pl_tuning_knobs(search->variant, &search->options, knobs, NULL, error));
    PL_TRY(pl_tuning_search(search, &tuning, error));
    PL_TRY(pl_tuning_save(search->variant, &search->options, &tuning, error));
    pl_activity_clear();
    print_outcome(search->variant, &tuning, path);
    return PL_OK;
}

static pl_status tune_variants(pl_search *search, const pl_variant_list *variants,
                               pl_error *error) {
    pl_status outcome = PL_FAIL(error, PL_BAD_INPUT, "none of these variants has knobs to tune");
    for (int32_t i = 0; i < variants->count; i++) {
        search->variant = &variants->items[i];
        const pl_variant *definition = pl_variant_definition(search->variant);
        if (definition == NULL || definition->knobs == NULL) {
            continue;
        }
        const pl_status status = tune_variant(search, error);
        if (status != PL_OK && status != PL_UNAVAILABLE) {
            return PL_FAIL(error, status, "%s: %s", search->variant->name, error->message);
        }
        if (status == PL_UNAVAILABLE) {
            pl_activity_clear();
            pl_print(stdout, PL_YELLOW, "%s: skipped: %s\n", search->variant->name, error->message);
        }
        outcome = outcome == PL_OK ? PL_OK : status;
    }
    return outcome;
}

static pl_status make_problem(const pl_invocation *invocation, const pl_variant_list *variants,
                              pl_problem *problem, pl_error *error) {
    const pl_problem_type *lesson = invocation->lesson;
    bool given = lesson->tuning_case == NULL;
    for (const pl_option *option = lesson->options; option->name != NULL; option++) {
        given = given || pl_request_value(&invocation->request, option->name) != NULL;
    }
    return given ? pl_problem_make_for(lesson, &invocation->request, variants, problem, error)
                 : pl_problem_make_case(lesson, lesson->tuning_case, invocation->request.seed,
                                        problem, error);
}

static pl_status tune_command(const pl_invocation *invocation, pl_error *error) {
    const pl_request *request = &invocation->request;
    if (invocation->lesson == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "tune needs a lesson, as in `parlab tune %s`",
                       pl_lesson_at(0)->name);
    }
    pl_problem problem = {0};
    pl_search search = {.problem_type = invocation->lesson,
                        .problem = &problem,
                        .seed = request->seed,
                        .show_activity = pl_activity_show};
    int64_t repeat = 0;
    PL_TRY(pl_request_integer(request, "--repeat", 3, 100000, &repeat, error));
    PL_TRY(pl_worker_options_parse(request, &search.options, error));
    search.repeat = (int32_t)repeat;

    const char *patterns = pl_request_value(request, "--variant");
    if (patterns == NULL) {
        patterns = search.options.device != NULL ? "opencl/tuned" : "*/tuned";
    }
    pl_variant_list variants = {0};
    pl_status status = pl_variants_select(search.problem_type, patterns, &variants, error);
    if (status == PL_OK) {
        status = make_problem(invocation, &variants, &problem, error);
    }
    if (status == PL_OK) {
        status = tune_variants(&search, &variants, error);
    }
    pl_problem_free(search.problem_type, &problem);
    pl_variant_list_free(&variants);
    return status;
}

PL_COMMAND(.name = "tune", .arguments = "LESSON", .order = 62,
           .summary = "Search tile and group sizes for this machine, and store the best.",
           .details = "With --device, only opencl/tuned is tuned unless --variant says otherwise. "
                      "`run` and `bench` then use what was stored.",
           .options = options, .takes_lesson = true, .takes_a_problem = true, .run = tune_command);
