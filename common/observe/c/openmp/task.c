// Explicit tasks. Each is a strand of its own, so it can race with whatever has not waited for it,
// wherever and whenever it runs. It runs at once: on an idle thread if there is one, else here.
#include "observe/c/openmp/task.h"

#include <parlab/sizes.h>

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum {
    FINAL = 2,              // Among clang's flags.
    DATA_OFFSET = 64,       // After a pointer to the task, and aligned for any vector.
    MOST_OFFERS = 256,      // In one team. Changing threads is slow, and shows no more after that.
    USUAL_LOOP_TASKS = 256, // For a taskloop that gives no number.
    BY_GRAINSIZE = 1,
    BY_NUMBER = 2,
};

void pl_task_enter(pl_task *task) {
    task->interrupted = pl_self->task;
    pl_self->task = task;
    if (task->strand != pl_self->strand) {
        pl_thread_adopt(task->strand);
    }
}

void pl_task_leave(pl_task *task) {
    pl_task *back = pl_self->task = task->interrupted;
    if (back == NULL || back->strand != task->strand) {
        pl_thread_adopt(back != NULL ? back->strand : NULL);
    }
}

bool pl_task_owns(uintptr_t address) {
    const pl_task *task = pl_task_now();
    return address - (uintptr_t)task->data < task->data_bytes || pl_reductions_own(task, address);
}

static pl_task *task_of(const pl_task_data *data) {
    return *(pl_task *const *)((const char *)data - DATA_OFFSET);
}

static pl_task *new_task(size_t data_bytes) {
    pl_task *parent = pl_task_now();
    pl_task *task = pl_probe_allocate(sizeof *task);
    void *block = NULL;
    if (posix_memalign(&block, DATA_OFFSET, DATA_OFFSET + data_bytes) != 0) {
        pl_probe_give_up("the machine is out of memory");
    }
    pl_vouch_for(block, DATA_OFFSET + data_bytes);
    *(pl_task **)block = task;
    task->data = (pl_task_data *)((char *)block + DATA_OFFSET);
    task->data_bytes = data_bytes;
    task->parent = parent;
    task->member = parent->member;
    task->strand = parent->strand;
    task->controls = parent->controls;
    task->group = parent->group;
    task->is_explicit = true;
    task->is_final = parent->is_final;
    return task;
}

// A task lasts as long as its children, whose ends it records.
static void free_if_unused(pl_task *task) {
    if (task->is_explicit && task->is_over && task->children == 0) {
        pl_forget((uintptr_t)task->data, task->data_bytes);
        free((char *)task->data - DATA_OFFSET);
        tdestroy(task->dependences, free);
        free((void *)task->signals);
        free(task);
    }
}

static void count_as_running(const pl_task *task, int32_t change) {
    task->parent->children += change;
    task->parent->dependent_children += task->signal_count > 0 ? change : 0;
    task->member->team->tasks_running += change;
    if (task->group != NULL) {
        task->group->running += change;
    }
}

static void finish(pl_task *task) {
    pl_time_align();
    pl_queue_remove(task);
    pl_reductions_end_task(task);
    pl_task_leave(task);
    if (task->strand == &task->own_strand) {
        const pl_clock *end = &task->strand->clock;
        pl_clock_merge(&task->parent->children_ends, end);
        pl_clock_merge(&task->member->team->arrivals, end);
        if (task->group != NULL) {
            pl_clock_merge(&task->group->ends, end);
        }
        for (int32_t i = 0; i < task->signal_count; i++) {
            pl_clock_merge(task->signals[i], end);
        }
        pl_strand_end(task->strand);
    }
    count_as_running(task, -1);
    free_if_unused(task->parent);
    task->is_over = true;
    free_if_unused(task);
}

void pl_task_run(pl_task *task, pl_member *member) {
    task->member = member;
    if (task->strand == &task->own_strand) {
        task->strand->who = pl_self->strand->who;
        pl_strand_set_capacity(task->strand, PL_AS_TASK);
    }
    pl_task_enter(task);
    pl_vouch_for_arguments(2);
    task->data->body(0, task->data);
    finish(task);
}

// The others are given a turn in which to reach a barrier.
static pl_member *find_taker(const pl_member *self) {
    pl_team *team = self->team;
    if (team->tasks_offered == MOST_OFFERS) {
        return NULL;
    }
    if (team->tasks_offered++ == 0 || pl_team_idle_member(self) == NULL) {
        pl_thread_yield();
    }
    return pl_team_idle_member(self);
}

// Gives whether the task could have been put off.
static bool spawn(pl_task *task, bool may_wait, const pl_dependence *items, int32_t count) {
    pl_task *parent = task->parent;
    pl_member *self = parent->member;
    const bool deferrable =
        may_wait && !parent->is_final && self->team->size > 1 && !self->team->is_league;
    if (deferrable) {
        task->strand = &task->own_strand;
        pl_strand_begin(task->strand, parent->strand, 0);
        self->team->assigns_work = true;
    }
    if (deferrable && pl_steer.profiling) {
        count_as_running(task, 1);
        pl_queue_add(task, items, count);
        return true;
    }
    pl_dependences_follow(parent, items, count, task->strand, deferrable ? task : NULL);
    count_as_running(task, 1);
    pl_member *taker = deferrable ? find_taker(self) : NULL;
    if (taker != NULL) {
        taker->offered = task;
        pl_thread_yield_to(taker->thread);
    } else {
        pl_task_run(task, self);
    }
    return deferrable;
}

