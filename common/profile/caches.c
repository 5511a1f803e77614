#include "profile/caches.h"

#include "profile/trace.h"

#include <parlab/sizes.h>

#include <stdlib.h>

// A set has its lines in the order of their last use, the latest first.
typedef struct pl_cached_line {
    uint64_t number;  // Plus one, so that 0 is no line.
    uint64_t used;    // A bit for each byte, since it was fetched.
    uint64_t changed; // Those that other threads have written since. If any, the line is stale.
    int32_t spot;     // That fetched it.
} line;

static int64_t lines_in(const pl_caches *caches) {
    return caches->counting->profile->options.cache_bytes / PL_LINE_BYTES;
}

// The problem's arrays start on pages, as large blocks do. The code's own are spread over the sets.
static int64_t set_start(const pl_caches *caches, uint64_t number) {
    enum { SPREAD = 23 };
    const int32_t array = pl_place_array(number * PL_LINE_BYTES);
    const bool own = !pl_array_at(caches->counting->profile, array)->told.is_problems;
    const uint64_t sets = (uint64_t)(lines_in(caches) / PL_CACHE_WAYS);
    return (int64_t)((number + (own ? (uint64_t)array * SPREAD : 0)) & (sets - 1)) * PL_CACHE_WAYS;
}

static int32_t way_of(const line *set, uint64_t number) {
    int32_t way = 0;
    while (way < PL_CACHE_WAYS && set[way].number != number + 1) {
        way++;
    }
    return way;
}

static void evict(const pl_caches *caches, const line *old) {
    if (old->number != 0) {
        pl_spot_at(caches->counting->profile, old->spot)->counts.of[PL_BYTES_USED] +=
            __builtin_popcountll(old->used);
    }
}

static void fetch(pl_caches *caches, int32_t thread, uint64_t number, pl_counts *counts) {
    int64_t *fetchers = pl_counting_need(caches->counting, pl_lookup_at(&caches->fetchers, number));
    const uint64_t own = UINT64_C(1) << thread;
    counts->of[PL_LINES_FETCHED]++;
    if (fetchers != NULL) {
        counts->of[PL_LINES_REFETCHED] += ((uint64_t)*fetchers & own) != 0 ? 1 : 0;
        *fetchers = (int64_t)((uint64_t)*fetchers | own);
    }
}

static int32_t access_line(pl_caches *caches, int32_t thread, const pl_step *step, uint64_t number,
                           uint64_t bytes) {
    const pl_code_profile *profile = caches->counting->profile;
    pl_counts *counts = &pl_spot_at(profile, step->spot)->counts;
    const int64_t start = set_start(caches, number);
    line *set = caches->of[thread] + start;
    int32_t way = way_of(set, number);
    int32_t found = PL_HIT;
    if (way == PL_CACHE_WAYS) {
        evict(caches, &set[--way]);
        fetch(caches, thread, number, counts);
        set[way] = (line){.number = number + 1, .spot = step->spot};
        found = PL_MISS;
    } else if (set[way].changed != 0) {
        // An atomic needs the whole line, whichever part of it the others changed.
        const bool needed = (set[way].changed & bytes) != 0 || step->kind == PL_STREAM_ATOMIC;
        counts->of[needed ? PL_TRUE_TRANSFERS : PL_FALSE_TRANSFERS]++;
        found = needed ? PL_TRUE_TRANSFER : PL_FALSE_TRANSFER;
    }
    const line latest = {number + 1, set[way].used | bytes, 0, set[way].spot};
    for (; way > 0; way--) {
        set[way] = set[way - 1];
    }
    set[0] = latest;
    for (int32_t other = 0; other < profile->threads && step->detail != 0; other++) {
        if (other != thread && caches->of[other] != NULL) {
            line *theirs = caches->of[other] + start;
            way = way_of(theirs, number);
            if (way < PL_CACHE_WAYS) {
                theirs[way].changed |= bytes;
            }
        }
    }
    return found;
}

int32_t pl_caches_access(pl_caches *caches, int32_t thread, const pl_step *step) {
    if (caches->of[thread] == NULL) {
        caches->of[thread] =
            pl_counting_need(caches->counting, calloc((size_t)lines_in(caches), sizeof(line)));
    }
    int32_t worst = PL_HIT;
    const uint64_t end = step->place + step->amount;
    for (uint64_t place = step->place; place < end && caches->of[thread] != NULL;) {
        const uint64_t first = place % PL_LINE_BYTES;
        const uint64_t count =
            (uint64_t)pl_min((int64_t)(end - place), PL_LINE_BYTES - (int64_t)first);
        const uint64_t bytes = UINT64_MAX >> (PL_LINE_BYTES - count) << first;
        worst =
            (int32_t)pl_max(worst, access_line(caches, thread, step, place / PL_LINE_BYTES, bytes));
        place += count;
    }
    return worst;
}

void pl_caches_end(pl_caches *caches) {
    for (int32_t thread = 0; thread < PL_MOST_PROFILED_THREADS; thread++) {
        for (int64_t i = 0; caches->of[thread] != NULL && i < lines_in(caches); i++) {
            evict(caches, &caches->of[thread][i]);
        }
        free(caches->of[thread]);
    }
    pl_lookup_free(&caches->fetchers);
}
