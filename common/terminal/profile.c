#include "terminal/profile.h"

#include "check/source.h"
#include "profile/advice.h"
#include "profile/summary.h"
#include "terminal/terminal.h"

#include <string.h>

enum { CONTEXT = 2, COLUMN_WIDTH = 8 };
static const double least_file_share = 0.02;
static const double least_line_share = 0.005;

static bool has_advice(const pl_code_profile *profile, int32_t file, int32_t line) {
    bool has = false;
    for (const pl_advice *a = profile->advice; a < profile->advice + profile->advice_count; a++) {
        has = has || (a->file == file && (line == 0 || a->line == line));
    }
    return has;
}

static bool is_worth_showing(const pl_code_profile *profile, int32_t file, int32_t number) {
    bool near = has_advice(profile, file, number);
    PL_EACH_ROW (const pl_profiled_line, line, profile->lines) {
        const double share = pl_ratio(pl_work_of(&line->counts), pl_work_of(&profile->totals));
        near = near || (line->file == file && line->line >= number - CONTEXT &&
                        line->line <= number + CONTEXT &&
                        (share >= least_line_share || profile->files.count == 1));
    }
    return near;
}

// Deep code needs the room, so each level of four spaces or a tab takes two.
static void print_source(FILE *stream, const char *line, pl_style style, int32_t room) {
    pl_text text = {0};
    size_t indent = 0;
    for (; *line == ' ' || *line == '\t'; line++) {
        indent += *line == '\t' ? 4 : 1;
    }
    pl_text_add(&text, "%*s%.*s", (int)indent / 2, "", (int)strcspn(line, "\r\n"), line);
    const char *whole = pl_text_string(&text);
    const bool fits = pl_text_width(whole) <= room;
    int length = (int)strlen(whole);
    if (!fits) {
        length = room - 3;
        while (length > 0 && (whole[length] & 0xC0) == 0x80) {
            length--;
        }
    }
    pl_print(stream, style, "%.*s%s\n", length, whole, fits ? "" : "...");
    pl_text_free(&text);
}

static void print_row(FILE *stream, const pl_code_profile *profile, const pl_counts *counts,
                      pl_style style) {
    for (int32_t column = 0; column < PL_PROFILE_COLUMNS; column++) {
        if (pl_column_heading(profile, column) != NULL) {
            pl_print(stream, style, "%*s", column == 0 ? COLUMN_WIDTH - 3 : COLUMN_WIDTH,
                     counts == NULL ? pl_column_heading(profile, column)
                                    : pl_column_text(profile, counts, column).text);
        }
    }
}

static void print_file(FILE *stream, const pl_code_profile *profile, int32_t file) {
    int32_t room = pl_terminal_width(stream) - 5;
    for (int32_t column = 0; column < PL_PROFILE_COLUMNS; column++) {
        room -= pl_column_heading(profile, column) != NULL ? COLUMN_WIDTH : 0;
    }
    fputc('\n', stream);
    print_row(stream, profile, NULL, PL_DIM);
    pl_print(stream, PL_BOLD, "        %s\n", pl_file_at(profile, file)->name);
    int32_t last = 0;
    int32_t number = 1;
    for (const char *line = pl_text_string(&pl_file_at(profile, file)->text); line != NULL;
         line = pl_next_line(line), number++) {
        if (!is_worth_showing(profile, file, number)) {
            continue;
        }
        const pl_counts *counts = &(pl_counts){0};
        if (last > 0 && number > last + 1) {
            print_row(stream, profile, counts, PL_DIM);
            pl_print(stream, PL_DIM, "  ...\n");
        }
        last = number;
        PL_EACH_ROW (const pl_profiled_line, counted, profile->lines) {
            counts = counted->file == file && counted->line == number ? &counted->counts : counts;
        }
        const bool marked = has_advice(profile, file, number);
        print_row(stream, profile, counts, marked ? PL_YELLOW : PL_PLAIN);
        pl_print(stream, marked ? PL_YELLOW : PL_DIM, "%5d %c ", number, marked ? '>' : '|');
        print_source(stream, line, marked ? PL_BOLD : PL_PLAIN, (int32_t)pl_max(room, 20));
    }
}

void pl_advice_print(FILE *stream, const pl_code_profile *profile, const pl_advice *advice) {
    pl_print(stream, PL_YELLOW, "\n%s", advice->kind);
    pl_print(stream, PL_BOLD, " in %s:%d\n", pl_file_at(profile, advice->file)->name, advice->line);
    pl_print_wrapped(stream, PL_PLAIN, "  ", advice->message);
    pl_print_wrapped(stream, PL_PLAIN, "  Cure: ", advice->cure);
    pl_print(stream, PL_DIM, "  Read: ");
    pl_print(stream, PL_CYAN, "%s\n", pl_advice_reading(advice->kind));
}

void pl_profile_print(FILE *stream, const pl_code_profile *profile) {
    pl_print(stream, PL_BOLD, "%s", profile->subject);
    pl_print(stream, PL_PLAIN, " on %s\n", profile->case_options);
    for (int32_t file = 0; file < profile->files.count; file++) {
        if (pl_ratio(pl_file_at(profile, file)->work, pl_work_of(&profile->totals)) >=
                least_file_share ||
            has_advice(profile, file, 0)) {
            print_file(stream, profile, file);
        }
    }
    pl_strings summary = {0};
    pl_profile_summarise(profile, &summary);
    fputc('\n', stream);
    for (int32_t i = 0; i + 1 < summary.count; i += 2) {
        char lead[32];
        pl_format(lead, sizeof lead, "  %-9s", summary.items[i]);
        pl_print_wrapped(stream, PL_PLAIN, lead, summary.items[i + 1]);
    }
    pl_strings_free(&summary);
    for (int32_t i = 0; i < profile->advice_count; i++) {
        pl_advice_print(stream, profile, &profile->advice[i]);
    }
    if (profile->wrong[0] != '\0') {
        fputc('\n', stream);
        pl_print_wrapped(stream, PL_RED, "The output is wrong: ", profile->wrong);
        pl_print(stream, PL_PLAIN, "Mend that first; `parlab check` looks for the cause.\n");
    } else if (profile->advice_count == 0) {
        pl_print(stream, PL_GREEN,
                 "\nNothing stands out about its speed. `parlab check` looks for faults.\n");
    }
}
