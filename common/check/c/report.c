#include "check/c/report.h"

#include "base/paths.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *pl_after(const char *text, const char *words) {
    const char *found = text != NULL ? strstr(text, words) : NULL;
    return found != NULL ? found + strlen(words) : NULL;
}

const char *pl_after_last(const char *text, const char *words) {
    const char *last = NULL;
    for (text = pl_after(text, words); text != NULL; text = pl_after(text, words)) {
        last = text;
    }
    return last;
}

const char *pl_numbers_after(const char *text, const char *words, int64_t *numbers, int32_t count) {
    text = pl_after(text, words);
    for (int32_t i = 0; text != NULL && i < count; i++) {
        char *end = NULL;
        numbers[i] = *text == ' ' ? strtoll(text, &end, 10) : 0;
        text = end != NULL ? end : text;
    }
    return text;
}

pl_short_text pl_probe_trouble(const char *output) {
    static const char *const leads[] = {"==ERROR: ", "FATAL: ", "Sanitizer: "};
    const char *line = pl_after(output, PL_PROBE_UNABLE);
    for (int32_t i = 0; i < PL_COUNT(leads) && line == NULL; i++) {
        line = pl_after(output, leads[i]);
    }
    line = line != NULL ? line : strstr(output, "error while loading");
    pl_short_text text = {""};
    if (line != NULL) {
        pl_format(text.text, sizeof text.text, "%.*s", (int)strcspn(line, "\n"), line);
    }
    return text;
}

static bool is_same_file(const char *real, const char *path) {
    char other[PL_PATH_BYTES];
    return path != NULL && realpath(path, other) != NULL && strcmp(real, other) == 0;
}

bool pl_report_claim(const pl_c_report *report, pl_place *place) {
    char real[PL_PATH_BYTES];
    char other[PL_PATH_BYTES];
    const pl_check_request *request = report->check->request;
    if (place->line <= 0 || realpath(place->file, real) == NULL) {
        return false;
    }
    for (int32_t i = 0; i == 0 || (request->program != NULL && i < request->program->files.count);
         i++) {
        const char *own = i == 0 ? request->file : request->program->files.items[i];
        if (is_same_file(real, own)) {
            return pl_format(place->file, sizeof place->file, "%s", own);
        }
    }
    if (realpath(pl_source_folder(), other) != NULL && pl_starts_with(real, other) &&
        real[strlen(other)] == '/') {
        pl_format(place->file, sizeof place->file, "%s", real + strlen(other) + 1);
        return !pl_starts_with(place->file, "common/");
    }
    return !pl_starts_with(real, "/usr/") && strcmp(pl_base_name(real), "parlab-caller.c") != 0;
}

static const char *frame_of(const char *line) {
    return line != NULL && pl_starts_with(line, "    #") ? pl_after(line + 4, " ") : NULL;
}

// A line in a lesson's header tells a user less than their own line that called it.
pl_place pl_report_place(const pl_c_report *report, const char *text) {
    int64_t site = 0;
    if (pl_numbers_after(text, PL_PROBE_SITE, &site, 1) != NULL) {
        return pl_report_site(report, site);
    }
    while (text != NULL && frame_of(text) == NULL) {
        text = pl_next_line(text);
    }
    const char *own = report->check->request->file;
    pl_place innermost = {0};
    for (; frame_of(text) != NULL; text = pl_next_line(text)) {
        pl_place place;
        if (pl_place_parse(frame_of(text), &place) == NULL || !pl_report_claim(report, &place)) {
            continue;
        }
        if (own == NULL || report->check->request->program != NULL ||
            strcmp(place.file, own) == 0) {
            return place;
        }
        innermost = innermost.line > 0 ? innermost : place;
    }
    return innermost;
}

pl_place pl_report_site(const pl_c_report *report, int64_t site) {
    pl_place place = pl_c_site_place(report->sites, (pl_c_site)site);
    return pl_report_claim(report, &place) ? place : (pl_place){0};
}

const pl_array *pl_report_array(const pl_c_report *report, uint64_t address, int64_t *offset) {
    const int64_t near = 1 << 24; // Nothing else is mapped this close to an array.
    int64_t addresses[PL_MAX_ARRAYS] = {0};
    pl_numbers_after(report->text, PL_PROBE_ARRAYS, addresses, PL_MAX_ARRAYS);
    for (int32_t i = 0; i < report->problem->array_count && addresses[i] != 0; i++) {
        const pl_array *array = &report->problem->arrays[i];
        const int64_t bytes = (int64_t)(address - (uint64_t)addresses[i]);
        if (bytes >= -near && bytes < (int64_t)pl_array_bytes(array) + near) {
            const int64_t size = (int64_t)pl_type_size(array->type);
            *offset = bytes >= 0 ? bytes / size : -pl_ceil_div(-bytes, size);
            return array;
        }
    }
    return NULL;
}

static bool in_name(char c) { return isalnum((unsigned char)c) || c == '_'; }

// Steps left from an operator, over spaces and subscripts, to the end of a name. -1 if none.
static int32_t name_before(const char *line, int32_t at) {
    int32_t open = 0;
    for (at--; at >= 0 && (open > 0 || line[at] == ' ' || line[at] == ']'); at--) {
        open += line[at] == ']' ? 1 : (line[at] == '[' ? -1 : 0);
    }
    return at >= 0 && in_name(line[at]) ? at : -1;
}

bool pl_report_is_directive(const pl_c_report *report, const pl_place *place) {
    char line[400] = "";
    pl_source_line(report->check->request, place->file, place->line, line, sizeof line);
    return line[strspn(line, " \t")] == '#';
}

pl_short_text pl_report_variable(const pl_c_report *report, const pl_place *place) {
    char line[400] = "";
    pl_short_text name = {""};
    pl_source_line(report->check->request, place->file, place->line, line, sizeof line);
    int32_t at = place->column - 1;
    if (at < 0 || at >= (int32_t)strlen(line) || pl_report_is_directive(report, place)) {
        return name;
    }
    if (!in_name(line[at])) {
        const int32_t before = name_before(line, at);
        at = before >= 0 ? before : at + (int32_t)strspn(line + at, "+-*( ");
    }
    int32_t end = at;
    while (in_name(line[end])) {
        end++;
    }
    // A member is named with its structure, as in p->count.
    for (int32_t step = 1; step > 0; at -= step) {
        const int32_t joint = at > 1 && line[at - 1] == '.' ? 1 : 0;
        const int32_t arrow = at > 2 && pl_starts_with(line + at - 2, "->") ? 2 : 0;
        step = at > 0 && in_name(line[at - joint - arrow - 1]) ? joint + arrow + 1 : 0;
    }
    if (line[end] != '(') { // A call, such as memcpy, names no variable.
        pl_format(name.text, sizeof name.text, "%.*s%s", end - at, line + at,
                  line[end] == '[' ? "[...]" : "");
    }
    return name;
}

pl_finding pl_report_finding(const pl_c_report *report, pl_finding_kind kind,
                             const pl_place *place) {
    pl_finding finding = pl_check_finding(report->check, kind);
    if (place->line > 0) {
        pl_format(finding.file, sizeof finding.file, "%s", place->file);
        finding.line = place->line;
    }
    return finding;
}
