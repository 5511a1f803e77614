#include "run/entry.h"

#include "base/paths.h"
#include "run/registry.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

pl_status pl_entries_add(pl_entries *entries, const pl_entry *entry, pl_error *error) {
    pl_entry *items = realloc(entries->items, ((size_t)entries->count + 1) * sizeof *items);
    if (items == NULL) {
        return PL_FAIL(error, PL_UNAVAILABLE, "out of memory");
    }
    entries->items = items;
    items[entries->count++] = *entry;
    return PL_OK;
}

void pl_entries_free(pl_entries *entries) {
    free(entries->items);
    *entries = (pl_entries){0};
}

const pl_variant *pl_entry_variant(const pl_entry *entry) {
    return entry->origin == PL_BUILT_IN ? pl_variant_named(entry->lesson, entry->name) : NULL;
}

static int32_t place_of(const pl_entry *entry) {
    const pl_variant *variant = pl_entry_variant(entry);
    const int32_t part = pl_entry_is_pitfall(entry) ? 2 : (pl_entry_is_peer(entry) ? 1 : 0);
    return part * 100000 + (int32_t)entry->backend * 1000 + (variant != NULL ? variant->rung : 0);
}

static int ladder_order(const void *left, const void *right) {
    const pl_entry *a = left;
    const pl_entry *b = right;
    return place_of(a) != place_of(b) ? place_of(a) - place_of(b) : strcmp(a->name, b->name);
}

// A peer is a file named LESSON.NAME.BACKEND.so.
static pl_status add_peers(const pl_lesson *lesson, pl_entries *entries, pl_error *error) {
    char folder[PL_PATH_BYTES];
    pl_format(folder, sizeof folder, "%s/lib/parlab/peers", pl_prefix_folder());
    pl_strings files = {0};
    pl_status status = pl_is_folder(folder) ? pl_folder_list(folder, &files, error) : PL_OK;
    for (int32_t i = 0; i < files.count && status == PL_OK; i++) {
        pl_strings parts = {0};
        pl_strings_split(&parts, files.items[i], ".");
        if (parts.count == 4 && strcmp(parts.items[0], lesson->name) == 0) {
            pl_entry entry = {.origin = PL_MODULE, .backend = pl_backend_of(parts.items[2])};
            pl_format(entry.lesson, sizeof entry.lesson, "%s", lesson->name);
            pl_format(entry.name, sizeof entry.name, "peer/%s", parts.items[1]);
            pl_format(entry.module, sizeof entry.module, "%s/%s", folder, files.items[i]);
            status = pl_entries_add(entries, &entry, error);
        }
        pl_strings_free(&parts);
    }
    pl_strings_free(&files);
    return status;
}

pl_status pl_entries_of(const pl_lesson *lesson, pl_entries *entries, pl_error *error) {
    for (int32_t i = 0; i < pl_variant_count(); i++) {
        const pl_variant *variant = pl_variant_at(i);
        if (strcmp(variant->lesson, lesson->name) == 0) {
            pl_entry entry = {.origin = PL_BUILT_IN, .backend = variant->backend};
            pl_format(entry.lesson, sizeof entry.lesson, "%s", lesson->name);
            pl_format(entry.name, sizeof entry.name, "%s", variant->name);
            PL_TRY(pl_entries_add(entries, &entry, error));
        }
    }
    PL_TRY(add_peers(lesson, entries, error));
    if (entries->count > 1) {
        qsort(entries->items, (size_t)entries->count, sizeof *entries->items, ladder_order);
    }
    return PL_OK;
}

bool pl_entry_matches(const pl_entry *entry, const char *pattern) {
    return (!pl_entry_is_pitfall(entry) || pl_starts_with(pattern, "pitfall")) &&
           fnmatch(pattern, entry->name, 0) == 0;
}

static pl_status require_match(const pl_lesson *lesson, const pl_entries *all, const char *pattern,
                               pl_error *error) {
    pl_strings names = {0};
    bool matched = false;
    for (int32_t i = 0; i < all->count; i++) {
        matched = matched || pl_entry_matches(&all->items[i], pattern);
        pl_strings_add(&names, "%s", all->items[i].name);
    }
    const char *nearest = pl_nearest(pattern, &names);
    pl_status status = PL_OK;
    if (!matched && pl_starts_with(pattern, "peer/")) {
        status = PL_FAIL(error, PL_UNAVAILABLE,
                         "%s has no %s here; a peer is built only when CMake finds its library "
                         "(`parlab list` shows those that it found)",
                         lesson->name, pattern);
    } else if (!matched && nearest != NULL) {
        status = PL_FAIL(error, PL_BAD_INPUT, "%s has no variant '%s'; did you mean %s?",
                         lesson->name, pattern, nearest);
    } else if (!matched) {
        status =
            PL_FAIL(error, PL_BAD_INPUT, "%s has no variant '%s'; `parlab list` shows them all",
                    lesson->name, pattern);
    }
    pl_strings_free(&names);
    return status;
}

pl_status pl_entries_select(const pl_lesson *lesson, const char *patterns, pl_entries *entries,
                            pl_error *error) {
    pl_entries all = {0};
    pl_strings wanted = {0};
    pl_strings_split(&wanted, patterns != NULL ? patterns : "*", ", ");
    pl_status status = wanted.count > 0
                           ? pl_entries_of(lesson, &all, error)
                           : PL_FAIL(error, PL_BAD_INPUT, "--variant names no variant");
    for (int32_t i = 0; patterns != NULL && i < wanted.count && status == PL_OK; i++) {
        status = require_match(lesson, &all, wanted.items[i], error);
    }
    for (int32_t i = 0; i < all.count && status == PL_OK; i++) {
        bool selected = false;
        for (int32_t j = 0; j < wanted.count; j++) {
            selected = selected || pl_entry_matches(&all.items[i], wanted.items[j]);
        }
        status = selected ? pl_entries_add(entries, &all.items[i], error) : PL_OK;
    }
    pl_entries_free(&all);
    pl_strings_free(&wanted);
    return status;
}

static pl_status check_pattern_in(const pl_lesson *lesson, const char *pattern, pl_error *error) {
    pl_entries entries = {0};
    const pl_status status = pl_entries_select(lesson, pattern, &entries, error);
    pl_entries_free(&entries);
    return status;
}

pl_status pl_pattern_check(const pl_lesson *lesson, const char *pattern, pl_error *error) {
    for (int32_t i = 0; lesson == NULL && pl_lesson_at(i) != NULL; i++) {
        pl_error miss = {0};
        if (check_pattern_in(pl_lesson_at(i), pattern, &miss) == PL_OK) {
            return PL_OK;
        }
    }
    return check_pattern_in(lesson != NULL ? lesson : pl_lesson_at(0), pattern, error);
}
