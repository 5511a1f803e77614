#include "observe/c/threads/thread.h"

#include <sys/mman.h>

enum {
    STACK_BYTES = 64 << 20, // Unoptimised and instrumented code needs more than the usual 8 MiB.
    GUARD_BYTES = 1 << 20,
    OUTER_FRAME_BYTES = 1 << 12,
    STEPS_IN_A_TURN = 40000,
    STEPS_IN_A_CONTEST = 200,
    CONTESTS_IN_LOCKSTEP = 64, // In each region.
    TURNS_HELD_BACK = 400,
};

_Thread_local pl_thread *pl_self;
int32_t pl_steps_left = STEPS_IN_A_TURN;

static pl_thread threads[PL_MOST_THREADS];
static int32_t thread_count;
static char *stacks; // Those of all threads but the first, side by side.
static uintptr_t first_stack_top;
static pl_thread *culprit; // Of a deadlock.

static const pl_thread *held_back;
static int32_t turns_without_it;

void pl_threads_begin(void) {
    static pl_strand first;
    pl_self = &threads[thread_count++];
    pl_self->deepest = (uintptr_t)__builtin_frame_address(0);
    first_stack_top = pl_self->deepest + OUTER_FRAME_BYTES;
    sem_init(&pl_self->turn, 0, 0);
    pl_strand_begin(&first, NULL, 0);
    pl_self->strand = &first;
}

bool pl_is_on_a_stack(uintptr_t address) {
    return first_stack_top - address < STACK_BYTES ||
           (stacks != NULL && address - (uintptr_t)stacks < (size_t)PL_MOST_THREADS * STACK_BYTES);
}

static bool can_run(const pl_thread *t) {
    return (t == threads || t->job != NULL) && !t->is_spent &&
           (t->awaited == NULL || t->awaited->is_over(t->awaited->subject));
}

static int32_t blame_of(const pl_thread *t) {
    if (t->awaited == NULL) {
        return -1;
    }
    return t->awaited->blame != NULL ? t->awaited->blame(t->awaited->subject) : 0;
}

// One that has just been woken goes on from the time of this one, which woke it.
pl_thread *pl_thread_earliest(void) {
    static int64_t horizon;
    pl_thread *first = NULL;
    for (int32_t i = 1; i <= thread_count; i++) {
        pl_thread *t = &threads[(pl_self->number + i) % thread_count];
        const bool can = can_run(t);
        t->now = can && !t->could_run && t->now < pl_self->now ? pl_self->now : t->now;
        t->could_run = can;
        first = can && (first == NULL || t->now < first->now) ? t : first;
    }
    if (first != NULL && first->now > horizon + STEPS_IN_A_CONTEST) {
        horizon = first->now;
        pl_stream_send((pl_stream_record){.kind = PL_STREAM_HORIZON, .order = (uint64_t)horizon});
    }
    return first;
}

// The second schedule goes round the other way.
static pl_thread *next_thread(void) {
    pl_thread *earliest = pl_steer.profiling ? pl_thread_earliest() : NULL;
    if (earliest != NULL) {
        return earliest;
    }
    const int32_t stride = pl_steer.schedule == 0 ? 1 : thread_count - 1;
    if (held_back != NULL && ++turns_without_it > TURNS_HELD_BACK) {
        held_back = NULL;
    }
    pl_thread *last_resort = NULL;
    for (int32_t i = 1; i <= thread_count; i++) {
        pl_thread *t = &threads[(pl_self - threads + (int64_t)i * stride) % thread_count];
        if (can_run(t)) {
            if (t != held_back) {
                return t;
            }
            last_resort = t;
        }
    }
    if (last_resort != NULL) {
        held_back = NULL;
        return last_resort;
    }
    culprit = threads;
    for (int32_t i = 1; i < thread_count; i++) {
        culprit = blame_of(&threads[i]) > blame_of(culprit) ? &threads[i] : culprit;
    }
    return culprit;
}

static void await_turn(void) {
    while (sem_wait(&pl_self->turn) != 0) {
    }
}

void pl_thread_yield_to(pl_thread *other) {
    pl_steps_left = STEPS_IN_A_TURN;
    if (other != pl_self) {
        sem_post(&other->turn);
        await_turn();
    }
}

void pl_thread_yield(void) {
    if (pl_self->undisturbed == 0) {
        pl_thread_yield_to(next_thread());
    }
}

void pl_thread_wait(const pl_awaited *awaited) {
    if (awaited->is_over(awaited->subject)) {
        return;
    }
    pl_time_spend(pl_self->activity == PL_QUEUES ? PL_QUEUES : PL_WAITS, 0);
    pl_self->awaited = awaited;
    pl_thread_yield_to(next_thread());
    if (culprit == pl_self) {
        if (awaited->complain != NULL) {
            awaited->complain(awaited->subject);
        } else {
            PL_SAY(PL_PROBE_DEADLOCK, PL_AWAITS_OTHERS);
        }
        pl_probe_fail();
    }
    pl_self->awaited = NULL;
}

