#include "profile/warps.h"

#include "profile/trace.h"

#include <parlab/sizes.h>

#include <string.h>

// Those of an H100.
enum { RESIDENT_LANES = 2048, RESIDENT_GROUPS = 32, RESIDENT_BYTES = 228 << 10 };
enum { RESERVED_BYTES = 1 << 10 };

static int64_t size_of(const int64_t local[3]) { return local[0] * local[1] * local[2]; }

pl_occupancy pl_occupancy_of(const pl_profiled_kernel *kernel, int32_t warp) {
    const int64_t size = size_of(kernel->range.local);
    const int64_t lanes = pl_round_up(size, warp);
    const int64_t by_warps = RESIDENT_LANES / lanes;
    const int64_t by_memory = RESIDENT_BYTES / (kernel->local_bytes + RESERVED_BYTES);
    const int64_t groups = pl_min(pl_min(by_warps, by_memory), RESIDENT_GROUPS);
    return (pl_occupancy){
        groups, pl_ratio(groups * lanes, RESIDENT_LANES), pl_ratio(groups * size, RESIDENT_LANES),
        groups == by_warps ? "warps" : (groups == RESIDENT_GROUPS ? "groups" : "local memory")};
}

static pl_profiled_kernel *kernel_of(const pl_warps *w) {
    return (pl_profiled_kernel *)w->counting->profile->kernels.items + w->kernel;
}

static int32_t count_of(uint64_t lanes) { return __builtin_popcountll(lanes); }

static int64_t count_atomics(pl_warps *w, const pl_warp_request *request, bool local,
                             pl_counts *counts) {
    const int64_t collisions = pl_request_collisions(request);
    counts->of[PL_ATOMICS] += count_of(request->lanes);
    counts->of[PL_COLLISIONS] += collisions;
    for (uint64_t lanes = request->lanes; lanes != 0; lanes &= lanes - 1) {
        int64_t *uses = pl_counting_need(
            w->counting, pl_lookup_at(local ? &w->local_atomics : &w->global_atomics,
                                      request->places[__builtin_ctzll(lanes)]));
        counts->of[PL_ATOMIC_ADDRESSES] += uses != NULL && (*uses)++ == 0 ? 1 : 0;
    }
    return collisions;
}

// An access that is wider than a GPU's moves is several requests. The later ones find the sectors
// of the first in the cache, so it is the whole that is coalesced or not.
static int64_t count_moves(const pl_warp_request *whole, const pl_step *step, bool local,
                           pl_counts *counts) {
    const int32_t counter = (local ? PL_LOCAL_LOADS : PL_GLOBAL_LOADS) +
                            (step->kind == PL_STREAM_WRITE ? PL_GLOBAL_STORES : PL_GLOBAL_LOADS);
    pl_warp_request part = *whole;
    part.bytes = pl_max(step->detail, 1);
    int64_t total = 0;
    for (int64_t done = 0; done < whole->bytes; done += part.bytes) {
        int64_t fewest = 0;
        const int64_t cost =
            local ? pl_request_wavefronts(&part, &fewest) : pl_request_sectors(&part);
        counts->of[counter]++;
        counts->of[counter + 1] += cost;
        counts->of[PL_BANK_CONFLICTS] += local ? cost - fewest : 0;
        total += cost;
        for (int32_t lane = 0; lane < PL_MOST_LANES; lane++) {
            part.places[lane] += (uint64_t)part.bytes;
        }
    }
    if (!local) {
        const int64_t sectors = part.bytes < whole->bytes ? pl_request_sectors(whole) : total;
        const int64_t fewest = pl_ceil_div(count_of(whole->lanes) * whole->bytes, PL_SECTOR_BYTES);
        counts->of[PL_NEEDLESS_SECTORS] += pl_max(sectors - fewest, 0);
    }
    return total;
}

static int64_t first_item(const pl_warps *w) {
    return w->group * w->group_size + (int64_t)w->warp * w->counting->profile->options.warp;
}

