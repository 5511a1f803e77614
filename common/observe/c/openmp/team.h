// OpenMP's teams and tasks, behind the calls that clang makes for its directives.
//
// The runtime uses every freedom that OpenMP gives it to put work on different threads, and takes
// no others. So a race that it shows is one that a conforming runtime could have.
#ifndef PARLAB_OBSERVE_C_OPENMP_TEAM_H
#define PARLAB_OBSERVE_C_OPENMP_TEAM_H

#include "observe/c/threads/thread.h"

// The first two parameters of most calls, which only clang's own runtime has a use for.
#define PL_CALLER __attribute__((unused)) const void *place, __attribute__((unused)) int32_t caller

// What omp_set_num_threads() and its kin set. A task inherits them.
typedef struct {
    int32_t threads;
    int32_t thread_limit;
    int32_t active_levels;
    int32_t teams;
    int32_t schedule;
    int32_t chunk;
} pl_controls;

// A thread's part in a loop.
typedef struct {
    int64_t first;
    int64_t iterations;
    int64_t chunk;     // Iterations in a unit, which is what one thread is sure to run in order.
    int64_t next_unit; // The rest is for a loop whose chunks are asked for one by one.
    int64_t rotation;
    int64_t iteration;
    bool is_block; // It gets just one run of units.
    bool is_static;
    bool is_guided;
} pl_share;

typedef struct pl_team pl_team;
typedef struct pl_task pl_task;

// A thread's place in a team.
typedef struct {
    pl_team *team;
    pl_thread *thread;
    int32_t number;
    int32_t loops_met;
    int32_t singles_met;
    pl_share share;
    struct pl_nested_loop *nest; // Of an `ordered(N)` loop.
    int32_t nest_depth;
    bool has_finished;
    bool is_idle;     // At a barrier, and free to run a task,
    pl_task *offered; // such as this.
} pl_member;

struct pl_team {
    int32_t size;
    pl_member *members;
    const pl_member *outer; // The one that started it; NULL for the program's first.
    int32_t level;
    int32_t active_level;
    int32_t league_size;
    int32_t league_number;
    uint8_t tag;       // Tells it from the teams that began just before and after; never 0.
    bool is_league;    // Its members are the teams of a `teams` construct.
    bool assigns_work; // It has met a construct that chooses threads.
    int32_t waiting;   // At a barrier,
    int32_t finished;  // and at the end of the region.
    int32_t tasks_running;
    int32_t tasks_offered;
    int64_t barriers_passed;
    pl_clock arrivals;
    pl_clock departure; // From the latest barrier.
    void *orders;       // A tree of what its ordered loops have done.
    void *broadcast;    // The data of a `copyprivate`.
};

typedef struct pl_taskgroup {
    struct pl_taskgroup *outer;
    int32_t running;
    pl_clock ends;
    struct pl_reduction *reductions;
    int32_t reduction_count;
} pl_taskgroup;

struct pl_task {
    pl_strand *strand; // Its own, or that of its parent if that has to wait for it anyway.
    pl_strand own_strand;
    pl_member *member; // Where it runs.
    pl_task *parent;
    pl_task *interrupted; // What its thread goes back to.
    pl_controls controls;
    int32_t threads_asked; // For its next region,
    int32_t teams_asked;   // or its next league.
    pl_taskgroup *group;
    int32_t children; // Running.
    pl_clock children_ends;
    bool is_explicit;
    bool is_final;
    bool is_over;
    void *dependences;          // A tree of those of its children.
    int32_t dependent_children; // Running.
    pl_clock **signals;         // What its end is to release, for its own dependences.
    int32_t signal_count;
    struct pl_reduction_copy *copies;
    size_t data_bytes;
    struct pl_task_data *data; // What clang's code keeps for it.
};

// Gives the calling thread a team of its own, as a program has at its start.
void pl_openmp_begin(void);

static inline pl_task *pl_task_now(void) { return pl_thread_self()->task; }
static inline pl_member *pl_member_now(void) { return pl_task_now()->member; }

// Runs a task on this thread from now on, and later goes back to what it interrupted.
void pl_task_enter(pl_task *task);
void pl_task_leave(pl_task *task);

// Runs an explicit task to its end.
void pl_task_run(pl_task *task, pl_member *member);

// Whether an address is in the private data of the explicit task that runs.
bool pl_task_owns(uintptr_t address);

// Waits for the team's other threads and its tasks. `closing` is the one that ends a region.
void pl_team_barrier(bool closing);

// An idle thread of the team other than this one, or NULL.
pl_member *pl_team_idle_member(const pl_member *self);

// Says that the construct at a site has been seen to spread its work.
void pl_say_spread(pl_c_site site, pl_construct construct);

#endif
