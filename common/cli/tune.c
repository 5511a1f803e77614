// parlab tune: search the knobs of a lesson's variants, and store the winners.
#include "cli/command.h"
#include "cli/worker_options.h"
#include "report/terminal.h"
#include "run/eligibility.h"
#include "run/registry.h"
#include "run/request.h"
#include "tune/search.h"

static const pl_option options[] = {
    {"--variant", "A,B", "the variants to tune (default: '*/tuned')", false},
    PL_OPTION_DEVICE,
    PL_OPTION_THREADS,
    {"--repeat", "N", "timed samples of each candidate (default: 3 to 15, as time allows)", false},
    PL_OPTION_SEED,
    {0},
};

static void print_outcome(const pl_entry *entry, const pl_tuning *tuning, const char *path) {
    pl_print(stdout, PL_BOLD, "%s", entry->name);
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

static pl_status tune_entry(const pl_search *search, pl_error *error) {
    char path[PL_PATH_BYTES];
    char knobs[PL_KNOB_BYTES];
    pl_tuning tuning;
    PL_TRY(pl_tuning_path(search->entry, &search->options, path, error));
    // A file that cannot be read could not be added to either, so that is found out first.
    PL_TRY(pl_tuning_knobs(search->entry, &search->options, knobs, NULL, error));
    PL_TRY(pl_tuning_search(search, &tuning, error));
    PL_TRY(pl_tuning_save(search->entry, &search->options, &tuning, error));
    pl_progress_clear();
    print_outcome(search->entry, &tuning, path);
    return PL_OK;
}

static pl_status tune_entries(pl_search *search, const pl_entries *entries, pl_error *error) {
    pl_status outcome = PL_FAIL(error, PL_BAD_INPUT, "none of these variants has knobs to tune");
    for (int32_t i = 0; i < entries->count; i++) {
        search->entry = &entries->items[i];
        const pl_variant *variant = pl_entry_variant(search->entry);
        if (variant == NULL || variant->knobs == NULL) {
            continue;
        }
        const pl_status status = tune_entry(search, error);
        if (status != PL_OK && status != PL_UNAVAILABLE) {
            return PL_FAIL(error, status, "%s: %s", search->entry->name, error->message);
        }
        if (status == PL_UNAVAILABLE) {
            pl_progress_clear();
            pl_print(stdout, PL_YELLOW, "%s: skipped: %s\n", search->entry->name, error->message);
        }
        outcome = outcome == PL_OK ? PL_OK : status;
    }
    return outcome;
}

static pl_status make_problem(const pl_invocation *invocation, const pl_entries *entries,
                              pl_problem *problem, pl_error *error) {
    const pl_lesson *lesson = invocation->lesson;
    bool given = lesson->tuning_case == NULL;
    for (const pl_option *option = lesson->options; option->name != NULL; option++) {
        given = given || pl_request_value(&invocation->request, option->name) != NULL;
    }
    return given ? pl_problem_make_for(lesson, &invocation->request, entries, problem, error)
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
    pl_search search = {.lesson = invocation->lesson,
                        .problem = &problem,
                        .seed = request->seed,
                        .progress = pl_progress_show};
    int64_t repeat = 0;
    PL_TRY(pl_request_integer(request, "--repeat", 3, 100000, &repeat, error));
    PL_TRY(pl_worker_options_parse(request, &search.options, error));
    search.repeat = (int32_t)repeat;

    const char *patterns = pl_request_value(request, "--variant");
    if (patterns == NULL) {
        patterns = search.options.device != NULL ? "opencl/tuned" : "*/tuned";
    }
    pl_entries entries = {0};
    pl_status status = pl_entries_select(search.lesson, patterns, &entries, error);
    if (status == PL_OK) {
        status = make_problem(invocation, &entries, &problem, error);
    }
    if (status == PL_OK) {
        status = tune_entries(&search, &entries, error);
    }
    pl_problem_free(search.lesson, &problem);
    pl_entries_free(&entries);
    return status;
}

PL_COMMAND(.name = "tune", .arguments = "LESSON", .order = 62,
           .summary = "Search tile and group sizes for this machine, and store the best.",
           .details = "With --device, only opencl/tuned is tuned unless --variant says otherwise. "
                      "`run` and `bench` then use what was stored.",
           .options = options, .takes_lesson = true, .takes_a_problem = true, .run = tune_command);
