#include "profile/lines.h"

#include <stdlib.h>
#include <string.h>

void pl_spot_place(pl_code_profile *profile, const pl_check_request *request, pl_spot *spot,
                   const pl_place *place, const char *text) {
    if (place->line <= 0) {
        return;
    }
    int32_t index = 0;
    while (index < profile->files.count &&
           strcmp(pl_file_at(profile, index)->name, place->file) != 0) {
        index++;
    }
    if (index == profile->files.count) {
        pl_profiled_file *file = pl_grow_row(&profile->files, sizeof *file);
        if (file == NULL) {
            return;
        }
        memcpy(file->name, place->file, sizeof file->name);
        if (!pl_source_text(request, place->file, &file->text)) {
            pl_text_add(&file->text, "%s", text);
        }
    }
    spot->file = index;
    spot->line = place->line;
    spot->column = place->column;
}

void pl_counts_add(pl_counts *total, const pl_counts *more) {
    for (int32_t i = 0; i < PL_COUNTERS; i++) {
        total->of[i] += more->of[i];
    }
}

static int by_place(const void *left, const void *right) {
    const pl_profiled_line *a = left;
    const pl_profiled_line *b = right;
    return a->file != b->file ? a->file - b->file : a->line - b->line;
}

pl_status pl_lines_add_up(pl_code_profile *profile, pl_error *error) {
    PL_EACH_ROW (const pl_spot, spot, profile->spots) {
        pl_counts_add(&profile->totals, &spot->counts);
        if (spot->file < 0 || memcmp(&spot->counts, &(pl_counts){0}, sizeof spot->counts) == 0) {
            continue;
        }
        pl_profiled_line *sum = NULL;
        PL_EACH_ROW (pl_profiled_line, line, profile->lines) {
            sum = line->file == spot->file && line->line == spot->line ? line : sum;
        }
        sum = sum != NULL ? sum : pl_grow_row(&profile->lines, sizeof *sum);
        if (sum == NULL) {
            return PL_FAIL(error, PL_UNAVAILABLE, "the machine is out of memory");
        }
        sum->file = spot->file;
        sum->line = spot->line;
        pl_counts_add(&sum->counts, &spot->counts);
        pl_file_at(profile, spot->file)->work += pl_work_of(&spot->counts);
    }
    if (profile->lines.count > 0) {
        qsort(profile->lines.items, (size_t)profile->lines.count, sizeof(pl_profiled_line),
              by_place);
    }
    return PL_OK;
}

const char *pl_spot_array_name(const pl_code_profile *profile, const pl_spot *spot) {
    const char *name = spot->array >= 0 ? pl_array_at(profile, spot->array)->told.name : "";
    return name[0] != '\0' ? name : "an array";
}
