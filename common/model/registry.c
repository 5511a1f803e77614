#include "model/registry.h"

#include "base/list.h"

#include <string.h>

static pl_list variants;

bool pl_variant_is_current(const pl_variant *variant) {
    return strncmp(variant->version, PL_VERSION, sizeof variant->version) == 0;
}

void pl_variant_register(pl_variant *variant) {
    if (pl_variant_is_current(variant) && variant->backend == PL_BACKEND_FROM_NAME &&
        variant->name != NULL) {
        variant->backend = pl_backend_of(variant->name);
    }
    pl_list_insert(&variants, variants.count, variant);
}

int32_t pl_variant_count(void) { return variants.count; }

const pl_variant *pl_variant_at(int32_t index) { return pl_list_at(&variants, index); }

const pl_variant *pl_variant_named(const char *lesson, const char *name, int32_t first) {
    for (int32_t i = first; i < variants.count; i++) {
        const pl_variant *variant = variants.items[i];
        if (strcmp(variant->lesson, lesson) == 0 && strcmp(variant->name, name) == 0) {
            return variant;
        }
    }
    return NULL;
}

const char *pl_backend_name(pl_backend backend) {
    static const char *const names[] = {"", "serial", "openmp", "opencl"};
    return backend >= PL_SERIAL && backend <= PL_OPENCL ? names[backend] : "";
}

pl_backend pl_backend_of(const char *name) {
    const size_t length = strcspn(name, "/.");
    for (pl_backend backend = PL_SERIAL; backend <= PL_OPENCL; backend++) {
        if (length == strlen(pl_backend_name(backend)) &&
            pl_starts_with(name, pl_backend_name(backend))) {
            return backend;
        }
    }
    return PL_BACKEND_FROM_NAME;
}
