// Loops and sections that are shared out. clang numbers their iterations upwards in steps of one.
//
// A static schedule is followed as written. Any other is dealt out in turn, starting from another
// thread for each loop, so that nothing can rely on two loops' having the same owners. In a
// profile, the next chunk goes to whoever asks first.
#include "observe/c/openmp/team.h"

#include <parlab/sizes.h>

// clang's schedules, and the flag on the place of a `sections`.
enum {
    STATIC_CHUNKED = 33,
    STATIC = 34,
    GUIDED = 36,
    RUNTIME = 37,
    STATIC_CHUNKED_FOR_SIMD = 45,
    ORDERED = 32, // Added to a schedule.
    DISTRIBUTE_CHUNKED = 91,
    DISTRIBUTE = 92,
    WITHOUT_MODIFIERS = 0xFFFF,
    PLACE_OF_SECTIONS = 0x400,
    SET_TO_STATIC = 1, // omp_sched_static
};

typedef struct {
    int64_t first;
    int64_t last;
    int64_t stride;
    bool is_last;
} range;

static int64_t unit_count(const pl_share *share) {
    return pl_ceil_div(share->iterations, share->chunk);
}

// The unit that this run is to give another owner, or -1.
static int64_t suspect_unit(const pl_share *share) {
    const bool aimed_at =
        pl_steer.region == pl_total.regions && pl_steer.iterations == share->iterations;
    return aimed_at ? pl_steer.unit : -1;
}

// Where a thread's block starts. Loops of one length are cut alike, even when a cut is moved.
static int64_t block_start(const pl_share *share, int64_t number, int64_t size) {
    const int64_t each = share->iterations / size;
    const int64_t spare = share->iterations % size;
    const int64_t start = number * each + pl_min(number, spare);
    const int64_t previous = start - each - (number <= spare ? 1 : 0);
    const int64_t unit = suspect_unit(share);
    const bool moves =
        number > 0 && number < size && unit > previous && (unit < start || number == size - 1);
    return moves ? unit : start;
}

static int64_t next_rotation(pl_member *member) {
    return 1 + member->loops_met * (1 + pl_steer.schedule);
}

static void begin_share(pl_member *member, pl_capacity capacity) {
    const pl_share *share = &member->share;
    pl_team *team = member->team;
    member->loops_met++;
    team->assigns_work = true;
    if (team->size > 1 ? unit_count(share) > 1 || capacity == PL_AS_SECTION : team->is_league) {
        pl_say_spread(pl_self->site, PL_CONSTRUCT_LOOP);
    }
    if (team->size > 1) {
        pl_strand *strand = pl_self->strand;
        pl_strand_tick(strand);
        pl_strand_set_capacity(strand, capacity);
        strand->loop = (pl_loop_window){.began = pl_strand_epoch(strand),
                                        .unit_began = pl_strand_epoch(strand),
                                        .iterations = share->iterations,
                                        .unit = -1,
                                        .is_pinned = share->is_static && !share->is_block};
    }
}

static void end_share(void) {
    if (pl_member_now()->team->size > 1) {
        pl_self->strand->loop = (pl_loop_window){0};
        pl_strand_pass_construct(pl_self->strand);
    }
}

// The race probe's code says when it starts an iteration.
PL_ENTRY(void, pl_hook_iteration, int64_t iteration) {
    const pl_member *member = pl_member_now();
    const pl_share *share = &member->share;
    pl_strand *strand = pl_self->strand;
    const int64_t offset = iteration - share->first;
    const int64_t unit = share->chunk == 1 ? offset : offset / share->chunk;
    if (member->team->size > 1 && unit != strand->loop.unit) {
        pl_strand_tick(strand);
        strand->loop.unit = unit;
        strand->loop.unit_began = pl_strand_epoch(strand);
    }
}

static pl_share share_of(int64_t first, int64_t last, bool is_block, int64_t chunk) {
    const int64_t iterations = pl_max(last - first + 1, 0);
    return (pl_share){.first = first,
                      .iterations = iterations,
                      .chunk = is_block ? 1 : pl_max(pl_min(chunk, iterations), 1),
                      .is_block = is_block,
                      .is_static = true};
}

static range own_block(const pl_share *share, int64_t number, int64_t size) {
    const int64_t start = block_start(share, number, size);
    const int64_t end = block_start(share, number + 1, size);
    if (start >= end) {
        const int64_t last = share->first + share->iterations - 1;
        return (range){last + 1, last, share->iterations, false};
    }
    return (range){share->first + start, share->first + end - 1, share->iterations,
                   end == share->iterations};
}

static range begin_static(const int32_t *place, int32_t schedule, range all, int64_t chunk) {
    const int32_t kind = schedule & WITHOUT_MODIFIERS;
    const bool sections = (place[1] & PLACE_OF_SECTIONS) != 0;
    pl_member *member = pl_member_now();
    // A `for` that is not inside a `parallel` binds to one team of a league, not to them all.
    const bool whole = member->team->is_league && kind < DISTRIBUTE_CHUNKED;
    const int64_t size = whole ? 1 : member->team->size;
    const int64_t number = (member->number + (sections ? next_rotation(member) : 0)) % size;
    pl_share *share = &member->share;
    *share = share_of(all.first, all.last, kind == STATIC || kind == DISTRIBUTE, chunk);
    begin_share(member, sections ? PL_AS_SECTION : PL_AS_STATIC_LOOP);
    if (share->is_block) {
        return own_block(share, number, size);
    }
    const int64_t first = all.first + pl_min(number * share->chunk, share->iterations);
    return (range){first, first + share->chunk - 1, share->chunk * pl_min(size, unit_count(share)),
                   number == (unit_count(share) - 1) % size};
}

