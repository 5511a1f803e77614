#include "problem/description.h"

#include "problem/interface.h"
#include "json/fields.h"
#include "json/file.h"

#include <parlab/sizes.h>

#include <ctype.h>
#include <string.h>

static const pl_json_field array_fields[] = {
    {.name = "type", .required = true, .choices = "float, int, int64"},
    {.name = "shape", .kind = PL_JSON_ANY, .required = true},
    {.name = "role", .choices = "input, output, in-place"},
    {.name = "values", .kind = PL_JSON_LIST},
    {.name = "step", .kind = PL_JSON_NUMBER},
    {.name = "sparse", .kind = PL_JSON_FLAG},
    {.name = "too_low"},
    {.name = "too_high"},
    {.name = "unchanged"},
    {.name = "all_zero"},
    {0}};
static const pl_json_field each_array[] = {
    {.name = "*", .kind = PL_JSON_OBJECT, .fields = array_fields}, {0}};
static const pl_json_field tolerance_fields[] = {{.name = "relative", .kind = PL_JSON_NUMBER},
                                                 {.name = "absolute", .kind = PL_JSON_NUMBER},
                                                 {0}};
static const pl_json_field kernel_fields[] = {
    {.name = "name"}, {.name = "parameters", .kind = PL_JSON_TEXTS}, {.name = "launch"}, {0}};
static const pl_json_field case_fields[] = {{.name = "ladder", .kind = PL_JSON_TEXTS},
                                            {.name = "detector", .kind = PL_JSON_TEXTS},
                                            {.name = "cost", .kind = PL_JSON_TEXTS},
                                            {.name = "profile", .kind = PL_JSON_TEXTS},
                                            {.name = "picture", .kind = PL_JSON_TEXTS},
                                            {.name = "long", .kind = PL_JSON_TEXTS},
                                            {.name = "growth", .kind = PL_JSON_TEXTS},
                                            {.name = "huge", .kind = PL_JSON_TEXTS},
                                            {0}};
static const pl_json_field each_text[] = {{.name = "*"}, {0}};
static const pl_json_field fields[] = {
    {.name = "format", .kind = PL_JSON_WHOLE, .required = true},
    {.name = "function", .required = true},
    {.name = "arrays", .kind = PL_JSON_OBJECT, .required = true, .fields = each_array},
    {.name = "sizes", .kind = PL_JSON_OBJECT},
    {.name = "graph", .choices = "directed, undirected"},
    {.name = "name"},
    {.name = "title"},
    {.name = "work", .kind = PL_JSON_ANY},
    {.name = "rate"},
    {.name = "tolerance", .kind = PL_JSON_OBJECT, .fields = tolerance_fields},
    {.name = "options", .kind = PL_JSON_OBJECT},
    {.name = "kernel", .kind = PL_JSON_OBJECT, .fields = kernel_fields},
    {.name = "cases", .kind = PL_JSON_OBJECT, .fields = case_fields},
    {.name = "diagnosis"},
    {.name = "readings", .kind = PL_JSON_OBJECT, .fields = each_text},
    {0}};

static pl_status check_name(const char *name, pl_error *error) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_') {
        length++;
    }
    return length > 0 && length < PL_NAME_BYTES && name[length] == '\0' &&
                   !isdigit((unsigned char)name[0])
               ? PL_OK
               : PL_FAIL(error, PL_BAD_INPUT, "'%s' is not a name of C with up to %d characters",
                         name, PL_NAME_BYTES - 1);
}

static pl_status read_size(const char *name, json_t *range, pl_description *d, pl_error *error) {
    if (d->size_count == PL_MOST_DESCRIBED_SIZES) {
        return PL_FAIL(error, PL_BAD_INPUT, "there are over %d sizes", PL_MOST_DESCRIBED_SIZES);
    }
    pl_size_rule *size = &d->sizes[d->size_count++];
    size->name = name;
    if (json_unpack(range, "[oo!]", &size->low, &size->high) != 0) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s: a size is its range, such as [1, 1000]", name);
    }
    size->is_index = json_is_string(size->low) || json_is_string(size->high);
    return check_name(name, error);
}

