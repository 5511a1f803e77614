#include "model/request.h"

#include "base/shell_words.h"
#include "model/storage.h"

#include <stdlib.h>
#include <string.h>

const char *pl_request_value(const pl_request *request, const char *name) {
    for (int32_t i = 0; i < request->count; i++) {
        if (strcmp(request->settings[i].name, name) == 0) {
            return request->settings[i].value;
        }
    }
    return NULL;
}

pl_status pl_request_integer(const pl_request *request, const char *name, int64_t low, int64_t high,
                             int64_t *value, pl_error *error) {
    const char *text = pl_request_value(request, name);
    return text != NULL ? pl_parse_integer(text, low, high, name, value, error) : PL_OK;
}

static pl_status find_option(const pl_option *const *tables, const char *word,
                             const pl_option **found, pl_error *error) {
    char name[128];
    pl_format(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    pl_strings names = {0};
    *found = NULL;
    for (; *tables != NULL; tables++) {
        for (const pl_option *option = *tables; option->name != NULL; option++) {
            if (*found == NULL && strcmp(option->name, name) == 0) {
                *found = option;
            }
            pl_strings_add(&names, "%s", option->name);
        }
    }
    const char *nearest = *found == NULL ? pl_nearest(name, &names) : NULL;
    if (nearest != NULL) {
        pl_error_set(error, PL_BAD_INPUT, "unknown option %s; did you mean %s?", name, nearest);
    } else if (*found == NULL) {
        pl_error_set(error, PL_BAD_INPUT, "unknown option %s; --help lists the options", name);
    }
    pl_strings_free(&names);
    return *found != NULL ? PL_OK : PL_BAD_INPUT;
}

static pl_status add_setting(pl_request *request, const pl_option *option, const char *value,
                             pl_error *error) {
    if (option->value != NULL && value == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s needs a value: %s %s", option->name, option->name,
                       option->value);
    }
    if (option->value == NULL && value != NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s takes no value", option->name);
    }
    if (option->use != PL_REPEATABLE && pl_request_value(request, option->name) != NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s is given twice", option->name);
    }
    if (request->count == PL_MAX_SETTINGS) {
        return PL_FAIL(error, PL_BAD_INPUT, "more than %d options", PL_MAX_SETTINGS);
    }
    request->settings[request->count++] = (pl_setting){option->name, value != NULL ? value : ""};
    return PL_OK;
}

pl_status pl_request_parse(const pl_option *const *tables, char *const *words, int32_t word_count,
                           pl_request *request, pl_strings *rest, pl_error *error) {
    for (int32_t i = 0; i < word_count; i++) {
        const char *word = words[i];
        if (word[0] != '-' || word[1] == '\0') {
            if (rest == NULL) {
                return PL_FAIL(error, PL_BAD_INPUT, "unexpected argument '%s'", word);
            }
            pl_strings_add(rest, "%s", word);
            continue;
        }
        const pl_option *option = NULL;
        PL_TRY(find_option(tables, word, &option, error));
        const char *equals = strchr(word, '=');
        const char *value = equals != NULL ? equals + 1 : NULL;
        // Only another program's flags may look like one of our own options.
        if (value == NULL && option->value != NULL && i + 1 < word_count &&
            (!pl_starts_with(words[i + 1], "--") || strcmp(option->value, "FLAGS") == 0)) {
            value = words[++i];
        }
        PL_TRY(add_setting(request, option, value, error));
    }
    return PL_OK;
}

pl_status pl_problem_make(const pl_problem_type *type, const pl_request *request,
                          pl_problem *problem, pl_error *error) {
    *problem = (pl_problem){.type = type};
    pl_status status = type->make(request, problem, error);
    if (status == PL_OK && problem->too_many_sizes) {
        status = PL_FAIL(error, PL_BAD_INPUT, "a problem of %s has more than %d named sizes",
                         type->name, PL_MAX_SIZES);
    }
    if (status != PL_OK) {
        pl_problem_free(type, problem);
    }
    return status;
}

pl_status pl_problem_make_case(const pl_problem_type *type, const char *options, uint64_t seed,
                               pl_problem *problem, pl_error *error) {
    *problem = (pl_problem){0};
    pl_strings words = {0};
    pl_strings_split_shell_words(&words, options);
    const pl_option *const tables[] = {type->options, NULL};
    pl_request request = {.seed = seed};
    pl_status status = pl_request_parse(tables, words.items, words.count, &request, NULL, error);
    if (status == PL_OK) {
        status = pl_problem_make(type, &request, problem, error);
    }
    pl_strings_free(&words);
    return status;
}

void pl_problem_free(const pl_problem_type *type, pl_problem *problem) {
    if (type->release != NULL && problem->reference != NULL) {
        type->release(problem->reference);
    } else {
        free(problem->reference);
    }
    pl_storage_free(problem);
    pl_strings_free(&problem->notes);
    *problem = (pl_problem){0};
}

bool pl_has_sparse_array(const pl_problem *problem) {
    bool sparse = false;
    for (int32_t i = 0; i < problem->array_count; i++) {
        sparse = sparse || problem->arrays[i].sparse;
    }
    return sparse;
}

const pl_array *pl_graph_offsets(const pl_problem *problem) {
    const pl_array *offsets = pl_problem_array(problem, "offsets");
    const pl_array *targets = pl_problem_array(problem, "targets");
    const bool is_graph = offsets != NULL && targets != NULL && offsets->type == PL_INT64 &&
                          targets->type == PL_INT32 && offsets->role == PL_INPUT &&
                          offsets->count == pl_problem_size(problem, "n") + 1 &&
                          ((const int64_t *)offsets->data)[offsets->count - 1] == targets->count;
    return is_graph ? offsets : NULL;
}

int32_t pl_request_count(const pl_request *request, const char *name) {
    int32_t times = 0;
    for (int32_t i = 0; i < request->count; i++) {
        times += strcmp(request->settings[i].name, name) == 0 ? 1 : 0;
    }
    return times;
}
