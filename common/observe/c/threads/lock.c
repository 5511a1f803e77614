#include "observe/c/threads/lock.h"

enum { LOCK_BITS = 8, MOST_PAUSES = 4096 };

// In a profile. A lock takes two atomics, each as slow as some twenty additions.
enum { LOCK_OPERATIONS = 40 };

struct pl_lock {
    pl_key key;
    pl_clock clock;
    uint32_t bit;
    const pl_strand *holder;
    int32_t depth;
    int32_t waiters;
    int64_t taken_at; // The holder's span.
    int64_t work;     // Done under it,
    int64_t region;   // in this region.
};

pl_lock *pl_lock_at(const void *address) {
    static void *locks;
    static uint32_t count;
    const uint32_t team = pl_thread_self()->strand->who >> PL_WHO_TEAM_SHIFT & PL_WHO_TEAM_MASK;
    pl_lock *lock = pl_probe_entry(&locks, (pl_key){{(uintptr_t)address, team}}, sizeof *lock);
    lock->bit = lock->bit != 0 ? lock->bit : 1U << count++ % LOCK_BITS;
    return lock;
}

void pl_lock_reset(pl_lock *lock) { lock->depth = 0; }

static bool is_free(const void *lock) { return ((const pl_lock *)lock)->depth == 0; }

static int32_t blame(const void *lock) {
    (void)lock;
    return 2;
}

static void complain(const void *lock) {
    const bool own = ((const pl_lock *)lock)->holder == pl_self->strand;
    PL_SAY(PL_PROBE_DEADLOCK, own ? PL_AWAITS_OWN_LOCK : PL_AWAITS_OTHERS);
}

static int32_t enter(pl_lock *lock) {
    pl_strand *strand = pl_self->strand;
    if (lock->depth == 0) {
        pl_strand_acquire_by_chance(strand, &lock->clock);
        strand->locks |= lock->bit;
        strand->lock_count++;
        lock->holder = strand;
        lock->taken_at = strand->clock.span;
    }
    pl_time_spend(pl_time_work_activity(), LOCK_OPERATIONS);
    pl_total.atomics++;
    return ++lock->depth;
}

static bool may_enter(const pl_lock *lock, bool nests) {
    return lock->depth == 0 || (nests && lock->holder == pl_self->strand);
}

// Between its first lock and its second, a thread lets the others take their first. So locks that
// are taken in two orders do deadlock.
void pl_lock_take(pl_lock *lock, bool nests) {
    static int32_t pauses;
    pl_thread_approach_contest();
    if (pl_self->strand->lock_count > 0 && pauses < MOST_PAUSES) {
        pauses++;
        pl_thread_yield();
    }
    if (!may_enter(lock, nests)) {
        lock->waiters++;
        pl_time_spend(PL_QUEUES, 0);
        pl_thread_wait(&(pl_awaited){is_free, lock, blame, complain});
        lock->waiters--;
    }
    enter(lock);
}

int32_t pl_lock_try(pl_lock *lock, bool nests) {
    pl_thread_approach_contest();
    if (may_enter(lock, nests)) {
        return enter(lock);
    }
    pl_thread_yield();
    return 0;
}

void pl_lock_give(pl_lock *lock) {
    pl_strand *strand = pl_self->strand;
    if (lock->depth == 0 || --lock->depth > 0) {
        return;
    }
    if (lock->holder == strand) {
        lock->work = lock->region == pl_total.regions ? lock->work : 0;
        lock->region = pl_total.regions;
        lock->work += strand->clock.span - lock->taken_at;
        pl_strand_note_locked_work(lock->work);
        strand->locks = --strand->lock_count > 0 ? strand->locks & ~lock->bit : 0;
    }
    pl_strand_release(strand, &lock->clock);
    if (lock->waiters > 0) {
        pl_thread_yield();
    } else {
        pl_thread_leave_contest();
    }
}
