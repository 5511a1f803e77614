// parlab profile: why code is slow, and a page that shows it at work.
#include "terminal/profile.h"
#include "cli/subject.h"
#include "cli/worker_options.h"
#include "model/request.h"
#include "pictures/page.h"
#include "problem/cases.h"
#include "profile/json.h"
#include "terminal/terminal.h"
#include "json/file.h"

#include <stdlib.h>
#include <string.h>

static const pl_option options[] = {
    {"--file", "MINE.c|MINE.cl", "your own function, kernel or plug-in", PL_ONCE},
    {"--variant", "NAME", "a shipped variant or pitfall instead", PL_ONCE},
    {"-o", "PAGE.html", "also writes a page that plays a small case", PL_WRITES},
    {"--warp", "32|64", "for kernels: the lanes in a warp (default: 32)", PL_ONCE},
    {"--threads", "N", "for C: the threads, up to 64 (default: 4)", PL_ONCE},
    {"--cache", "KIB", "for C: each thread's cache, a power of two (default: 32)", PL_ONCE},
    PL_OPTION_SEED,
    {"--timeout", "S", "seconds after which the run is stopped; lifts the limit on its size",
     PL_ONCE},
    PL_OPTION_SET,
    PL_OPTION_JSON,
    {0},
};

static pl_status read_options(const pl_request *given, pl_profile_options *chosen,
                              pl_error *error) {
    *chosen = pl_usual_profile_options();
    int64_t threads = 0;
    int64_t kibibytes = chosen->cache_bytes >> 10;
    PL_TRY(pl_request_integer(given, "--threads", 1, PL_MOST_PROFILED_THREADS, &threads, error));
    PL_TRY(pl_request_integer(given, "--cache", 1, 1 << 16, &kibibytes, error));
    if ((kibibytes & (kibibytes - 1)) != 0) {
        return PL_FAIL(error, PL_BAD_INPUT, "--cache must be a power of two, such as 32 or 1024");
    }
    chosen->cache_bytes = (int32_t)kibibytes << 10;
    const char *warp = pl_request_value(given, "--warp");
    if (warp != NULL && strcmp(warp, "32") != 0 && strcmp(warp, "64") != 0) {
        return PL_FAIL(error, PL_BAD_INPUT, "--warp must be 32 or 64, not '%s'", warp);
    }
    chosen->warp = warp != NULL && strcmp(warp, "64") == 0 ? 64 : 32;
    return PL_OK;
}

// Too large for the stack.
typedef struct {
    pl_code_profile counted;
    pl_code_profile drawn; // Of a smaller case, unless one was given.
    pl_findings obstacles;
    pl_findings faults; // That a check finds.
} profiles;

static const pl_finding *first_race(const pl_findings *findings) {
    for (int32_t i = 0; i < findings->count; i++) {
        if (findings->items[i].kind == PL_FINDING_RACE &&
            findings->items[i].race.object[0] != '\0') {
            return &findings->items[i];
        }
    }
    return NULL;
}

// A race is drawn on the case that showed it.
static pl_status draw(const pl_check_request *request, const char *path, profiles *p,
                      pl_error *error) {
    pl_check_request small = *request;
    small.problem = NULL;
    small.only_detectors = true;
    PL_TRY(pl_check(&small, &p->faults, error));
    const pl_finding *race = first_race(&p->faults);
    pl_status status = PL_OK;
    if (request->problem == NULL) {
        pl_strings cases = {0};
        pl_problem_cases(request->problem_type, PL_CASES_PICTURE, NULL, &cases);
        small.problem = race != NULL && race->options[0] != '\0' ? race->options
                        : cases.count > 0                        ? cases.items[0]
                                                                 : "";
        pl_profile_options drawing = p->counted.options;
        drawing.draws = drawing.counts_only = true;
        status = pl_profile_code(&small, drawing, &p->drawn, &p->obstacles, error);
        pl_strings_free(&cases);
    }
    pl_activity_clear();
    PL_TRY(status);
    PL_TRY(pl_picture_write(&p->counted, request->problem == NULL ? &p->drawn : &p->counted, race,
                            path, error));
    if (strcmp(path, "-") != 0) {
        pl_print(stderr, PL_DIM, "note: wrote %s; open it in a browser\n", path);
    }
    return PL_OK;
}

static pl_status present(const pl_subject *subject, profiles *p, pl_error *error) {
    const pl_request *given = &subject->invocation->request;
    if (!subject->invocation->stdout_taken) {
        pl_profile_print(stdout, &p->counted);
        fflush(stdout);
    }
    if (pl_request_value(given, "--json") != NULL) {
        json_t *document = pl_json_profile(&p->counted);
        const pl_status status = pl_json_write(document, pl_request_value(given, "--json"), error);
        json_decref(document);
        PL_TRY(status);
    }
    const char *page = pl_request_value(given, "-o");
    PL_TRY(page != NULL ? draw(&subject->request, page, p, error) : PL_OK);
    return p->counted.wrong[0] != '\0' ? PL_FAILED : PL_OK;
}

static pl_status profile(const pl_subject *subject, pl_error *error) {
    const pl_request *given = &subject->invocation->request;
    pl_profile_options chosen;
    PL_TRY(read_options(given, &chosen, error));
    chosen.draws = pl_request_value(given, "-o") != NULL && subject->request.problem != NULL;
    profiles *p = pl_allocate(1, sizeof *p, "the profile", error);
    if (p == NULL) {
        return PL_UNAVAILABLE;
    }
    pl_check_request counted = subject->request;
    counted.problem = counted.problem != NULL ? counted.problem : subject->exercise.profile_case;
    pl_status status = pl_profile_code(&counted, chosen, &p->counted, &p->obstacles, error);
    pl_activity_clear();
    status = status == PL_OK ? present(subject, p, error) : status;
    pl_subject_tell_obstacles(subject, &p->obstacles, error);
    pl_code_profile_free(&p->counted);
    pl_code_profile_free(&p->drawn);
    pl_findings_free(&p->obstacles);
    pl_findings_free(&p->faults);
    free(p);
    return status;
}

static pl_status profile_command(const pl_invocation *invocation, pl_error *error) {
    if (invocation->lesson == NULL && invocation->words.count > 0 &&
        pl_request_value(&invocation->request, "--variant") != NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "--variant needs a lesson, and %s is none",
                       invocation->words.items[0]);
    }
    return pl_subject_do(invocation, "profile", profile, error);
}

PL_COMMAND(.name = "profile", .arguments = "[EXERCISE|LESSON]", .order = 21,
           .summary = "Show why code is slow, line by line, with no GPU.",
           .details =
               "Alone, it takes the current exercise of a workspace. A lesson needs --file or "
               "--variant. Problem options replace the small case that it counts on.",
           .most_words = 1, .options = options, .takes_lesson = true, .takes_a_problem = true,
           .run = profile_command);
