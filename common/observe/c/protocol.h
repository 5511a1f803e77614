// What the checker, the code that it instruments and a probe agree on.
#ifndef PARLAB_OBSERVE_C_PROTOCOL_H
#define PARLAB_OBSERVE_C_PROTOCOL_H

#include <stdint.h>

// `PROBE --call MODULE FUNCTION NAME ARGUMENT...` calls a function as main(), and is no worker.
#define PL_PROBE_CALL "--call"

// How a run is steered. It travels in the environment, as its numbers in order.
#define PL_PROBE_STEERING "PARLAB_PROBE_STEERING"
typedef struct {
    int64_t threads;   // The size of a team that asks for none.
    int64_t alone;     // If 1, every team has one thread, whatever it asks for.
    int64_t schedule;  // 0 or 1: two ways to deal out work and take turns.
    int64_t scale;     // If above 1, an `if` clause's threshold or a grainsize is divided by this.
    int64_t seconds;   // Processor time after which the memory probe stops a step; or 0.
    int64_t counting;  // If 1, costs are counted and races are not sought.
    int64_t profiling; // 1 while threads keep time: see threads/timeline.c.
    // To try a suspect, and end. A region is a stretch of the run with more than one thread.
    int64_t region;     // Counted from 1; or 0.
    int64_t iterations; // In loops of this length,
    int64_t unit;       // this iteration or chunk goes to another thread.
    int64_t slot;       // The strand in this slot
    int64_t epoch;      // is held back from this epoch on, unless that is 0.
} pl_steering;
enum { PL_STEERING_NUMBERS = sizeof(pl_steering) / sizeof(int64_t) };

// A place in the source and what happens there, in one number.
typedef uint64_t pl_c_site;
enum {
    PL_C_WRITES = 1,
    PL_C_ATOMIC = 2,
    PL_C_INDEXED = 4, // An element of an array.
    PL_C_DOUBLE = 8,
    PL_C_UPDATES = 16, // Part of an atomic update.
    PL_C_TO_COPY = 32, // A write that was meant for a global, and goes to an unread private copy.
    PL_C_COLUMN_SHIFT = 6,
    PL_C_LINE_SHIFT = 16,
    PL_C_FILE_SHIFT = 35, // A hash of its path.
    PL_C_SITE_BITS = 56,
};

// Addresses below this are no memory's. They stand for the hidden state of strtok() and its kin.
enum { PL_LIBRARY_STATE_END = 4096 };

// What an atomic or a fence orders.
enum { PL_ACQUIRES = 1, PL_RELEASES = 2 };

// The constructs that have to be seen at work on several threads or lanes.
typedef enum {
    PL_CONSTRUCT_REGION,
    PL_CONSTRUCT_LOOP,
    PL_CONSTRUCT_TASK,
    PL_CONSTRUCT_SIMD,
    PL_CONSTRUCT_THREAD,
} pl_construct;

// In what capacity a thread makes an access.
typedef enum {
    PL_AS_MEMBER,
    PL_AS_STATIC_LOOP,
    PL_AS_DYNAMIC_LOOP,
    PL_AS_SECTION,
    PL_AS_SINGLE,
    PL_AS_TASK,
    PL_AS_REDUCTION,
    PL_AS_POSIX_THREAD,
} pl_capacity;

// Who makes an access: a thread's number, then these.
enum {
    PL_WHO_THREAD_MASK = 0x3F,
    PL_WHO_PASSED_SHIFT = 6, // How many worksharing constructs it has left since a barrier.
    PL_WHO_PASSED_MASK = 3,
    PL_WHO_CAPACITY_SHIFT = 8,
    PL_WHO_CAPACITY_MASK = 7,
    PL_WHO_TEAM_SHIFT = 11, // In a league, its team's number plus 1.
    PL_WHO_TEAM_MASK = 15,
    PL_WHO_NESTED = 1 << 15,
};

static inline uint32_t pl_who_with(uint32_t who, int32_t shift, uint32_t mask, uint32_t value) {
    return (who & ~(mask << shift)) | (value & mask) << shift;
}

