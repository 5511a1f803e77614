// Explicit tasks: what task.c, dependences.c and task_reductions.c share.
#ifndef PARLAB_OBSERVE_C_OPENMP_TASK_H
#define PARLAB_OBSERVE_C_OPENMP_TASK_H

#include "observe/c/openmp/team.h"

// The start of the block that clang's code fills in for a task.
typedef struct pl_task_data {
    void *shared;
    int32_t (*body)(int32_t thread, struct pl_task_data *);
    int32_t part; // Where an untied task goes on. Under a false `if` clause, clang does not set it.
} pl_task_data;

// One item of a `depend` clause, as clang describes it.
typedef struct {
    uintptr_t address;
    size_t bytes;
    uint8_t flags;
} pl_dependence;

// Puts a strand after the earlier children of `parent` that these items name. If it is that of a
// new `child`, the later ones will come after it in the same way.
void pl_dependences_follow(pl_task *parent, const pl_dependence *items, int32_t count,
                           pl_strand *strand, pl_task *child);

// queue.c. It is empty except in a profile.
void pl_queue_add(pl_task *task, const pl_dependence *items, int32_t count);
void pl_queue_remove(const pl_task *task);
bool pl_queue_has_task(const pl_team *team);
// Runs one of the team's, if any is ready.
bool pl_queue_run_task(void);
// Runs tasks, or waits, until a count is down to `most`.
void pl_queue_work_until(const int32_t *count, int32_t most);

void pl_taskgroup_begin(void);
void pl_taskgroup_end(void);

// Adds what a task has gathered for reductions to their groups, and a group's to the variables.
void pl_reductions_end_task(pl_task *task);
void pl_reductions_end_group(pl_taskgroup *group);
bool pl_reductions_own(const pl_task *task, uintptr_t address);

#endif