static pl_status read_shape(json_t *shape, pl_array_rule *array, pl_error *error) {
    if (json_array_size(shape) > PL_MAX_RANK) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s has over %d axes", array->name, PL_MAX_RANK);
    }
    array->rank = (int32_t)pl_max(1, (int64_t)json_array_size(shape));
    for (int32_t axis = 0; axis < array->rank; axis++) {
        array->extents[axis] = json_is_array(shape) ? json_array_get(shape, (size_t)axis) : shape;
    }
    return PL_OK;
}

static pl_status read_values(json_t *values, pl_array_rule *array, pl_error *error) {
    if (array->role == PL_OUTPUT) {
        return values == NULL ? PL_OK
                              : PL_FAIL(error, PL_BAD_INPUT,
                                        "%s: an output arrives with no values; for one that does, "
                                        "the role is in-place",
                                        array->name);
    }
    if (values == NULL || json_unpack(values, "[oo!]", &array->low, &array->high) != 0) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "%s needs \"values\": [LOW, HIGH], or \"role\": \"output\"", array->name);
    }
    if (array->step < 0.0 || (array->type != PL_FLOAT32 && array->step < 1.0)) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s: its step is too small", array->name);
    }
    return PL_OK;
}

static pl_status read_array(const char *name, json_t *object, pl_description *d, pl_error *error) {
    const int32_t room = PL_MAX_ARRAYS - (d->has_graph ? 2 : 0);
    if (d->array_count == room) {
        return PL_FAIL(error, PL_BAD_INPUT, "there are over %d arrays", room);
    }
    pl_array_rule *array = &d->arrays[d->array_count++];
    *array = (pl_array_rule){.name = name, .step = 1.0};
    const char *type = NULL;
    const char *role = "input";
    json_t *shape = NULL;
    json_t *values = NULL;
    int sparse = 0;
    json_unpack(object, "{s:s, s:o, s?s, s?o, s?F, s?b, s?s, s?s, s?s, s?s}", "type", &type,
                "shape", &shape, "role", &role, "values", &values, "step", &array->step, "sparse",
                &sparse, "too_low", &array->too_low, "too_high", &array->too_high, "unchanged",
                &array->unchanged, "all_zero", &array->all_zero);
    array->type =
        strcmp(type, "float") == 0 ? PL_FLOAT32 : (strcmp(type, "int") == 0 ? PL_INT32 : PL_INT64);
    array->role = strcmp(role, "input") == 0 ? PL_INPUT
                                             : (strcmp(role, "output") == 0 ? PL_OUTPUT : PL_INOUT);
    array->sparse = sparse != 0 && array->role == PL_INPUT;
    PL_TRY(check_name(name, error));
    PL_TRY(read_shape(shape, array, error));
    return read_values(values, array, error);
}

static void note(pl_status status, const pl_error *error, pl_strings *faults) {
    if (status != PL_OK) {
        pl_strings_add(faults, "%s", error->message);
    }
}

