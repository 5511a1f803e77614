// Barriers, at which a team's threads also run its tasks.
#include "observe/c/openmp/task.h"

// In a profile. It takes a few round trips between cores.
enum { BARRIER_OPERATIONS = 1000 };

typedef struct {
    const pl_member *member;
    int64_t barriers_passed; // When it arrived.
    bool closing;
    bool holds_a_lock;
} visit;

static bool all_are_there(const pl_team *team) {
    return (team->waiting == team->size || team->finished == team->size) &&
           team->tasks_running == 0;
}

static bool has_news(const void *subject) {
    const visit *v = subject;
    const pl_team *team = v->member->team;
    return v->member->offered != NULL || team->barriers_passed != v->barriers_passed ||
           all_are_there(team) || pl_queue_has_task(team);
}

// Unless the barrier is itself misplaced, a thread that waits for a lock is nearer to the cause.
static int32_t blame(const void *subject) {
    const visit *v = subject;
    if (v->closing) {
        return 0;
    }
    return v->member->team->finished > 0 || v->holds_a_lock ? 3 : 1;
}

static void complain(const void *subject) {
    const visit *v = subject;
    const pl_team *team = v->member->team;
    int32_t leaver = -1;
    for (int32_t i = team->size - 1; i >= 0; i--) {
        leaver = team->members[i].has_finished ? i : leaver;
    }
    if (v->closing) {
        PL_SAY(PL_PROBE_DEADLOCK, PL_AWAITS_OTHERS);
    } else {
        PL_SAY(PL_PROBE_BARRIER, v->member->number, leaver);
    }
}

void pl_team_barrier(bool closing) {
    pl_member *member = pl_member_now();
    pl_team *team = member->team;
    pl_strand *strand = pl_self->strand;
    pl_time_align();
    const visit v = {member, team->barriers_passed, closing, strand->lock_count > 0};
    pl_total.barriers += team->is_league || team->outer == NULL ? 0 : 1;
    pl_strand_release(strand, &team->arrivals);
    member->has_finished = closing;
    *(closing ? &team->finished : &team->waiting) += 1;
    while (team->barriers_passed == v.barriers_passed) {
        member->is_idle = true;
        pl_thread_wait(&(pl_awaited){has_news, &v, blame, complain});
        member->is_idle = false;
        pl_task *offered = member->offered;
        member->offered = NULL;
        if (offered != NULL) {
            pl_task_run(offered, member);
        } else if (team->barriers_passed == v.barriers_passed && !pl_queue_run_task()) {
            team->barriers_passed++;
            team->waiting = 0;
            team->departure = team->arrivals;
            for (int32_t i = 0; i < team->size; i++) {
                team->members[i].is_idle = false;
            }
        }
    }
    pl_strand_acquire(strand, &team->departure);
    if (team->size > 1) {
        pl_time_align();
        pl_time_spend(PL_MEETS, BARRIER_OPERATIONS);
        strand->who = pl_who_with(strand->who, PL_WHO_PASSED_SHIFT, PL_WHO_PASSED_MASK, 0);
    }
}

pl_member *pl_team_idle_member(const pl_member *self) {
    pl_team *team = self->team;
    for (int32_t i = 0; i < team->size; i++) {
        pl_member *member = &team->members[(team->tasks_offered + i) % team->size];
        if (member->is_idle && member->offered == NULL && member != self) {
            return member;
        }
    }
    return NULL;
}

PL_ENTRY(void, __kmpc_barrier, void) { pl_team_barrier(false); }

// Cancellation is off, as it is unless the environment turns it on.
PL_ENTRY(int32_t, __kmpc_cancel_barrier, void) {
    pl_team_barrier(false);
    return 0;
}
