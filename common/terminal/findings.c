#include "terminal/findings.h"

#include "check/describe.h"
#include "check/source.h"
#include "terminal/map.h"
#include "terminal/terminal.h"

#include <ctype.h>
#include <string.h>

// Messages are worded to stand inside a sentence; here each stands alone. One that opens with a
// name, such as c[1][2] or mine.c, keeps its case.
static void print_paragraph(FILE *stream, const char *text) {
    if (text[0] == '\0') {
        return;
    }
    pl_text sentence = {0};
    const size_t length = strlen(text);
    const bool ends_in_code = strstr(text, ":\n") != NULL; // It must be fit to paste.
    const bool open_ended = !ends_in_code && (isalnum((unsigned char)text[length - 1]) ||
                                              strchr("])'", text[length - 1]) != NULL);
    pl_text_add(&sentence, "%s%s", text, open_ended ? "." : "");
    if (sentence.data != NULL && text[strspn(text, "abcdefghijklmnopqrstuvwxyz-")] == ' ') {
        sentence.data[0] = (char)toupper((unsigned char)text[0]);
    }
    fputc('\n', stream);
    pl_print_wrapped(stream, PL_PLAIN, "  ", pl_text_string(&sentence));
    pl_text_free(&sentence);
}

static void print_source(FILE *stream, const pl_check_request *request, const pl_finding *finding) {
    const int64_t other = finding->other_line > 0 ? finding->other_line : finding->line;
    const int32_t numbers[] = {(int32_t)pl_min(finding->line, other),
                               (int32_t)pl_max(finding->line, other)};
    const char *gap = "\n";
    for (int32_t i = 0; i < (numbers[0] == numbers[1] ? 1 : 2); i++) {
        char line[PL_QUOTED_BYTES];
        if (pl_finding_quote(request, finding, numbers[i], line)) {
            pl_print(stream, PL_DIM, "%s%6d | ", gap, numbers[i]);
            pl_print(stream, PL_BOLD, "%s", line + strspn(line, " \t"));
            fputc('\n', stream);
            gap = "";
        }
    }
}

static void print_finding(FILE *stream, const pl_check_request *request,
                          const pl_finding *finding) {
    pl_print(stream, PL_RED, "%s", pl_finding_kind_name(finding->kind));
    pl_print(stream, PL_BOLD, " in %s", finding->file);
    if (finding->line > 0) {
        pl_print(stream, PL_BOLD, ":%d", finding->line);
    }
    fputc('\n', stream);
    print_source(stream, request, finding);
    print_paragraph(stream, finding->message);
    print_paragraph(stream, finding->advice);
    print_paragraph(stream, finding->effect);
    pl_map_print(stream, finding->map);
    fputc('\n', stream);
    pl_text command = pl_finding_replay(request, finding);
    if (command.length > 0) {
        pl_print(stream, PL_DIM, "  Replay: ");
        pl_print(stream, PL_CYAN, "%s\n", command.data);
    }
    pl_text_free(&command);
    pl_print(stream, PL_DIM, "  Read:   ");
    pl_print(stream, PL_CYAN, "%s\n\n", pl_finding_reading(request->problem_type, finding).text);
}

static void print_list(FILE *stream, pl_style style, const char *lead, const pl_strings *list) {
    for (int32_t i = 0; i < list->count; i++) {
        pl_print_wrapped(stream, style, lead, list->items[i]);
    }
}

// A count that is far below one for each element is clearer the other way up.
static void add_events(pl_text *text, double each, const char *event) {
    if (each > 0.0 && each < 0.1) {
        pl_text_add(text, "1 %s in %s elements", event, pl_number_text(1.0 / each).text);
    } else {
        pl_text_add(text, "%s %s%s", pl_number_text(each).text, event, each == 1.0 ? "" : "s");
    }
}

static void print_costs(FILE *stream, const pl_costs *costs) {
    pl_text text = {0};
    pl_text_add(&text, "per output element, %s bytes read and %s written",
                pl_number_text(costs->global_bytes_read).text,
                pl_number_text(costs->global_bytes_written).text);
    if (costs->local_bytes_read + costs->local_bytes_written > 0.0) {
        pl_text_add(&text, " in global memory, %s and %s in local memory",
                    pl_number_text(costs->local_bytes_read).text,
                    pl_number_text(costs->local_bytes_written).text);
    }
    pl_text_add(&text, "; ");
    add_events(&text, costs->atomics, "atomic");
    if (costs->global_atomics < costs->atomics) {
        pl_text_add(&text, " (%s global)", pl_number_text(costs->global_atomics).text);
    }
    pl_text_add(&text, ", ");
    add_events(&text, costs->barriers, "barrier");
    pl_text_add(&text, "%s%s", costs->sharing[0] != '\0' ? "\n" : "", costs->sharing);
    pl_print_wrapped(stream, PL_PLAIN, "  cost     ", pl_text_string(&text));
    pl_text_free(&text);
}

void pl_printed_print(FILE *stream, const char *heading, const char *printed, int32_t most_lines) {
    if (printed[0] == '\0') {
        return;
    }
    pl_print(stream, PL_BOLD, "  %s:\n", heading);
    const char *line = printed;
    for (int32_t i = 0; i < most_lines && line != NULL; i++, line = pl_next_line(line)) {
        pl_print(stream, PL_PLAIN, "    %.*s\n",
                 (int)pl_min((int64_t)strcspn(line, "\n"), PL_QUOTED_BYTES), line);
    }
    if (line != NULL) {
        pl_print(stream, PL_DIM, "    and more%s\n",
                 most_lines == PL_PRINTED_LINES ? ", for which `parlab run` with --show has room"
                                                : "");
    }
    fputc('\n', stream);
}

void pl_findings_print(FILE *stream, const pl_check_request *request, const pl_findings *findings,
                       bool verbose) {
    if (verbose && findings->log.length > 0) {
        pl_print(stream, PL_DIM, "%s\n", findings->log.data);
    }
    for (int32_t i = 0; i < findings->count; i++) {
        print_finding(stream, request, &findings->items[i]);
    }
    pl_printed_print(stream,
                     pl_short_text_of("With %s, your code printed", findings->printed_on).text,
                     pl_text_string(&findings->printed), PL_PRINTED_LINES);
    if (findings->count == 0) {
        print_list(stream, PL_GREEN, "  ok       ", &findings->passed);
    }
    if (findings->costs.counted) {
        print_costs(stream, &findings->costs);
    }
    print_list(stream, PL_DIM, "  note     ", &findings->notes);
    print_list(stream, PL_YELLOW, "  missing  ", &findings->missing);
    const pl_status status = pl_findings_status(findings);
    pl_print(stream, status == PL_OK ? PL_GREEN : (status == PL_FAILED ? PL_RED : PL_YELLOW), "%s",
             pl_verdict_name(findings));
    const char *name = request->file != NULL ? request->file : request->variant;
    const bool several = request->program != NULL && request->program->files.count > 1;
    pl_print(stream, PL_PLAIN, ": %s", several ? "the program" : name);
    if (findings->count > 0) {
        pl_print(stream, PL_PLAIN, " has %d fault%s", findings->count,
                 findings->count == 1 ? "" : "s");
    } else if (status == PL_UNAVAILABLE) {
        pl_print(stream, PL_PLAIN, " showed no fault, but not every check could run");
    }
    fputc('\n', stream);
}
