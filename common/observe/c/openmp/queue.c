// For a profile, tasks wait in a queue until a thread is free, as in a real runtime.
#include "observe/c/openmp/task.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING = 256, READS_ONLY = 1 };

typedef struct entry {
    struct entry *next; // A younger one.
    pl_task *task;
    bool is_taken;
    int32_t count;
    pl_dependence items[];
} entry;

static entry *oldest;
static int32_t waiting;

static bool must_follow(const entry *later, const entry *earlier) {
    for (int32_t i = 0; i < later->count && later->task->parent == earlier->task->parent; i++) {
        for (int32_t j = 0; j < earlier->count; j++) {
            const pl_dependence *a = &later->items[i];
            const pl_dependence *b = &earlier->items[j];
            if (a->address == b->address && (a->flags != READS_ONLY || b->flags != READS_ONLY)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_ready(const entry *e, const pl_team *team) {
    bool ready = !e->is_taken && e->task->member->team == team;
    for (const entry *earlier = oldest; ready && e->count > 0 && earlier != e;
         earlier = earlier->next) {
        ready = !must_follow(e, earlier);
    }
    return ready;
}

// The youngest child of `parent`, or failing that the oldest task of all.
static entry *choose(const pl_team *team, const pl_task *parent) {
    entry *chosen = NULL;
    for (entry *e = oldest; e != NULL && (chosen == NULL || parent != NULL); e = e->next) {
        if ((chosen == NULL || e->task->parent == parent) && is_ready(e, team)) {
            chosen = e;
        }
    }
    return chosen;
}

bool pl_queue_has_task(const pl_team *team) { return choose(team, NULL) != NULL; }

bool pl_queue_run_task(void) {
    pl_member *member = pl_member_now();
    entry *e = choose(member->team, pl_task_now());
    if (e == NULL) {
        return false;
    }
    e->is_taken = true;
    waiting--;
    pl_task_run(e->task, member);
    return true;
}

void pl_queue_remove(const pl_task *task) {
    for (entry **link = &oldest; *link != NULL; link = &(*link)->next) {
        entry *e = *link;
        if (e->task == task) {
            *link = e->next;
            free(e);
            return;
        }
    }
}

typedef struct {
    const pl_team *team;
    const int32_t *count;
    int32_t most;
} goal;

static bool has_news(const void *subject) {
    const goal *g = subject;
    return *g->count <= g->most || pl_queue_has_task(g->team);
}

void pl_queue_work_until(const int32_t *count, int32_t most) {
    const goal g = {pl_member_now()->team, count, most};
    while (*count > most) {
        if (!pl_queue_run_task()) {
            pl_thread_wait(&(pl_awaited){.is_over = has_news, .subject = &g});
        }
    }
}

void pl_queue_add(pl_task *task, const pl_dependence *items, int32_t count) {
    entry *e = pl_probe_allocate(sizeof *e + (size_t)count * sizeof *items);
    e->task = task;
    e->count = count;
    if (count > 0) {
        memcpy(e->items, items, (size_t)count * sizeof *items);
    }
    entry **link = &oldest;
    while (*link != NULL) {
        link = &(*link)->next;
    }
    *link = e;
    waiting++;
    pl_queue_work_until(&waiting, MOST_WAITING);
}
