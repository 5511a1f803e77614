#include "run/resolve.h"

#include "base/paths.h"
#include "model/job.h"
#include "model/registry.h"
#include "run/machine.h"

#include <dlfcn.h>
#include <string.h>

static void ask_for_rebuild(const pl_variant_ref *variant, pl_job *job) {
    pl_job_stop(job, PL_FAILED, PL_CAUSE_BUILD,
                "%s was built for another version of parlab; build it again against the headers of "
                "this one, " PL_VERSION,
                variant->module);
}

// A module is never closed: the threads of its runtime may outlive it, and the worker ends anyway.
static void *open_module(const pl_variant_ref *variant, pl_job *job) {
    void *module = dlopen(variant->module, RTLD_NOW | RTLD_LOCAL);
    if (module != NULL) {
        return module;
    }
    static const char missing[] = "undefined symbol: ";
    const char *reason = dlerror();
    const char *symbol = strstr(reason, missing);
    if (pl_variant_is_peer(variant)) {
        pl_job_skip(job, "its library cannot be loaded: %s", reason);
    } else if (symbol != NULL && pl_is_built_plug_in(variant->source) &&
               pl_starts_with(symbol + strlen(missing), "pl_")) {
        ask_for_rebuild(variant, job);
    } else if (symbol != NULL) {
        pl_job_stop(job, PL_FAILED, PL_CAUSE_BUILD, "%s uses %s, which is defined nowhere",
                    variant->source, symbol + strlen(missing));
    } else {
        pl_job_stop(job, PL_FAILED, PL_CAUSE_BUILD, "%s cannot be loaded: %s", variant->source,
                    reason);
    }
    return NULL;
}

static const pl_variant *load_function(const pl_variant_ref *variant, pl_job *job) {
    void *module = open_module(variant, job);
    const void *symbol = module != NULL ? dlsym(module, PL_PLAIN_CALLER) : NULL;
    if (symbol == NULL) {
        pl_job_stop(job, PL_FAILED, PL_CAUSE_BUILD, "%s has no caller", variant->module);
        return NULL;
    }
    // ISO C has no cast from an object pointer to a function pointer; POSIX promises this works.
    pl_plain_caller caller = NULL;
    memcpy(&caller, &symbol, sizeof caller);
    return pl_plain_function_variant(variant, caller);
}

static const pl_variant *load_module(const pl_variant_ref *variant, pl_job *job) {
    job->owner->source = variant->source[0] != '\0' ? variant->source : NULL;
    const int32_t first_new = pl_variant_count();
    if (open_module(variant, job) == NULL) {
        return NULL;
    }
    const pl_variant *definition = pl_variant_at(first_new);
    if (definition != NULL && !pl_variant_is_current(definition)) {
        ask_for_rebuild(variant, job);
        return NULL;
    }
    if (definition == NULL || definition->compute == NULL) {
        pl_job_stop(job, PL_FAILED, PL_CAUSE_BUILD,
                    "%s includes parlab's variant header, so it is a plug-in, and must end with "
                    "PL_VARIANT(.lesson = \"%s\", .name = \"serial/mine\", .compute = compute);",
                    variant->source, variant->lesson);
        return NULL;
    }
    if (definition->backend == PL_BACKEND_FROM_NAME) {
        pl_job_stop(job, PL_FAILED, PL_CAUSE_BUILD,
                    "the plug-in's .name must start with serial/, openmp/ or opencl/, or it must "
                    "set .backend");
        return NULL;
    }
    return definition;
}

// A rung for the host is also in a module for each wider vector (see common/cmake/Widths.cmake).
static const pl_variant *widest_build(const pl_variant *narrow, pl_job *job) {
    const int64_t bits = pl_min(pl_knob(job, "max_vector_bits", 512), pl_machine_vector_bits());
    if (bits < 256) {
        return narrow;
    }
    pl_variant_ref wide = {0};
    pl_format(wide.module, sizeof wide.module, "%s/lib/parlab/rungs-%d.so", pl_prefix_folder(),
              bits < 512 ? 256 : 512);
    pl_format(wide.source, sizeof wide.source, "%s", wide.module);
    const int32_t first_new = pl_variant_count();
    if (open_module(&wide, job) == NULL) {
        return NULL;
    }
    const pl_variant *found = pl_variant_named(narrow->lesson, narrow->name, first_new);
    return found != NULL ? found : narrow;
}

const pl_variant *pl_variant_resolve(const pl_variant_ref *variant, pl_job *job) {
    switch (variant->origin) {
    case PL_MODULE:
        return load_module(variant, job);
    case PL_PLAIN_FUNCTION:
        return load_function(variant, job);
    case PL_PLAIN_KERNEL:
        return pl_plain_kernel_variant(variant);
    case PL_BUILT_IN:
        break;
    }
    const pl_variant *definition = pl_variant_definition(variant);
    if (definition == NULL) {
        pl_job_fail(job, "this worker has no variant %s of %s", variant->name, variant->lesson);
        return NULL;
    }
    return definition->backend == PL_OPENCL ? definition : widest_build(definition, job);
}