static void read_parameters(json_t *sizes, json_t *arrays, pl_description *d, pl_strings *faults) {
    if ((json_object_size(sizes) > 0) == d->has_graph) {
        pl_strings_add(faults, "it needs either \"sizes\" or \"graph\"");
    }
    pl_error error = {0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(sizes, name, value) {
        note(read_size(name, value, d, &error), &error, faults);
    }
    bool has_output = false;
    json_object_foreach(arrays, name, value) {
        note(read_array(name, value, d, &error), &error, faults);
        has_output = has_output || d->arrays[d->array_count - 1].role != PL_INPUT;
    }
    if (!has_output) {
        pl_strings_add(faults, "no array has the role output or in-place");
    }
}

static pl_status read_readings(json_t *readings, pl_description *d, pl_error *error) {
    if (json_object_size(readings) >= (size_t)PL_COUNT(d->readings)) {
        return PL_FAIL(error, PL_BAD_INPUT, "readings: there are more than kinds of finding");
    }
    pl_reading *next = d->readings;
    const char *kind = NULL;
    json_t *page = NULL;
    json_object_foreach(readings, kind, page) {
        next->kind = kind;
        next->page = json_string_value(page);
        next++;
        d->type.readings = d->readings;
    }
    return PL_OK;
}

static pl_status find_diagnosis(const char *name, pl_description *d, pl_error *error) {
    for (const pl_diagnosis *own = d->type.diagnoses; own != NULL && own->name != NULL; own++) {
        d->diagnosis = strcmp(own->name, name) == 0 ? own : d->diagnosis;
    }
    return d->diagnosis != NULL
               ? PL_OK
               : PL_FAIL(error, PL_BAD_INPUT, "its lesson has no diagnosis '%s'", name);
}

static pl_status check_cases(json_t *cases, pl_error *error) {
    const char *name = NULL;
    json_t *list = NULL;
    json_object_foreach(cases, name, list) {
        if (json_array_size(list) < (strcmp(name, "growth") == 0 ? 2 : 1)) {
            return PL_FAIL(error, PL_BAD_INPUT,
                           "cases: %s is a list such as [\"--size 5\", \"--size 80\"]", name);
        }
    }
    return PL_OK;
}

static void read_fields(pl_description *d, pl_strings *faults) {
    pl_problem_type *type = &d->type;
    int format = 0;
    const char *graph = NULL;
    const char *diagnosis = NULL;
    json_t *sizes = NULL;
    json_t *arrays = NULL;
    json_t *options = NULL;
    json_t *kernel = NULL;
    json_t *readings = NULL;
    json_unpack(
        d->document,
        "{s:i, s:s, s:o, s?o, s?s, s?s, s?s, s?o, s?s, s?{s?F, s?F}, s?o, s?o, s?o, s?s, s?o}",
        "format", &format, "function", &type->function.name, "arrays", &arrays, "sizes", &sizes,
        "graph", &graph, "name", &type->name, "title", &type->title, "work", &d->work, "rate",
        &type->rate_unit, "tolerance", "relative", &d->relative, "absolute", &d->absolute,
        "options", &options, "kernel", &kernel, "cases", &d->cases, "diagnosis", &diagnosis,
        "readings", &readings);
    if (format != 1) {
        pl_strings_add(faults, "it has format %d, and this parlab reads format 1", format);
    }
    d->has_graph = graph != NULL;
    d->undirected = graph != NULL && strcmp(graph, "undirected") == 0;
    type->title = type->title != NULL ? type->title : type->function.name;
    if (type->rate_unit == NULL) {
        type->rate_unit = d->work != NULL ? "Gop/s" : "GB/s";
    }
    type->rate_scale = type->rate_unit[0] == 'G' ? 1e9 : 1.0;
    pl_error error = {0};
    note(check_name(type->function.name, &error), &error, faults);
    read_parameters(sizes, arrays, d, faults);
    note(read_readings(readings, d, &error), &error, faults);
    note(diagnosis != NULL ? find_diagnosis(diagnosis, d, &error) : PL_OK, &error, faults);
    note(check_cases(d->cases, &error), &error, faults);
    note(faults->count == 0 ? pl_interface_derive(d, options, kernel, &error) : PL_OK, &error,
         faults);
}

pl_status pl_description_read(const char *folder, pl_description *d, pl_error *error) {
    char path[PL_PATH_BYTES];
    pl_format(d->folder, sizeof d->folder, "%s", folder);
    pl_format(path, sizeof path, "%s/problem.json", folder);
    json_error_t fault;
    d->document = pl_json_load(path, &fault);
    if (d->document == NULL) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s:%d: %s", path, fault.line, fault.text);
    }
    pl_strings faults = {0};
    pl_json_fields_check(d->document, fields, &faults, &faults);
    if (faults.count == 0) {
        read_fields(d, &faults);
    }
    return pl_faults_conclude(path, &faults, error);
}
