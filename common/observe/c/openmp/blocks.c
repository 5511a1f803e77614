// The constructs that let one thread through, or one at a time.
#include "observe/c/openmp/team.h"
#include "observe/c/threads/lock.h"

#include <string.h>

// A league's member is thread 0 of its own team.
static int32_t is_chosen(int64_t number) {
    const pl_member *member = pl_member_now();
    member->team->assigns_work = true;
    return member->team->is_league ? number == 0 : member->number == number;
}

PL_ENTRY(int32_t, __kmpc_masked, PL_CALLER, int32_t filter) {
    pl_thread_self()->is_master = is_chosen(filter) != 0;
    return pl_self->is_master;
}
PL_ENTRY(int32_t, __kmpc_master, PL_CALLER) { return entry___kmpc_masked(place, caller, 0); }
PL_ENTRY(void, __kmpc_end_masked, void) { pl_self->is_master = false; }
PL_ENTRY(void, __kmpc_end_master, void) { pl_self->is_master = false; }

// Each goes to another thread than the last, and than in the other schedule.
PL_ENTRY(int32_t, __kmpc_single, void) {
    pl_member *member = pl_member_now();
    const int32_t size = member->team->is_league ? 1 : member->team->size;
    const int32_t chosen = is_chosen((++member->singles_met + pl_steer.schedule) % size);
    if (size > 1 && chosen) {
        pl_strand_set_capacity(pl_self->strand, PL_AS_SINGLE);
    } else if (size > 1) {
        pl_strand_pass_construct(pl_self->strand);
    }
    return chosen;
}

PL_ENTRY(void, __kmpc_end_single, void) {
    if (pl_member_now()->team->size > 1) {
        pl_strand_pass_construct(pl_self->strand);
    }
}

PL_ENTRY(void, __kmpc_copyprivate, PL_CALLER, __attribute__((unused)) size_t bytes, void *data,
         void (*copy)(void *to, void *from), int32_t was_chosen) {
    pl_team *team = pl_member_now()->team;
    team->broadcast = was_chosen ? data : team->broadcast;
    pl_team_barrier(false);
    if (!was_chosen) {
        pl_vouch_for_arguments(2);
        copy(data, team->broadcast);
    }
    pl_team_barrier(false);
}

// Each thread adds its own part to the total. That counts as one atomic step, and orders nothing.
#define REDUCTION(suffix)                                                                          \
    PL_ENTRY(int32_t, __kmpc_reduce##suffix, void) {                                               \
        pl_thread_self()->undisturbed++;                                                           \
        pl_self->reduces_for = pl_member_now()->team->tag;                                         \
        pl_total.atomics++;                                                                        \
        return 1;                                                                                  \
    }                                                                                              \
    PL_ENTRY(void, __kmpc_end_reduce##suffix, void) {                                              \
        pl_self->undisturbed--;                                                                    \
        pl_self->reduces_for = 0;                                                                  \
    }
REDUCTION()
REDUCTION(_nowait)

PL_ENTRY(void, __kmpc_critical, PL_CALLER, const void *name) {
    pl_lock_take(pl_lock_at(name), false);
}

PL_ENTRY(void, __kmpc_critical_with_hint, PL_CALLER, const void *name) {
    pl_lock_take(pl_lock_at(name), false);
}

PL_ENTRY(void, __kmpc_end_critical, PL_CALLER, const void *name) { pl_lock_give(pl_lock_at(name)); }

// What an omp_lock_t holds from its initialisation to its destruction.
static const uint64_t ready = UINT64_C(0x6B636F6C2D6C7001);

static void mark(void *lock, uint64_t value) {
    memcpy(lock, &value, sizeof value);
    pl_vouch_for(lock, sizeof value);
    pl_lock_reset(pl_lock_at(lock));
}

static pl_lock *initialised(const void *lock) {
    uint64_t value = 0;
    memcpy(&value, lock, sizeof value);
    if (value != ready) {
        pl_probe_say(PL_PROBE_BAD_LOCK, NULL, 0);
        pl_probe_fail();
    }
    return pl_lock_at(lock);
}

#define LOCK_CALLS(kind, nests)                                                                    \
    PL_ENTRY(void, omp_init_##kind, void *lock) { mark(lock, ready); }                             \
    PL_ENTRY(void, omp_init_##kind##_with_hint, void *lock) { mark(lock, ready); }                 \
    PL_ENTRY(void, omp_destroy_##kind, void *lock) { mark(lock, 0); }                              \
    PL_ENTRY(void, omp_set_##kind, const void *lock) { pl_lock_take(initialised(lock), nests); }   \
    PL_ENTRY(void, omp_unset_##kind, const void *lock) { pl_lock_give(initialised(lock)); }        \
    PL_ENTRY(int32_t, omp_test_##kind, const void *lock) {                                         \
        return pl_lock_try(initialised(lock), nests);                                              \
    }
LOCK_CALLS(lock, false)
LOCK_CALLS(nest_lock, true)
