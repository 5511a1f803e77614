// The detector cases never refill a deep tile, nor fill a large private array, and one work-item
// with a large block may cover them all. For such a kernel, this watches the start of the lesson's
// long, thin cases.
#include "check/opencl/evidence.h"

#include "model/request.h"

enum { SECONDS = 10, LONG_SIZE = 1000, MOST_ELEMENTS = 1 << 17 };

static bool is_long_and_thin(const pl_problem *problem) {
    int64_t longest = 0;
    int64_t elements = 0;
    for (int32_t i = 0; i < problem->size_count; i++) {
        longest = pl_max(longest, problem->sizes[i].value);
    }
    for (int32_t i = 0; i < problem->array_count; i++) {
        elements += problem->arrays[i].count;
    }
    return longest >= LONG_SIZE && elements <= MOST_ELEMENTS;
}

// For a kernel, the goal is a launch with several work-items.
static bool is_goal(const pl_report *report) {
    return report->kind == PL_REPORT_GOAL ||
           (report->kind == PL_REPORT_KERNEL && (report->seen & PL_SEEN_LAUNCHED) != 0);
}

// A program may be built again for another size, so a goal goes by its place alone.
static pl_short_text key_of(const pl_report *goal) {
    pl_short_text key;
    pl_format(key.text, sizeof key.text, "%d %s %s",
              goal->kind == PL_REPORT_GOAL ? goal->first.line : 0, goal->location.name,
              goal->first.kernel);
    return key;
}

static void add_reached(const pl_records *records, pl_strings *reached) {
    for (int32_t i = 0; i < records->count; i++) {
        const pl_report *report = &records->reports[i];
        if (is_goal(report) && (report->seen & PL_SEEN_IN_FULL) != 0) {
            pl_strings_add(reached, "%s", key_of(report).text);
        }
    }
}

static const pl_report *first_unreached(const pl_records *records, const pl_strings *reached) {
    for (int32_t i = 0; i < records->count; i++) {
        const pl_report *report = &records->reports[i];
        if (is_goal(report) && !pl_strings_contain(reached, key_of(report).text)) {
            return report;
        }
    }
    return NULL;
}

static bool glimpse_shows_fault(const pl_check_state *check, const char *options,
                                pl_strings *reached) {
    pl_problem problem;
    if (!pl_check_problem(check, options, &problem)) {
        return false;
    }
    bool faulty = false;
    if (is_long_and_thin(&problem)) {
        const pl_simulation_options how = {.glimpse = true, .seconds = SECONDS};
        pl_simulation simulation = {0};
        pl_simulation_try(&simulation, check, &how, &problem);
        faulty = pl_diagnose_kernels(&(pl_evidence){check, &simulation, &problem, options});
        add_reached(&simulation.records, reached);
        pl_simulation_end(&simulation);
    }
    pl_problem_free(check->request->problem_type, &problem);
    return faulty;
}

void pl_examine_long_cases(const pl_evidence *evidence, pl_records *records) {
    const pl_check_state *check = evidence->check;
    pl_strings reached = {0};
    add_reached(records, &reached);
    bool faulty = false;
    for (const char *const *options = check->request->problem_type->long_cases;
         options != NULL && *options != NULL && !faulty && first_unreached(records, &reached);
         options++) {
        faulty = glimpse_shows_fault(check, *options, &reached);
    }
    for (pl_report *r = records->reports; r < records->reports + records->count; r++) {
        if (r->kind == PL_REPORT_KERNEL && pl_strings_contain(&reached, key_of(r).text)) {
            r->seen |= PL_SEEN_IN_FULL;
        }
    }
    const pl_report *left = first_unreached(records, &reached);
    if (!faulty && left != NULL && left->kind == PL_REPORT_GOAL && left->location.name[0] == '\0') {
        pl_strings_add(&check->findings->notes,
                       "no case took the loop at %s round twice, so a race between its rounds "
                       "could not show",
                       pl_scene_line(&(pl_scene){evidence, left}, &left->first, NULL).text);
    }
    pl_strings_free(&reached);
}