static void count_request(pl_warps *w, const pl_step *const *steps, uint64_t lanes) {
    pl_code_profile *profile = w->counting->profile;
    const pl_step *first = steps[__builtin_ctzll(lanes)];
    pl_spot *spot = pl_spot_at(profile, first->spot);
    pl_warp_request request = {.lanes = lanes, .bytes = first->amount};
    for (uint64_t left = lanes; left != 0; left &= left - 1) {
        const int32_t lane = __builtin_ctzll(left);
        request.places[lane] = steps[lane]->place;
        if (lane > 0 && (lanes >> (lane - 1) & 1) != 0) {
            pl_spot_note_stride(spot, request.places[lane], request.places[lane - 1],
                                request.bytes);
        }
    }
    const bool local = pl_array_at(profile, spot->array)->told.is_local;
    const int64_t cost = first->kind == PL_STREAM_ATOMIC
                             ? count_atomics(w, &request, local, &spot->counts)
                             : count_moves(&request, first, local, &spot->counts);
    for (; lanes != 0 && profile->trace != NULL; lanes &= lanes - 1) {
        const int32_t lane = __builtin_ctzll(lanes);
        pl_trace_add_touch(profile->trace,
                           (pl_touch){w->time, first_item(w) + lane,
                                      pl_place_offset(request.places[lane]), steps[lane]->spot,
                                      (int32_t)request.bytes, (int32_t)cost, first->kind});
    }
    w->time++;
}

// The branches at which the lanes have parted and not yet met again, outermost first.
typedef struct {
    int32_t count;
    struct {
        uint64_t lanes;
        int32_t spot;
    } items[PL_MOST_LANES];
} partings;

// A lane waits because of the last branch that parted it from those that run.
static void blame_idle_lanes(const pl_code_profile *profile, partings *p, uint64_t active,
                             uint64_t idle) {
    while (p->count > 0 && ((p->items[p->count - 1].lanes & ~active) == 0 ||
                            (p->items[p->count - 1].lanes & active) == 0)) {
        p->count--;
    }
    for (int32_t i = p->count - 1; i >= 0 && idle != 0; i--) {
        pl_spot_at(profile, p->items[i].spot)->counts.of[PL_IDLED_LANES] +=
            count_of(idle & p->items[i].lanes);
        idle &= ~p->items[i].lanes;
    }
}

// Of the lanes that have steps left, those that are earliest and so go next.
static uint64_t earliest(const pl_step *const *next, uint64_t lanes) {
    uint64_t chosen = 0;
    const pl_step *least = NULL;
    for (; lanes != 0; lanes &= lanes - 1) {
        const int32_t lane = __builtin_ctzll(lanes);
        if (least == NULL || next[lane]->order < least->order) {
            least = next[lane];
            chosen = 0;
        }
        chosen |= (uint64_t)(next[lane]->order == least->order && next[lane]->kind == least->kind)
                  << lane;
    }
    return chosen;
}

static void play_warp(pl_warps *w) {
    pl_code_profile *profile = w->counting->profile;
    const pl_step *next[PL_MOST_LANES] = {0};
    uint64_t present = 0;
    for (int32_t lane = 0; lane < PL_MOST_LANES; lane++) {
        next[lane] = w->lanes[lane].items;
        present |= (uint64_t)(w->lanes[lane].count > 0) << lane;
    }
    const int64_t start = w->time;
    partings parted = {0};
    for (uint64_t left = present; left != 0;) {
        const uint64_t active = earliest(next, left);
        const pl_step step = *next[__builtin_ctzll(active)];
        pl_counts *counts = &pl_spot_at(profile, step.spot)->counts;
        counts->of[PL_INSTRUCTIONS]++;
        counts->of[PL_ACTIVE_LANES] += count_of(active);
        counts->of[PL_IDLE_LANES] += count_of(present & ~active);
        kernel_of(w)->instructions++;
        blame_idle_lanes(profile, &parted, active, present & ~active);
        if (step.kind <= PL_STREAM_ATOMIC) {
            count_request(w, next, active);
        }
        for (uint64_t lanes = active; lanes != 0; lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctzll(lanes);
            next[lane]++;
            left &= ~((uint64_t)(--w->lanes[lane].count == 0) << lane);
        }
        if (step.kind == PL_STREAM_BRANCH && (active & left) != 0 &&
            earliest(next, active & left) != active && parted.count < PL_MOST_LANES) {
            parted.items[parted.count].lanes = active;
            parted.items[parted.count++].spot = step.spot;
        }
    }
    pl_trace_add_span(profile->trace, (pl_span){first_item(w), start, w->time, PL_WORKS_IN_TEAM});
}

