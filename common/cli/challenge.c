// What follows a pass of a challenge: the race against the rungs, the medal, and what to try next.
#include "cli/student.h"
#include "course/rivals.h"
#include "run/device_list.h"
#include "terminal/grid.h"
#include "terminal/profile.h"
#include "terminal/terminal.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *names[PL_GOLD]; // The rungs, each once.
    int32_t count;
    pl_result results[PL_GOLD + 1]; // Theirs, and then the answer's.
    const pl_result *of_medals[PL_GOLD];
} race;

static pl_status run_race(const pl_exercise *exercise, const pl_check_request *request, race *r,
                          pl_error *error) {
    for (pl_medal medal = PL_BRONZE; medal <= PL_GOLD; medal++) {
        const char *rung = pl_medal_terms_of(exercise, medal).rung;
        int32_t place = 0;
        while (place < r->count && strcmp(r->names[place], rung) != 0) {
            place++;
        }
        r->names[place] = rung;
        r->count = (int32_t)pl_max(r->count, place + 1);
        r->of_medals[medal - PL_BRONZE] = &r->results[place];
    }
    return pl_exercise_time(exercise, request, r->names, r->count, r->results, error);
}

// Rounded down, so that a ratio which looks enough is enough.
static pl_short_text ratio_text(double ratio) {
    return pl_short_text_of("%.2fx", (double)(int64_t)(100.0 * ratio + 1e-9) / 100.0);
}

static void print_race(const pl_exercise *exercise, const race *r, const pl_award *award) {
    const pl_result *own = &r->results[r->count];
    pl_print(stdout, PL_BOLD, "\nYours takes %s", pl_seconds_text(own->seconds.median).text);
    pl_print(stdout, PL_DIM, "  (on %s, in turns with the rungs)\n", own->problem);
    pl_grid grid = {.alignment = "llrrr"};
    const char *const titles[] = {"medal", "rung", "its time", "your speed", "needed"};
    for (int32_t i = 0; i < PL_COUNT(titles); i++) {
        pl_grid_add(&grid, PL_DIM, "%s", titles[i]);
    }
    pl_grid_end_row(&grid);
    for (pl_medal medal = PL_BRONZE; medal <= PL_GOLD; medal++) {
        const pl_result *rung = r->of_medals[medal - PL_BRONZE];
        const pl_style style = medal <= award->medal ? PL_GREEN : PL_PLAIN;
        pl_grid_add(&grid, style, "%s", pl_medal_name(medal));
        pl_grid_add(&grid, PL_PLAIN, "%s", rung->variant);
        if (rung->status == PL_RESULT_PASS) {
            pl_grid_add(&grid, PL_PLAIN, "%s", pl_seconds_text(rung->seconds.median).text);
            pl_grid_add(&grid, style, "%s", ratio_text(award->ratios[medal - PL_BRONZE]).text);
            pl_grid_add(&grid, PL_PLAIN, "%s",
                        ratio_text(pl_medal_terms_of(exercise, medal).ratio).text);
        } else {
            pl_grid_add_span(&grid, PL_YELLOW, rung->message);
        }
        pl_grid_end_row(&grid);
    }
    pl_grid_print(&grid, stdout);
    pl_grid_free(&grid);
    if (award->noisy) {
        pl_print_wrapped(stdout, PL_YELLOW, "  ",
                         "The timing was noisy, so your speed is the lesser of two ratios: that of "
                         "these usual times, and that of the quickest samples. Close "
                         "other programs and check again. No medal is ever taken away.");
    }
}

static void print_medal(const pl_exercise *exercise, const pl_award *award,
                        const pl_record *before) {
    const char *rung = pl_medal_terms_of(exercise, PL_GOLD).rung;
    const double ratio = award->ratios[PL_GOLD - PL_BRONZE];
    pl_print(stdout, award->medal > PL_NO_MEDAL ? PL_GREEN : PL_PLAIN, "\n%s%s.",
             award->medal > PL_NO_MEDAL ? "That earns " : "That earns no medal",
             pl_medal_name(award->medal));
    if (before->medal > award->medal) {
        printf(" You keep your %s.", pl_medal_name(before->medal));
    }
    printf(" %s %s of %s.\n", ratio > before->best_ratio ? "It is your best:" : "Your best is",
           ratio_text(ratio > before->best_ratio ? ratio : before->best_ratio).text, rung);
}

// A profile judges a kernel as a GPU would, and the race may have been on a CPU.
static void print_next_step(const pl_exercise *exercise, const pl_check_request *request,
                            pl_medal reached) {
    const pl_medal next = reached < PL_GOLD ? reached + 1 : PL_GOLD;
    if (reached < PL_GOLD && pl_medal_terms_of(exercise, next).tip[0] != '\0') {
        pl_print_wrapped(stdout, PL_PLAIN, pl_short_text_of("For %s: ", pl_medal_name(next)).text,
                         pl_medal_terms_of(exercise, next).tip);
    }
    fflush(stdout);
    static pl_findings obstacles;
    pl_error error = {0};
    pl_code_profile *profile = pl_allocate(1, sizeof *profile, "the profile", &error);
    if (profile == NULL) {
        return;
    }
    pl_check_request small = *request;
    small.problem = exercise->profile_case;
    const pl_status status =
        pl_profile_code(&small, pl_usual_profile_options(), profile, &obstacles, &error);
    pl_activity_clear();
    const pl_device *device = profile->is_kernel ? pl_device_chosen(request->worker.device) : NULL;
    const bool on_cpu = device != NULL && device->is_cpu;
    // Small groups are just what a CPU wants.
    const int32_t first =
        on_cpu && profile->advice_count > 0 && strcmp(profile->advice[0].kind, "occupancy") == 0;
    if (status != PL_OK) {
        pl_print(stdout, PL_DIM, "\nIt could not be profiled; `parlab profile` says why.\n");
    } else if (first == profile->advice_count) {
        pl_print(stdout, PL_DIM, "\n`parlab profile` finds nothing more to try.\n");
    } else {
        pl_print(stdout, PL_BOLD, "\nWhat `parlab profile` would try next%s:",
                 on_cpu ? " for a GPU (a CPU may not mind)" : "");
        pl_advice_print(stdout, profile, &profile->advice[first]);
    }
    pl_code_profile_free(profile);
    pl_findings_free(&obstacles);
    free(profile);
}

pl_status pl_student_race(pl_student *student, const pl_check_request *request, bool quiet,
                          pl_error *error) {
    const pl_exercise *exercise = student->exercise;
    race r = {.count = 0};
    pl_error untimed = {0};
    const pl_status status = run_race(exercise, request, &r, &untimed);
    pl_activity_clear();
    const pl_result *own = &r.results[r.count];
    if (status != PL_OK || own->status != PL_RESULT_PASS) {
        pl_print_wrapped(quiet ? stderr : stdout, PL_YELLOW, "It could not be timed: ",
                         status != PL_OK ? untimed.message : own->message);
    }
    const pl_award award =
        status == PL_OK ? pl_award_of(exercise, own, r.of_medals) : (pl_award){0};
    const pl_record before =
        pl_progress_record(request->in_workspace ? student->progress : NULL, exercise);
    if (request->in_workspace && award.seconds > 0.0) {
        PL_TRY(pl_progress_add_award(&student->workspace, exercise, &award, error));
    }
    if (!quiet && award.seconds > 0.0) {
        print_race(exercise, &r, &award);
        print_medal(exercise, &award, &before);
    }
    if (!quiet) {
        print_next_step(exercise, request, award.medal);
    }
    return PL_OK;
}
