#include "check/describe.h"

#include "base/shell_words.h"
#include "check/source.h"
#include "json/file.h"

#include <inttypes.h>
#include <string.h>

const char *pl_verdict_name(const pl_findings *findings) {
    const pl_status status = pl_findings_status(findings);
    return status == PL_OK ? "pass" : (status == PL_FAILED ? "fail" : "incomplete");
}

pl_short_text pl_finding_reading(const pl_problem_type *type, const pl_finding *finding) {
    const char *name = pl_finding_kind_name(finding->kind);
    pl_short_text page;
    if (finding->reading != NULL) {
        pl_format(page.text, sizeof page.text, "%s", finding->reading);
        return page;
    }
    pl_format(page.text, sizeof page.text, "docs/checking.md#%s", name);
    for (const pl_reading *r = type != NULL ? type->readings : NULL; r != NULL && r->kind != NULL;
         r++) {
        if (strcmp(r->kind, name) == 0) {
            pl_format(page.text, sizeof page.text, "%s", r->page);
        }
    }
    return page;
}

static void add_option(pl_text *command, const char *name, const char *value) {
    if (value != NULL && value[0] != '\0') {
        pl_text_add_shell_word(command, name);
        pl_text_add_shell_word(command, value);
    }
}

pl_text pl_finding_replay(const pl_check_request *request, const pl_finding *finding) {
    pl_text command = {0};
    if (finding->options[0] == '\0' || request->problem_type == NULL) {
        return command;
    }
    const bool exercise = request->exercise != NULL;
    pl_text_add(&command, "parlab check %s",
                exercise ? request->exercise : request->problem_type->name);
    add_option(&command, "--file", request->in_workspace ? NULL : request->file);
    add_option(&command, "--variant", request->variant);
    pl_text_add(&command, " %s", finding->options);
    add_option(&command, "--set", finding->knobs);
    add_option(&command, "--device", request->worker.device);
    if (request->worker.threads > 0) {
        pl_text_add(&command, " --threads %d", request->worker.threads);
    }
    if (request->seed != 1) {
        pl_text_add(&command, " --seed %" PRIu64, request->seed);
    }
    return command;
}

bool pl_finding_quote(const pl_check_request *request, const pl_finding *finding, int32_t number,
                      char line[PL_QUOTED_BYTES]) {
    pl_format(line, PL_QUOTED_BYTES, "%s", finding->quoted[number == finding->line ? 0 : 1]);
    return line[0] != '\0' || pl_source_line(request, finding->file, number, line, PL_QUOTED_BYTES);
}

static json_t *strings_json(const pl_strings *list) {
    json_t *array = json_array();
    for (int32_t i = 0; i < list->count; i++) {
        json_array_append_new(array, pl_json_text(list->items[i]));
    }
    return array;
}

static json_t *text_or_null(const char *text) {
    return text != NULL && text[0] != '\0' ? pl_json_text(text) : json_null();
}

static json_t *finding_json(const pl_check_request *request, const pl_finding *finding) {
    char source[PL_QUOTED_BYTES] = "";
    pl_finding_quote(request, finding, finding->line, source);
    pl_text command = pl_finding_replay(request, finding);
    json_t *json =
        json_pack("{s:s, s:o, s:i, s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "kind",
                  pl_finding_kind_name(finding->kind), "file", pl_json_text(finding->file), "line",
                  finding->line, "other_line", finding->other_line, "source", text_or_null(source),
                  "message", pl_json_text(finding->message), "advice",
                  text_or_null(finding->advice), "effect", text_or_null(finding->effect), "map",
                  text_or_null(finding->map), "case", text_or_null(finding->options), "knobs",
                  text_or_null(finding->knobs), "replay", text_or_null(command.data), "reading",
                  pl_json_text(pl_finding_reading(request->problem_type, finding).text));
    pl_text_free(&command);
    return json;
}

static json_t *costs_json(const pl_costs *costs) {
    if (!costs->counted) {
        return json_null();
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:b, s:o}", "global_bytes_read",
                     pl_json_number(costs->global_bytes_read), "global_bytes_written",
                     pl_json_number(costs->global_bytes_written), "local_bytes_read",
                     pl_json_number(costs->local_bytes_read), "local_bytes_written",
                     pl_json_number(costs->local_bytes_written), "atomics",
                     pl_json_number(costs->atomics), "global_atomics",
                     pl_json_number(costs->global_atomics), "barriers",
                     pl_json_number(costs->barriers), "parallel", costs->parallel, "sharing",
                     pl_json_text(costs->sharing));
}

json_t *pl_json_findings(const pl_check_request *request, const pl_findings *findings) {
    json_t *items = json_array();
    for (int32_t i = 0; i < findings->count; i++) {
        json_array_append_new(items, finding_json(request, &findings->items[i]));
    }
    return json_pack("{s:i, s:s, s:s?, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "format", 1,
                     "verdict", pl_verdict_name(findings), "lesson",
                     request->problem_type != NULL ? request->problem_type->name : NULL, "file",
                     text_or_null(request->file), "variant", text_or_null(request->variant),
                     "findings", items, "notes", strings_json(&findings->notes), "missing",
                     strings_json(&findings->missing), "passed", strings_json(&findings->passed),
                     "costs", costs_json(&findings->costs), "printed",
                     text_or_null(findings->printed.data));
}
