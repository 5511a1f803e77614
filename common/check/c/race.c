// The race probe's reports, in a teacher's words.
#include "check/c/race.h"

#include "base/tokens.h"

#include <inttypes.h>
#include <string.h>

static bool parse(const pl_c_report *report, const char *line, pl_race *race) {
    int64_t n[8] = {0};
    *race = (pl_race){.of_lanes = pl_starts_with(line, PL_PROBE_LANES)};
    if (!race->of_lanes && !pl_starts_with(line, PL_PROBE_RACE)) {
        return false;
    }
    pl_numbers_after(line, race->of_lanes ? PL_PROBE_LANES : PL_PROBE_RACE, n, PL_COUNT(n));
    race->address = (uint64_t)n[0];
    race->storage = (pl_storage_class)n[1];
    race->misses_a_copy = ((n[2] | n[5]) & PL_C_TO_COPY) != 0;
    race->after_nowait = ((n[3] ^ n[6]) >> PL_WHO_PASSED_SHIFT & PL_WHO_PASSED_MASK) != 0;
    pl_racer both[2];
    for (size_t i = 0; i < 2; i++) {
        const int64_t *own = &n[2 + 3 * i];
        both[i] = (pl_racer){.place = pl_report_site(report, own[0]),
                             .writes = (own[0] & PL_C_WRITES) != 0,
                             .atomic = (own[0] & PL_C_ATOMIC) != 0,
                             .indexed = (own[0] & PL_C_INDEXED) != 0,
                             .who = own[1],
                             .locked = own[2] != 0};
    }
    // The finding stands at the write; of two writes, at the later line.
    const bool placed = both[0].place.line > 0 && both[1].place.line > 0;
    const bool later_leads = race->misses_a_copy ? (n[5] & PL_C_TO_COPY) != 0
                             : both[0].writes != both[1].writes && placed
                                 ? both[1].writes
                                 : both[1].place.line >= both[0].place.line;
    race->writer = both[later_leads ? 1 : 0];
    race->other = both[later_leads ? 0 : 1];
    int64_t offset = 0;
    const pl_array *array = pl_report_array(report, race->address, &offset);
    pl_short_text name = pl_report_variable(report, &race->writer.place);
    name.text[strcspn(name.text, race->misses_a_copy ? ".[" : "")] = '\0';
    name = name.text[0] != '\0' ? name : pl_report_variable(report, &race->other.place);
    race->is_variable = array == NULL && race->storage != PL_IN_HEAP && !race->writer.indexed;
    if (array != NULL) {
        race->object = pl_element_text(array->name, &array->shape, offset);
    } else if (race->address < PL_LIBRARY_STATE_END) {
        race->object = (pl_short_text){"the C library's hidden state"};
    } else if (name.text[0] != '\0') {
        pl_format(race->object.text, sizeof race->object.text, "`%s`", name.text);
    } else {
        race->object = (pl_short_text){"a shared variable"};
    }
    return true;
}

static void add_racer(pl_text *text, const pl_race *race, const pl_racer *racer) {
    const pl_racer *other = racer == &race->writer ? &race->other : &race->writer;
    const int32_t thread = (int32_t)(racer->who & PL_WHO_THREAD_MASK);
    const pl_capacity capacity = pl_racer_capacity(racer);
    const bool second = racer != &race->writer;
    if (race->of_lanes) {
        pl_text_add(text, "iteration %" PRId64 "%s", racer->who, second ? "" : " of the simd loop");
    } else if (capacity == PL_AS_TASK) {
        pl_text_add(text, "%s task",
                    second && pl_racer_capacity(other) == PL_AS_TASK ? "another" : "a");
    } else {
        pl_text_add(text, "thread %d", thread);
        if (pl_racer_team(racer) > 0) {
            pl_text_add(text, " of team %d", pl_racer_team(racer) - 1);
        }
        if ((racer->who & PL_WHO_NESTED) != 0) {
            const bool twin = second && (other->who & PL_WHO_THREAD_MASK) == thread;
            pl_text_add(text, " of %s inner team", twin ? "another" : "an");
        }
        pl_text_add(text, "%s", capacity == PL_AS_SINGLE ? ", which takes the `single`," : "");
        pl_text_add(text, "%s", capacity == PL_AS_REDUCTION ? ", to end a reduction," : "");
    }
    pl_text_add(text, " %s%s %s", racer->atomic && capacity != PL_AS_REDUCTION ? "atomically " : "",
                racer->writes ? "writes" : "reads",
                !second ? race->object.text : (racer->writes ? "it too" : "it"));
    if (racer->place.line > 0 && strcmp(racer->place.file, other->place.file) != 0) {
        pl_text_add(text, " at %s:%d", racer->place.file, racer->place.line);
    } else if (racer->place.line > 0 && racer->place.line != other->place.line) {
        pl_text_add(text, " on line %d", racer->place.line);
    }
}

// What had to be different from an ordinary run for the race to show.
static const char *circumstances(const pl_steering *steering) {
    if (steering->scale > 1) {
        return ". An `if` clause or a grainsize keeps inputs of this size on one thread, so this "
               "run went as a larger input would";
    }
    if (steering->epoch > 0) {
        return ". They are in order only if the threads happen to reach a lock or an atomic in "
               "that order";
    }
    return steering->region > 0 ? ". It shows when these two iterations go to different threads, "
                                  "as they may"
                                : "";
}