// At a barrier, each warp has waited since its own last request.
static void end_phase(pl_warps *w, bool waits) {
    play_warp(w);
    pl_trace *trace = w->counting->profile->trace;
    if (trace == NULL) {
        return;
    }
    for (int32_t i = trace->span_count - 1; waits && i >= w->first_span; i--) {
        const pl_span worked = trace->spans[i];
        pl_trace_add_span(trace, (pl_span){worked.who, worked.end, w->time, PL_WAITS});
    }
    if (waits) {
        pl_trace_add_span(trace,
                          (pl_span){w->group * w->group_size, w->time, w->time + 1, PL_MEETS});
        w->time++;
    }
    w->first_span = trace->span_count;
}

void pl_warps_launch(pl_warps *w, const pl_stream_record *record, const pl_traced_launch *range) {
    end_phase(w, false);
    pl_code_profile *profile = w->counting->profile;
    pl_step step;
    if (!pl_counting_step(w->counting, record, &step)) {
        return;
    }
    for (w->kernel = 0; w->kernel < profile->kernels.count; w->kernel++) {
        if (kernel_of(w)->spot == step.spot &&
            memcmp(kernel_of(w)->range.local, range->local, sizeof range->local) == 0) {
            break;
        }
    }
    if (w->kernel == profile->kernels.count) {
        if (!pl_counting_need(w->counting,
                              pl_grow_row(&profile->kernels, sizeof(pl_profiled_kernel)))) {
            return;
        }
        *kernel_of(w) = (pl_profiled_kernel){.spot = step.spot, .range = *range};
    }
    kernel_of(w)->launches++;
    w->group = -1;
    w->group_size = size_of(range->local);
    pl_lookup_free(&w->global_atomics);
    pl_launch_mark mark = {.time = w->time, .kernel = (int32_t)w->kernel};
    memcpy(mark.global, range->global, sizeof mark.global);
    pl_trace_add_launch(profile->trace, mark);
}

void pl_warps_take(pl_warps *w, const pl_stream_record *record) {
    const int32_t lanes = w->counting->profile->options.warp;
    pl_step step;
    if (w->group_size <= 0) {
        w->counting->trouble = "the record of its launches is damaged";
    } else if (record->kind == PL_STREAM_BARRIER) {
        end_phase(w, true);
    } else if (record->kind == PL_STREAM_GROUP) {
        end_phase(w, false);
        w->group++;
        kernel_of(w)->local_bytes = pl_max(kernel_of(w)->local_bytes, record->amount);
        pl_lookup_free(&w->local_atomics);
    } else if (pl_counting_step(w->counting, record, &step)) {
        // An asynchronous copy has no order, and comes after the work-items' own steps.
        if (record->who / lanes != w->warp || (record->order == 0) != w->holds_a_copy) {
            play_warp(w);
            w->warp = record->who / lanes;
            w->holds_a_copy = record->order == 0;
        }
        pl_counting_hold(w->counting, &w->lanes[record->who % lanes], step);
    }
}

void pl_warps_end(pl_warps *w) {
    if (w->counting->trouble == NULL) {
        end_phase(w, false);
    }
    for (int32_t lane = 0; lane < PL_MOST_LANES; lane++) {
        pl_growing_free(&w->lanes[lane]);
    }
    pl_lookup_free(&w->global_atomics);
    pl_lookup_free(&w->local_atomics);
}