static inline pl_capacity pl_who_capacity(uint32_t who) {
    return (pl_capacity)(who >> PL_WHO_CAPACITY_SHIFT & PL_WHO_CAPACITY_MASK);
}

typedef enum { PL_AWAITS_OTHERS, PL_AWAITS_OWN_LOCK, PL_AWAITS_SIGNAL } pl_deadlock;

typedef enum { PL_IN_HEAP, PL_IN_STACK, PL_IN_STATIC } pl_storage_class;

// A probe talks in lines on stderr: one of these, then decimal numbers.
#define PL_PROBE_SAYS "parlab-probe: "
#define PL_PROBE_ARRAYS PL_PROBE_SAYS "arrays" // A step begins. The arrays' addresses, in order.
#define PL_PROBE_SPREAD PL_PROBE_SAYS "spread" // The site and kind of a construct that was.
// Address and storage class; then site, who and locks of each access.
#define PL_PROBE_RACE PL_PROBE_SAYS "race"
// The same for two lanes, with the iteration in place of who.
#define PL_PROBE_LANES PL_PROBE_SAYS "lanes"
// Two sites that might race; then threads, region, iterations, unit, slot and epoch to try.
#define PL_PROBE_SUSPECT PL_PROBE_SAYS "suspect"
#define PL_PROBE_UNSET PL_PROBE_SAYS "reads-unset" // The site that reads a variable too early.
#define PL_PROBE_DOUBLES PL_PROBE_SAYS "doubles" // The site, and the array of floats that it uses.
// Bytes read, bytes written, atomics, barriers, work, its span, and the most under one lock.
#define PL_PROBE_COUNTS PL_PROBE_SAYS "counts"
#define PL_PROBE_NOTE PL_PROBE_SAYS "note " // Words.

// After each of these the probe ends. Those of a fault are followed by a stack or a site.
#define PL_PROBE_ENOUGH PL_PROBE_SAYS "enough"       // It has seen what it was run for.
#define PL_PROBE_UNABLE PL_PROBE_SAYS "unable "      // Words on why it cannot go on.
#define PL_PROBE_SPINNING PL_PROBE_SAYS "spinning"   // Said PL_PROBE_LOOKS times.
#define PL_PROBE_BARRIER PL_PROBE_SAYS "barrier"     // Who waits; who has left, or -1.
#define PL_PROBE_DEADLOCK PL_PROBE_SAYS "deadlock"   // What it waits for.
#define PL_PROBE_BAD_LOCK PL_PROBE_SAYS "unset-lock" // A lock that was never initialised.
#define PL_PROBE_SITE PL_PROBE_SAYS "site"

enum { PL_PROBE_LOOKS = 7 };

// The library calls that a module's linker sends to the probe, since they would make a thread or
// wait while all others stand still. libgcc has a wrapper of its own for the first.
#define PL_PROBE_WRAPPED_CALLS                                                                     \
    "-Dpthread_create=pthread_create_in_probe -Wl"                                                 \
    ",--wrap=pthread_join,--wrap=pthread_exit"                                                     \
    ",--wrap=pthread_once,--wrap=pthread_mutex_lock,--wrap=pthread_mutex_trylock"                  \
    ",--wrap=pthread_mutex_unlock,--wrap=pthread_spin_lock,--wrap=pthread_spin_unlock"             \
    ",--wrap=pthread_rwlock_rdlock,--wrap=pthread_rwlock_wrlock,--wrap=pthread_rwlock_unlock"      \
    ",--wrap=pthread_cond_wait,--wrap=pthread_cond_timedwait,--wrap=pthread_cond_signal"           \
    ",--wrap=pthread_cond_broadcast,--wrap=pthread_barrier_init,--wrap=pthread_barrier_wait"       \
    ",--wrap=sem_post,--wrap=sem_wait,--wrap=sem_trywait"                                          \
    ",--wrap=sleep,--wrap=usleep,--wrap=nanosleep"                                                 \
    ",--wrap=sched_yield"

#endif