// Whether the write's own line reads the variable too, as in `x += 1` or `x = x + 1`.
static bool is_update(const pl_c_report *report, const pl_race *race) {
    char line[400] = "";
    const pl_place *place = &race->writer.place;
    pl_source_line(report->check->request, place->file, place->line, line, sizeof line);
    const char *at = line + pl_min(pl_max(place->column - 1, 0), (int64_t)strlen(line));
    pl_short_text name = pl_report_variable(report, place);
    name.text[strcspn(name.text, "[")] = '\0';
    bool again = false;
    for (pl_token t = pl_token_first(at); t.length > 0 && !pl_token_is(t, ";");
         t = pl_token_next(t)) {
        again = again || pl_token_is(t, name.text);
    }
    const bool same_line = race->other.place.line == place->line;
    return same_line && (again || (*at != '\0' && strchr("+-*/%&|^<>", *at) != NULL));
}

static void describe_sides(const pl_c_report *report, const pl_race *race, pl_finding *finding) {
    const char *name = race->object.text + (race->object.text[0] == '`' ? 1 : 0);
    pl_format(finding->race.object, sizeof finding->race.object, "%.*s", (int)strcspn(name, "`"),
              name);
    finding->race.is_update = is_update(report, race);
    for (int32_t i = 0; i < 2; i++) {
        const pl_racer *racer = i == 0 ? &race->writer : &race->other;
        pl_race_side *side = &finding->race.sides[i];
        *side = (pl_race_side){.writes = racer->writes, .line = racer->place.line};
        if (!race->of_lanes && pl_racer_capacity(racer) == PL_AS_TASK) {
            pl_format(side->who, sizeof side->who, "%s task", i == 0 ? "one" : "another");
        } else {
            pl_format(side->who, sizeof side->who, "%s %" PRId64,
                      race->of_lanes ? "iteration" : "thread",
                      race->of_lanes ? racer->who : racer->who & PL_WHO_THREAD_MASK);
        }
    }
}

static pl_finding describe(const pl_c_report *report, const pl_race *race) {
    const pl_place *at = &race->writer.place;
    const pl_place *other = &race->other.place;
    pl_finding finding = pl_report_finding(report, PL_FINDING_RACE, at);
    if (other->line != at->line && strcmp(other->file, at->file) == 0) {
        finding.other_line = other->line;
    }
    if (race->misses_a_copy) {
        finding.kind = PL_FINDING_UNINITIALISED;
        pl_format(finding.message, sizeof finding.message,
                  "this sets a thread's private copy of %s, which nothing reads: line %d uses the "
                  "global, which never gets the value",
                  race->object.text, other->line);
        pl_format(finding.advice, sizeof finding.advice,
                  "`private` reaches only the text of the construct, and not the functions that "
                  "it calls. Pass the value as an argument, or make the global `threadprivate`.");
        return finding;
    }
    describe_sides(report, race, &finding);
    pl_text message = {0};
    add_racer(&message, race, &race->writer);
    pl_text_add(&message, " and ");
    add_racer(&message, race, &race->other);
    pl_format(finding.message, sizeof finding.message, "%s, and %s%s", pl_text_string(&message),
              race->of_lanes ? "the two may be lanes of one vector"
                             : "nothing makes them take turns",
              circumstances(report->steering));
    pl_text_free(&message);
    pl_format(finding.advice, sizeof finding.advice, "%s", pl_race_advice(race));
    return finding;
}

// Gives the next race that is on none of the objects in `named`, and adds its own.
static const char *next_race(const pl_c_report *report, const char *line, pl_strings *named,
                             pl_race *race) {
    for (; line != NULL; line = pl_next_line(line)) {
        if (parse(report, line, race) && !pl_strings_contain(named, race->object.text)) {
            pl_strings_add(named, "%s", race->object.text);
            return line;
        }
    }
    return NULL;
}

// A race on an index brings on others in arrays, so of the rest only those on variables are named.
bool pl_c_diagnose_race(const pl_c_report *report, pl_finding *finding) {
    pl_strings named = {0};
    pl_race race;
    const char *line = next_race(report, report->text, &named, &race);
    const bool found = line != NULL;
    if (found) {
        *finding = describe(report, &race);
    }
    const char *lead = ". There is also a race on ";
    while ((line = next_race(report, line, &named, &race)) != NULL) {
        const size_t used = strlen(finding->message);
        if (race.is_variable && race.object.text[0] == '`') {
            pl_format(finding->message + used, sizeof finding->message - used, "%s%s", lead,
                      race.object.text);
            lead = ", and on ";
        }
    }
    pl_strings_free(&named);
    return found;
}

void pl_c_add_races(const pl_c_report *report, pl_findings *findings) {
    pl_strings named = {0};
    pl_race race;
    const char *line = report->text;
    while ((line = next_race(report, line, &named, &race)) != NULL) {
        const pl_finding finding = describe(report, &race);
        pl_findings_add(findings, &finding);
    }
    pl_strings_free(&named);
}
