// The variants that registered themselves.
#ifndef PARLAB_MODEL_REGISTRY_H
#define PARLAB_MODEL_REGISTRY_H

#include <parlab/variant.h>

// Every variant, in the order in which they registered. NULL past the last.
const pl_variant *pl_variant_at(int32_t index);
int32_t pl_variant_count(void);

// Whether it was built against this version's headers. If not, no other field may be read.
bool pl_variant_is_current(const pl_variant *variant);

// A variant by lesson and name, among those from index `first` on; or NULL.
const pl_variant *pl_variant_named(const char *lesson, const char *name, int32_t first);

// The backend that a name such as "openmp/rows" implies, or PL_BACKEND_FROM_NAME for none.
pl_backend pl_backend_of(const char *name);
const char *pl_backend_name(pl_backend backend);

#endif