static void begin_dispatch(int32_t schedule, int64_t first, int64_t last, int64_t chunk) {
    int32_t kind = schedule & WITHOUT_MODIFIERS;
    kind -= kind >= STATIC_CHUNKED + ORDERED ? ORDERED : 0;
    const pl_controls *controls = &pl_task_now()->controls;
    if (kind == RUNTIME) {
        chunk = controls->chunk;
        const int32_t as_static = chunk > 0 ? STATIC_CHUNKED : STATIC;
        kind = (controls->schedule & WITHOUT_MODIFIERS) == SET_TO_STATIC ? as_static : kind;
    }
    pl_member *member = pl_member_now();
    pl_share *share = &member->share;
    *share = share_of(first, last, kind == STATIC, chunk);
    share->is_static = kind == STATIC || kind == STATIC_CHUNKED || kind == STATIC_CHUNKED_FOR_SIMD;
    share->is_guided = kind == GUIDED;
    share->rotation = share->is_static ? 0 : next_rotation(member);
    begin_share(member, share->is_static ? PL_AS_STATIC_LOOP : PL_AS_DYNAMIC_LOOP);
}

static range first_come(const pl_member *member) {
    const pl_share *share = &member->share;
    struct {
        pl_key key;
        int64_t taken;
    } *loop = pl_probe_entry(&member->team->orders,
                             (pl_key){{UINT64_MAX, (uint64_t)member->loops_met}}, sizeof *loop);
    const int64_t left = share->iterations - loop->taken;
    const int64_t least = share->is_guided ? pl_ceil_div(left, member->team->size) : 0;
    const int64_t count = pl_min(pl_max(share->chunk, least), left);
    loop->taken += count;
    const int64_t end = share->first + loop->taken;
    return (range){end - count, end - 1, 1, count == left};
}

static bool next_chunk(range *chunk) {
    pl_member *member = pl_member_now();
    pl_share *share = &member->share;
    const int64_t size = member->team->size;
    const int64_t units = unit_count(share);
    const int64_t moved = share->is_static ? -1 : suspect_unit(share);
    int64_t unit = share->next_unit;
    if (share->is_block && unit == 0) {
        *chunk = own_block(share, member->number, size);
    } else if (pl_steer.profiling && !share->is_static) {
        *chunk = first_come(member);
    } else {
        while (unit < units &&
               (unit + share->rotation + (unit == moved)) % size != member->number) {
            unit++;
        }
        const int64_t end = pl_min((unit + 1) * share->chunk, share->iterations);
        *chunk = (range){share->first + unit * share->chunk, share->first + end - 1, 1,
                         unit == units - 1};
    }
    share->next_unit = share->is_block ? units + 1 : unit + 1;
    share->iteration = chunk->first - share->first;
    if (chunk->first > chunk->last) {
        end_share();
    }
    return chunk->first <= chunk->last;
}

// The counters have four types, and each its own calls.
#define LOOP_CALLS(suffix, sign, bits)                                                             \
    PL_ENTRY(void, __kmpc_for_static_init_##suffix, PL_CALLER, int32_t schedule, int32_t *is_last, \
             sign##bits##_t *first, sign##bits##_t *last, int##bits##_t *stride,                   \
             __attribute__((unused)) int##bits##_t step, int##bits##_t chunk) {                    \
        const range all = {.first = (int64_t)*first, .last = (int64_t)*last};                      \
        const range own = begin_static(place, schedule, all, chunk);                               \
        *first = (sign##bits##_t)own.first;                                                        \
        *last = (sign##bits##_t)own.last;                                                          \
        *stride = (int##bits##_t)own.stride;                                                       \
        *is_last = own.is_last;                                                                    \
    }                                                                                              \
    PL_ENTRY(void, __kmpc_dispatch_init_##suffix, PL_CALLER, int32_t schedule,                     \
             sign##bits##_t first, sign##bits##_t last,                                            \
             __attribute__((unused)) int##bits##_t step, int##bits##_t chunk) {                    \
        begin_dispatch(schedule, (int64_t)first, (int64_t)last, chunk);                            \
    }                                                                                              \
    PL_ENTRY(int32_t, __kmpc_dispatch_next_##suffix, PL_CALLER, int32_t *is_last,                  \
             sign##bits##_t *first, sign##bits##_t *last) {                                        \
        range own;                                                                                 \
        if (!next_chunk(&own)) {                                                                   \
            return 0;                                                                              \
        }                                                                                          \
        *first = (sign##bits##_t)own.first;                                                        \
        *last = (sign##bits##_t)own.last;                                                          \
        *is_last = own.is_last;                                                                    \
        return 1;                                                                                  \
    }

LOOP_CALLS(4, int, 32)
LOOP_CALLS(4u, uint, 32)
LOOP_CALLS(8, int, 64)
LOOP_CALLS(8u, uint, 64)

PL_ENTRY(void, __kmpc_for_static_fini, void) { end_share(); }
