#include "charts/roofs.h"

#include <math.h>
#include <string.h>

// Where the caches are unknown, data of this size is taken to be beyond them.
static const double largest_cache = 64 << 20;

const json_t *pl_ceiling_over(const pl_study *study, const pl_row *row) {
    const json_t *ceilings = json_object_get(study->document, "ceilings");
    for (size_t i = 0; i < json_array_size(ceilings); i++) {
        const json_t *ceiling = json_array_get(ceilings, i);
        if (strcmp(pl_member_text(ceiling, "device"), row->device) == 0 &&
            pl_member_number(ceiling, "threads") == row->threads) {
            return ceiling;
        }
    }
    return NULL;
}

bool pl_roof_at(const json_t *ceiling, size_t level, pl_roof *roof) {
    const json_t *caches = json_object_get(ceiling, "caches");
    const json_t *cache = json_array_get(caches, level);
    *roof = (pl_roof){
        .gflops = pl_member_number(ceiling, "gflops"),
        .bandwidth = pl_member_number(cache != NULL ? cache : ceiling, "gigabytes_per_second"),
        .bytes = cache != NULL ? pl_member_number(cache, "bytes") : INFINITY,
        .name = cache != NULL ? pl_short_text_of("level-%g cache", pl_member_number(cache, "level"))
                              : pl_short_text_of("main memory")};
    return level <= json_array_size(caches);
}

pl_roof pl_roof_for(const json_t *ceiling, double bytes) {
    pl_roof roof;
    size_t level = 0;
    while (pl_roof_at(ceiling, level, &roof) && roof.bytes < bytes) {
        level++;
    }
    if (level == 0 && isinf(roof.bytes) && bytes < largest_cache) {
        return (pl_roof){.gflops = roof.gflops, .name = {"perhaps a cache"}};
    }
    return roof;
}