static bool is_zero(const void *count) { return *(const int32_t *)count == 0; }

void pl_thread_wait_for_zero(const int32_t *count) {
    pl_thread_wait(&(pl_awaited){.is_over = is_zero, .subject = count});
}

void pl_thread_retire(void) {
    pl_self->is_spent = true;
    pl_time_spend(PL_RESTS, 0);
    pl_thread *next = next_thread();
    pl_self = NULL;
    sem_post(&next->turn);
}

static void *serve(void *thread) {
    pl_thread *self = pl_self = thread;
    self->deepest = (uintptr_t)__builtin_frame_address(0);
    await_turn();
    while (self->job != NULL) {
        self->job(self->argument);
        self->job = NULL;
        pl_time_spend(PL_RESTS, 0);
        pl_thread_yield_to(next_thread());
    }
    return NULL;
}

static pl_thread *make_thread(void) {
    if (stacks == NULL) {
        stacks = mmap(NULL, (size_t)PL_MOST_THREADS * STACK_BYTES, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    }
    if (thread_count == PL_MOST_THREADS) {
        pl_probe_give_up("it starts more than 255 threads");
    }
    pl_thread *t = &threads[thread_count];
    t->number = thread_count;
    char *stack = stacks + (size_t)thread_count++ * STACK_BYTES + GUARD_BYTES;
    sem_init(&t->turn, 0, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (stacks == MAP_FAILED ||
        mprotect(stack, STACK_BYTES - GUARD_BYTES, PROT_READ | PROT_WRITE) != 0 ||
        pthread_attr_setstack(&attributes, stack, STACK_BYTES - GUARD_BYTES) != 0 ||
        pthread_create(&t->handle, &attributes, serve, t) != 0) {
        pl_probe_give_up("the system refuses it another thread");
    }
    pthread_attr_destroy(&attributes);
    return t;
}

// The first that is idle, so that a thread's number and its threadprivate variables stay together.
pl_thread *pl_thread_start(void (*job)(void *), void *argument, bool posix) {
    pl_thread *t = NULL;
    for (int32_t i = 1; i < thread_count && t == NULL && !posix; i++) {
        t = threads[i].job == NULL ? &threads[i] : NULL;
    }
    t = t != NULL ? t : make_thread();
    t->job = job;
    t->argument = argument;
    t->site = pl_self->site;
    return t;
}

int32_t pl_threads_idle(void) {
    int32_t idle = PL_MOST_THREADS - 1;
    for (int32_t i = 1; i < thread_count; i++) {
        idle -= threads[i].job != NULL ? 1 : 0;
    }
    return idle;
}

// If two accesses were in order only because the first one's thread won a lock, it is made to lose.
void pl_thread_approach_contest(void) {
    const pl_strand *strand = pl_self->strand;
    if (pl_steer.epoch > 0 && strand->slot == pl_steer.slot && strand->lock_count == 0 &&
        pl_strand_epoch(strand) >= pl_steer.epoch) {
        pl_steer.epoch = 0;
        held_back = pl_self;
        pl_thread_yield();
    }
}

// Code that hands out its own work does so here, so the first schedule starts in lockstep.
void pl_thread_leave_contest(void) {
    static int64_t region;
    static int32_t contests;
    contests = region == pl_total.regions ? contests + (contests < CONTESTS_IN_LOCKSTEP) : 0;
    region = pl_total.regions;
    const bool lockstep = pl_steer.schedule == 0 && contests < CONTESTS_IN_LOCKSTEP;
    pl_thread_step(lockstep ? STEPS_IN_A_TURN + 1 : STEPS_IN_A_CONTEST);
}

void pl_thread_adopt(pl_strand *strand) {
    const uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    if (pl_self->deepest < frame) {
        pl_forget(pl_self->deepest, frame - pl_self->deepest);
    }
    pl_self->deepest = frame;
    if (pl_self->strand != NULL && pl_self->strand->knows_its_thread) {
        pl_strand_release(pl_self->strand, &pl_self->past);
    }
    pl_self->strand = strand;
    if (strand == NULL) {
        return;
    }
    strand->stack = strand->stack != 0 ? strand->stack : frame;
    if (strand->knows_its_thread) {
        pl_strand_acquire_by_chance(strand, &pl_self->past);
    }
}

bool pl_thread_owns(uintptr_t address) {
    return address > (uintptr_t)__builtin_frame_address(0) && address < pl_self->strand->stack;
}

void pl_thread_reveal(void) {
    pl_strand *strand = pl_thread_self()->strand;
    if (!strand->knows_its_thread) {
        strand->knows_its_thread = true;
        pl_strand_acquire_by_chance(strand, &pl_self->past);
    }
}