PL_ENTRY(pl_task_data *, __kmpc_omp_task_alloc, PL_CALLER, int32_t flags, size_t bytes,
         size_t shared_bytes, int32_t (*body)(int32_t, pl_task_data *)) {
    const size_t offset = (bytes + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    pl_task *task = new_task(offset + shared_bytes);
    task->is_final = task->is_final || (flags & FINAL) != 0;
    *task->data = (pl_task_data){.shared = (char *)task->data + offset, .body = body};
    return task->data;
}

PL_ENTRY(pl_task_data *, __kmpc_omp_target_task_alloc, PL_CALLER, int32_t flags, size_t bytes,
         size_t shared_bytes, int32_t (*body)(int32_t, pl_task_data *)) {
    return entry___kmpc_omp_task_alloc(place, caller, flags, bytes, shared_bytes, body);
}

// An untied task puts itself back in the queue at each of its parts, and here just goes on.
PL_ENTRY(int32_t, __kmpc_omp_task_with_deps, PL_CALLER, pl_task_data *data, int32_t count,
         const pl_dependence *items) {
    const pl_c_site site = pl_thread_self()->site;
    if (task_of(data) == pl_task_now()) {
        pl_say_spread(pl_member_now()->team->size > 1 ? site : 0, PL_CONSTRUCT_TASK);
        data->body(0, data);
    } else if (spawn(task_of(data), true, items, count)) {
        pl_say_spread(site, PL_CONSTRUCT_TASK);
    }
    return 0;
}

PL_ENTRY(int32_t, __kmpc_omp_task, PL_CALLER, pl_task_data *data) {
    return entry___kmpc_omp_task_with_deps(place, caller, data, 0, NULL);
}

// These surround a task whose `if` clause is false.
PL_ENTRY(void, __kmpc_omp_task_begin_if0, PL_CALLER, const pl_task_data *data) {
    count_as_running(task_of(data), 1);
    pl_task_enter(task_of(data));
}

PL_ENTRY(void, __kmpc_omp_task_complete_if0, PL_CALLER, const pl_task_data *data) {
    finish(task_of(data));
}

// `first` and `last` point into the pattern, which is copied for each task.
PL_ENTRY(void, __kmpc_taskloop, PL_CALLER, pl_task_data *pattern, int32_t may_wait,
         const uint64_t *first, const uint64_t *last, __attribute__((unused)) int64_t step,
         __attribute__((unused)) int32_t no_group, int32_t rule, int64_t number,
         void (*copy_privates)(pl_task_data *, pl_task_data *, int32_t is_last)) {
    const pl_c_site site = pl_thread_self()->site;
    pl_task *model = task_of(pattern);
    const int64_t iterations = (int64_t)(*last - *first + 1);
    int64_t count = rule == BY_NUMBER ? number : USUAL_LOOP_TASKS;
    count =
        rule == BY_GRAINSIZE ? iterations / pl_max(number / pl_max(pl_steer.scale, 1), 1) : count;
    count = pl_min(pl_max(count, 1), iterations);
    uint64_t next = *first;
    for (int64_t i = 0; i < count; i++) {
        pl_task *task = new_task(model->data_bytes);
        char *copy = memcpy(task->data, pattern, model->data_bytes);
        task->is_final = model->is_final;
        task->data->shared = copy + ((char *)pattern->shared - (char *)pattern);
        *(uint64_t *)(copy + ((const char *)first - (char *)pattern)) = next;
        next += (uint64_t)(iterations / count + (i < iterations % count ? 1 : 0));
        *(uint64_t *)(copy + ((const char *)last - (char *)pattern)) = next - 1;
        if (copy_privates != NULL) {
            pl_vouch_for_arguments(3);
            copy_privates(task->data, pattern, i == count - 1);
        }
        if (spawn(task, may_wait != 0, NULL, 0) && i == 1) {
            pl_say_spread(site, PL_CONSTRUCT_TASK);
        }
    }
    model->is_over = true;
    free_if_unused(model);
}

PL_ENTRY(int32_t, __kmpc_omp_taskwait, void) {
    const pl_task *task = pl_task_now();
    pl_queue_work_until(&task->children, 0);
    pl_strand_acquire(task->strand, &task->children_ends);
    return 0;
}

PL_ENTRY(int32_t, __kmpc_omp_taskyield, void) {
    pl_thread_self();
    pl_thread_yield();
    return 0;
}

void pl_taskgroup_begin(void) {
    pl_taskgroup *group = pl_probe_allocate(sizeof *group);
    group->outer = pl_task_now()->group;
    pl_task_now()->group = group;
}

void pl_taskgroup_end(void) {
    pl_task *task = pl_task_now();
    pl_taskgroup *group = task->group;
    pl_queue_work_until(&group->running, 0);
    pl_strand_acquire(task->strand, &group->ends);
    pl_reductions_end_group(group);
    task->group = group->outer;
    free(group);
}

PL_ENTRY(void, __kmpc_taskgroup, void) { pl_taskgroup_begin(); }
PL_ENTRY(void, __kmpc_end_taskgroup, void) { pl_taskgroup_end(); }
