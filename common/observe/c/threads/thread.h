// The threads of the code under test. They are real, so that each has its stack and its
// thread-local variables, but only one runs at a time, and which one follows from the run alone.
#ifndef PARLAB_OBSERVE_C_THREADS_THREAD_H
#define PARLAB_OBSERVE_C_THREADS_THREAD_H

#include "observe/c/threads/strand.h"
#include "observe/stream.h"

#include <pthread.h>
#include <semaphore.h>

enum { PL_MOST_THREADS = 256 };

// What a thread waits for. If all of them wait, the one with the highest blame tells why.
typedef struct {
    bool (*is_over)(const void *subject);
    const void *subject;
    int32_t (*blame)(const void *subject); // NULL for 0.
    void (*complain)(const void *subject); // NULL for a plain deadlock.
} pl_awaited;

typedef struct {
    pl_strand *strand;    // What it runs now.
    struct pl_task *task; // The same, as OpenMP sees it.
    pl_c_site site;       // Its latest call to the runtime, where the code is instrumented.
    int32_t undisturbed;  // While above 0, it keeps its turn,
    int32_t unwatched;    // and its accesses are the runtime's own.
    uint8_t reduces_for;  // The tag of the team to whose reduction it is adding its part; or 0.
    bool is_spent;        // It ran a POSIX thread, and has ended.
    uintptr_t deepest;    // How far its stack may have been used since it was last forgotten.
    pl_clock past;        // All that was done on it by strands that knew which thread it is.
    int32_t number;
    bool is_master; // It is in a `master` construct.
    // For a profile:
    int64_t now;
    int64_t next_look; // When it next sees whether another should run.
    pl_activity activity;
    bool has_told; // Of any activity.
    // The rest is thread.c's own.
    bool could_run;
    pthread_t handle;
    sem_t turn;
    const pl_awaited *awaited;
    void (*job)(void *);
    void *argument;
} pl_thread;

// NULL in a thread that a library made.
extern _Thread_local pl_thread *pl_self;

// The same, but it gives up on such a thread.
static inline pl_thread *pl_thread_self(void) {
    if (pl_self == NULL) {
        pl_probe_give_up("it runs on a thread that neither OpenMP nor pthread_create made");
    }
    return pl_self;
}

// Adopts the calling thread, as the first.
void pl_threads_begin(void);

// Gives a job to an idle thread, which will start it when its turn comes. One that is to be a POSIX
// thread is new, and ends with its job.
pl_thread *pl_thread_start(void (*job)(void *), void *argument, bool posix);
int32_t pl_threads_idle(void);

// Passes the turn on for good, before a POSIX thread ends.
void pl_thread_retire(void);

void pl_thread_wait(const pl_awaited *awaited);
void pl_thread_wait_for_zero(const int32_t *count);

// Lets the next thread that can run have a turn, or this one, which must be able to.
void pl_thread_yield(void);
void pl_thread_yield_to(pl_thread *other);

// A turn lasts for so many steps, so that a thread that spins cannot keep the others out.
extern int32_t pl_steps_left;
static inline void pl_thread_step(int32_t steps) {
    pl_steps_left -= steps;
    if (pl_steps_left < 0) {
        pl_thread_yield();
    }
}

// Of those that can run, the one whose clock is furthest behind; or NULL.
pl_thread *pl_thread_earliest(void);

// timeline.c. These two do nothing except in a profile. The second comes before any step whose
// outcome depends on which thread gets there first.
void pl_time_spend(pl_activity activity, int64_t operations);
void pl_time_align(void);
// Lets the others catch up, if this thread is far ahead.
void pl_time_pace(void);
pl_activity pl_time_work_activity(void);

// These surround a lock or an atomic, which are the places where the order of threads matters.
void pl_thread_approach_contest(void);
void pl_thread_leave_contest(void);

// Runs another strand on this thread from now on. The stack below is new to it.
void pl_thread_adopt(pl_strand *strand);

// The code has asked which thread it is on, so it may use memory that it keeps for each thread.
// From then on it comes after whatever else has asked, on this one.
void pl_thread_reveal(void);

bool pl_is_on_a_stack(uintptr_t address);

// Whether an address is in a variable that the strand that runs has declared.
bool pl_thread_owns(uintptr_t address);

// Memory has a new use, which no earlier access can race with. Only the race probe has a memory.
void pl_forget(uintptr_t start, size_t bytes);

#endif
