// Time, for a profile. Each thread has a clock that counts its operations, and the one that is
// furthest behind runs next. So the run goes as it would with a core for each.
#include "observe/c/threads/thread.h"

#include <parlab/sizes.h>

// A thread may run this far ahead of the others, since changing threads is slow. Early in a run it
// is less, so that a tiny case is drawn in its true order.
enum { MOST_LEAD = 1000, LEAST_LEAD = 8, LEAD_SHARE = 256 };

void pl_time_spend(pl_activity activity, int64_t operations) {
    pl_thread *self = pl_self;
    if (!pl_steer.profiling) {
        return;
    }
    if (self->activity != activity || !self->has_told) {
        self->activity = activity;
        self->has_told = true;
        pl_stream_send((pl_stream_record){.kind = PL_STREAM_ACTIVITY,
                                          .detail = (uint8_t)activity,
                                          .who = (uint16_t)self->number,
                                          .site = self->site,
                                          .order = (uint64_t)self->now});
    }
    self->now += operations;
}

pl_activity pl_time_work_activity(void) {
    const pl_capacity capacity = pl_who_capacity(pl_self->strand->who);
    if (pl_is_alone()) {
        return PL_WORKS_ALONE;
    }
    if (pl_self->strand->lock_count > 0) {
        return PL_WORKS_LOCKED;
    }
    if (capacity == PL_AS_TASK) {
        return PL_WORKS_IN_TASK;
    }
    if (capacity == PL_AS_SINGLE || pl_self->is_master) {
        return PL_WORKS_SOLO;
    }
    return capacity >= PL_AS_STATIC_LOOP && capacity <= PL_AS_SECTION ? PL_WORKS_IN_LOOP
                                                                      : PL_WORKS_IN_TEAM;
}

static void give_way(int64_t lead) {
    pl_thread *earliest = pl_thread_earliest();
    if (earliest->now + lead < pl_self->now && pl_self->undisturbed == 0) {
        pl_thread_yield_to(earliest);
    }
}

void pl_time_align(void) {
    if (pl_steer.profiling) {
        give_way(0);
        pl_self->next_look = 0;
    }
}

void pl_time_pace(void) {
    if (pl_self->now >= pl_self->next_look) {
        const int64_t lead = pl_min(LEAST_LEAD + pl_self->now / LEAD_SHARE, MOST_LEAD);
        give_way(lead);
        pl_self->next_look = pl_self->now + lead;
    }
}
