#include "run/variant_ref.h"

#include "base/paths.h"
#include "model/problem_types.h"
#include "model/registry.h"
#include "run/file/course_rungs.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

const pl_variant *pl_variant_definition(const pl_variant_ref *variant) {
    return variant->origin == PL_BUILT_IN ? pl_variant_named(variant->lesson, variant->name, 0)
                                          : NULL;
}

static int32_t place_of(const pl_variant_ref *variant) {
    const pl_variant *definition = pl_variant_definition(variant);
    const int32_t part = pl_variant_is_pitfall(variant) ? 2 : (pl_variant_is_peer(variant) ? 1 : 0);
    return part * 100000 + (int32_t)variant->backend * 1000 +
           (definition != NULL ? definition->rung : 0);
}

static int ladder_order(const void *left, const void *right) {
    const pl_variant_ref *a = left;
    const pl_variant_ref *b = right;
    return place_of(a) != place_of(b) ? place_of(a) - place_of(b) : strcmp(a->name, b->name);
}

// A peer is a file named LESSON.NAME.BACKEND.so.
static pl_status add_peers(const pl_problem_type *lesson, pl_variant_list *variants,
                           pl_error *error) {
    char folder[PL_PATH_BYTES];
    pl_format(folder, sizeof folder, "%s/lib/parlab/peers", pl_prefix_folder());
    pl_strings files = {0};
    pl_status status = pl_is_folder(folder) ? pl_folder_list(folder, &files, error) : PL_OK;
    for (int32_t i = 0; i < files.count && status == PL_OK; i++) {
        pl_strings parts = {0};
        pl_strings_split(&parts, files.items[i], ".");
        if (parts.count == 4 && strcmp(parts.items[0], lesson->name) == 0) {
            pl_variant_ref variant = {.origin = PL_MODULE,
                                      .backend = pl_backend_of(parts.items[2])};
            pl_format(variant.lesson, sizeof variant.lesson, "%s", lesson->name);
            pl_format(variant.name, sizeof variant.name, "peer/%s", parts.items[1]);
            pl_format(variant.module, sizeof variant.module, "%s/%s", folder, files.items[i]);
            status = pl_variant_list_add(variants, &variant, error);
        }
        pl_strings_free(&parts);
    }
    pl_strings_free(&files);
    return status;
}

pl_status pl_variants_of(const pl_problem_type *lesson, pl_variant_list *variants,
                         pl_error *error) {
    for (int32_t i = 0; i < pl_variant_count(); i++) {
        const pl_variant *definition = pl_variant_at(i);
        if (strcmp(definition->lesson, lesson->name) == 0) {
            pl_variant_ref variant = {.origin = PL_BUILT_IN, .backend = definition->backend};
            pl_format(variant.lesson, sizeof variant.lesson, "%s", lesson->name);
            pl_format(variant.name, sizeof variant.name, "%s", definition->name);
            PL_TRY(pl_variant_list_add(variants, &variant, error));
        }
    }
    PL_TRY(add_peers(lesson, variants, error));
    if (variants->count > 1) {
        qsort(variants->items, (size_t)variants->count, sizeof *variants->items, ladder_order);
    }
    return pl_course_rungs_add(lesson, variants, error);
}

bool pl_variant_matches(const pl_variant_ref *variant, const char *pattern) {
    return (!pl_variant_is_pitfall(variant) || pl_starts_with(pattern, "pitfall")) &&
           fnmatch(pattern, variant->name, 0) == 0;
}

static pl_status require_match(const pl_problem_type *lesson, const pl_variant_list *all,
                               const char *pattern, pl_error *error) {
    pl_strings names = {0};
    bool matched = false;
    for (int32_t i = 0; i < all->count; i++) {
        matched = matched || pl_variant_matches(&all->items[i], pattern);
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

pl_status pl_variants_select(const pl_problem_type *lesson, const char *patterns,
                             pl_variant_list *variants, pl_error *error) {
    pl_variant_list all = {0};
    pl_strings wanted = {0};
    pl_strings_split(&wanted, patterns != NULL ? patterns : "*", ", ");
    pl_status status = wanted.count > 0
                           ? pl_variants_of(lesson, &all, error)
                           : PL_FAIL(error, PL_BAD_INPUT, "--variant names no variant");
    for (int32_t i = 0; patterns != NULL && i < wanted.count && status == PL_OK; i++) {
        status = require_match(lesson, &all, wanted.items[i], error);
    }
    for (int32_t i = 0; i < all.count && status == PL_OK; i++) {
        bool selected = false;
        for (int32_t j = 0; j < wanted.count; j++) {
            selected = selected || pl_variant_matches(&all.items[i], wanted.items[j]);
        }
        status = selected ? pl_variant_list_add(variants, &all.items[i], error) : PL_OK;
    }
    pl_variant_list_free(&all);
    pl_strings_free(&wanted);
    return status;
}

static pl_status check_pattern_in(const pl_problem_type *lesson, const char *pattern,
                                  pl_error *error) {
    pl_variant_list variants = {0};
    const pl_status status = pl_variants_select(lesson, pattern, &variants, error);
    pl_variant_list_free(&variants);
    return status;
}

pl_status pl_pattern_check(const pl_problem_type *lesson, const char *pattern, pl_error *error) {
    for (int32_t i = 0; lesson == NULL && pl_lesson_at(i) != NULL; i++) {
        pl_error miss = {0};
        if (check_pattern_in(pl_lesson_at(i), pattern, &miss) == PL_OK) {
            return PL_OK;
        }
    }
    return check_pattern_in(lesson != NULL ? lesson : pl_lesson_at(0), pattern, error);
}

pl_status pl_variant_takes(const pl_variant_ref *variant, const pl_problem *problem,
                           pl_error *error) {
    const char *beyond = pl_variant_is_plain(variant) && problem->type->beyond_contract != NULL
                             ? problem->type->beyond_contract(problem)
                             : NULL;
    return beyond != NULL ? PL_FAIL(error, PL_BAD_INPUT, "--file cannot run this: %s", beyond)
                          : PL_OK;
}
