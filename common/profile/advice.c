#include "profile/advice.h"

#include "profile/lines.h"

#include <string.h>

// Less than this is not worth a student's time.
static const double least_share = 0.15;

const char *pl_advice_reading(const char *kind) {
    static const struct {
        const char *kind, *page;
    } readings[] = {
        {"uncoalesced", "lessons/03-chip/README.md#coalescing"},
        {"bank-conflict", "lessons/03-chip/README.md#a-transpose-and-bank-conflicts"},
        {"divergence", "lessons/04-bfs/README.md#divergence"},
        {"contention", "lessons/02-matmul3d/README.md#keep-private-sums"},
        {"occupancy", "lessons/03-chip/README.md#warps"},
        {"cache-misses", "lessons/01-matmul/README.md#one-core"},
        {"false-sharing", "lessons/02-matmul3d/README.md#false-sharing"},
        {"imbalance", "lessons/04-bfs/README.md#load-imbalance"},
        {"serialised", "lessons/02-matmul3d/README.md#amdahls-law"},
        {"barriers", "lessons/01-matmul/README.md#when-parallel-is-slower"},
        {"not-vectorised", "lessons/01-matmul/README.md#vectors"},
    };
    int32_t i = 0;
    while (i + 1 < PL_COUNT(readings) && strcmp(readings[i].kind, kind) != 0) {
        i++;
    }
    return readings[i].page;
}

void pl_advice_offer(pl_code_profile *profile, const char *kind, const pl_spot *where, double share,
                     const char *cure, const char *format, ...) {
    pl_advice *all = profile->advice;
    int32_t place = 0;
    while (place < profile->advice_count && strcmp(all[place].kind, kind) != 0) {
        place++;
    }
    place = (int32_t)pl_min(place, PL_MOST_ADVICE - 1);
    if (share < least_share || where->file < 0 ||
        (place < profile->advice_count && all[place].share >= share)) {
        return;
    }
    profile->advice_count = (int32_t)pl_max(profile->advice_count, place + 1);
    for (; place > 0 && all[place - 1].share < share; place--) {
        all[place] = all[place - 1];
    }
    all[place] =
        (pl_advice){.kind = kind, .file = where->file, .line = where->line, .share = share};
    pl_format(all[place].cure, sizeof all[place].cure, "%s", cure);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(all[place].message, sizeof all[place].message, format, arguments);
    va_end(arguments);
}

bool pl_spots_gather(const pl_code_profile *profile, const pl_spot *first, pl_spot *all) {
    *all = *first;
    PL_EACH_ROW (const pl_spot, spot, profile->spots) {
        if (spot != first && spot->file == first->file && spot->line == first->line &&
            spot->array == first->array) {
            if (spot < first) {
                return false;
            }
            const pl_counts sum = all->counts;
            *all = spot->stride_lead > all->stride_lead ? *spot : *all;
            all->counts = sum;
            pl_counts_add(&all->counts, &spot->counts);
        }
    }
    return true;
}
