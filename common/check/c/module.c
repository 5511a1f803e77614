// Compiles the code for a tool. A lesson's parts seldom change, so their objects are cached.
#include "check/c/tools.h"

#include "base/hash.h"
#include "base/output.h"
#include "base/paths.h"
#include "run/machine.h"

#include <inttypes.h>

static uint64_t hash_file(uint64_t hash, const char *path) {
    pl_text text = {0};
    pl_error ignored = {0};
    pl_file_read(path, 1U << 24U, &text, &ignored);
    hash = pl_hash(pl_hash(hash, path, strlen(path)), text.data, text.length);
    pl_text_free(&text);
    return hash;
}

static uint64_t hash_headers(uint64_t hash, const char *folder) {
    pl_strings names = {0};
    pl_error ignored = {0};
    pl_folder_list(folder, &names, &ignored);
    for (int32_t i = 0; i < names.count; i++) {
        char path[PL_PATH_BYTES];
        if (pl_ends_with(names.items[i], ".h") &&
            pl_format(path, sizeof path, "%s/%s", folder, names.items[i])) {
            hash = hash_file(hash, path);
        }
    }
    pl_strings_free(&names);
    return hash;
}

// Every header that a part can include: parlab's, and those beside or just above any part.
static uint64_t hash_all_headers(const pl_strings *parts) {
    char folder[PL_PATH_BYTES];
    pl_format(folder, sizeof folder, "%s/common/include/parlab", pl_source_folder());
    // They are built for this processor, and the cache may be in a home that several share.
    const pl_machine machine = pl_machine_describe();
    uint64_t hash = hash_headers(
        pl_hash((uint64_t)pl_machine_vector_bits(), machine.cpu, strlen(machine.cpu)), folder);
    for (int32_t i = 0; i < parts->count; i++) {
        const char *part = parts->items[i];
        const int length = (int)(pl_base_name(part) - part);
        if (i == 0 || strncmp(part, parts->items[i - 1], (size_t)length) != 0) {
            pl_format(folder, sizeof folder, "%.*s", length, part);
            hash = hash_headers(hash, folder);
            pl_format(folder, sizeof folder, "%.*s..", length, part);
            hash = hash_headers(hash, folder);
        }
    }
    return hash;
}

// Only the code's own constructs have to be seen at work. A part's files are listed beside it.
static pl_status compile_part(pl_tools *tools, pl_tool tool, const char *part, const char *object,
                              pl_text *log, pl_error *error) {
    char list[PL_PATH_BYTES];
    pl_format(list, sizeof list, "%s.files", object);
    pl_text files = {0};
    pl_error ignored = {0};
    pl_status status = PL_OK;
    if (!pl_is_file(object) || pl_file_read(list, 1U << 20U, &files, &ignored) != PL_OK) {
        pl_c_sites sites = {0};
        pl_strings arguments = {0};
        pl_strings_split(&arguments, "-c -std=gnu11 -D_GNU_SOURCE -fPIC " PL_THIS_PROCESSOR, " ");
        pl_strings_split(&arguments, pl_tool_recipe_of(tool)->module_flags, " ");
        pl_strings_add(&arguments, "-I%s/common/include", pl_source_folder());
        pl_strings_add(&arguments, "-I%s/lessons", pl_source_folder());
        pl_strings_add(&arguments, "%s", part);
        status =
            pl_tools_make((pl_tool_build){tools, tool, &sites}, &arguments, object, log, error);
        for (int32_t i = 0; i < sites.files.count; i++) {
            pl_text_add(&files, "%s\n", sites.files.items[i]);
        }
        if (status == PL_OK) {
            pl_file_write(list, pl_text_string(&files), files.length, &ignored);
        }
        pl_c_sites_free(&sites);
    }
    pl_strings_split(&tools->sites.files, pl_text_string(&files), "\n");
    pl_text_free(&files);
    return status;
}

static pl_status compile_parts(pl_tools *tools, pl_tool tool, const pl_problem_type *type,
                               pl_strings *objects, pl_text *log, pl_error *error) {
    pl_strings parts = {0};
    pl_lesson_parts(type, &parts);
    const uint64_t headers = hash_all_headers(&parts);
    pl_status status = PL_OK;
    for (int32_t i = 0; i < parts.count && status == PL_OK; i++) {
        pl_strings_add(objects, "%s/%s-%016" PRIx64 ".o", tools->cache,
                       pl_tool_recipe_of(tool)->name, hash_file(headers, parts.items[i]));
        status = compile_part(tools, tool, parts.items[i], objects->items[objects->count - 1], log,
                              error);
    }
    pl_strings_free(&parts);
    return status;
}

static pl_status compile(pl_tools *tools, pl_tool tool, const char *more_flags,
                         pl_check_state *check, pl_variant_ref *module, pl_text *log,
                         pl_error *error) {
    char flags[4096];
    pl_format(flags, sizeof flags, "%s %s", pl_tool_recipe_of(tool)->module_flags, more_flags);
    const pl_check_request *request = check->request;
    pl_strings inputs = {0};
    const pl_toolchain toolchain = {.compiler = tools->clang,
                                    .flags = flags,
                                    .prefix = request->worker.prefix,
                                    .parts = &inputs,
                                    .run = pl_tools_compile,
                                    .context = &(pl_tool_build){tools, tool, &tools->sites}};
    pl_status status = request->file == NULL || check->file.uses_parts
                           ? compile_parts(tools, tool, request->problem_type, &inputs, log, error)
                           : PL_OK;
    if (status == PL_OK && request->file != NULL && request->program == NULL) {
        status = pl_own_file_build(&check->file, &toolchain, module, log, error);
    } else if (status == PL_OK) {
        *module = check->variant;
        module->origin = PL_MODULE;
        pl_format(module->module, sizeof module->module, "%s/module-%d.so", tools->scratch,
                  (int)tool);
        if (request->program != NULL) {
            pl_program_add_inputs(request->program, &inputs);
            pl_strings_split(&inputs, "-O0 -fno-lto " PL_OPENMP_WITHOUT_RUNTIME, " ");
        } else {
            pl_strings_add(&inputs, "-D_GNU_SOURCE");
            pl_lesson_add_includes(request->problem_type, &inputs);
            pl_strings_add(&inputs, "%s/%s", pl_source_folder(), check->source);
        }
        status = pl_module_compile(&toolchain, &inputs, module->module, log, error);
    }
    module->backend = check->variant.backend;
    pl_strings_free(&inputs);
    return status;
}

pl_status pl_tools_module(pl_tools *tools, pl_tool tool, pl_check_state *check,
                          const pl_variant_ref **module, pl_text *log, pl_error *error) {
    pl_variant_ref *built = &tools->modules[tool];
    *module = built;
    if (built->module[0] != '\0') {
        return PL_OK;
    }
    // MemorySanitizer loses sight of an unset value that goes through `omp atomic`, but not of one
    // that goes through a critical section. An `atomic` with a clause does not compile as one.
    pl_error ignored = {0};
    if (tool == PL_TOOL_UNINITIALISED && compile(tools, tool, "-Datomic=critical(parlab_atomic)",
                                                 check, built, log, &ignored) == PL_OK) {
        return PL_OK;
    }
    const pl_status status = compile(tools, tool, "", check, built, log, error);
    if (status != PL_OK) {
        built->module[0] = '\0';
    }
    return status;
}
