// `depend` clauses, which order the children of one task.
#include "observe/c/openmp/task.h"

// clang's flags. Tasks with `mutexinoutset` run in the order written, as they may.
enum { IN = 1, SET = 8, ALL_MEMORY = 0x80 };

// The ends of the children that have named one address.
typedef struct {
    pl_key key;
    pl_clock readers;
    pl_clock writers;
    pl_clock set; // `inoutset`: writers that need not wait for each other.
} history;

static history *history_of(pl_task *parent, uintptr_t address) {
    return pl_probe_entry(&parent->dependences, (pl_key){{address}}, sizeof(history));
}

// Gives the clock that a task with this item is to leave its end in.
static pl_clock *follow(history *h, uint8_t flags, pl_strand *strand) {
    pl_strand_acquire(strand, &h->writers);
    if (flags != IN) {
        pl_strand_acquire(strand, &h->readers);
    }
    if (flags != SET) {
        pl_strand_acquire(strand, &h->set);
    }
    return flags == IN ? &h->readers : (flags == SET ? &h->set : &h->writers);
}

// Every task with dependences reads the history at address 0, which `omp_all_memory` writes.
void pl_dependences_follow(pl_task *parent, const pl_dependence *items, int32_t count,
                           pl_strand *strand, pl_task *child) {
    if (count == 0) {
        return;
    }
    pl_queue_work_until(pl_steer.profiling ? &parent->children : &parent->dependent_children, 0);
    if (child != NULL) {
        child->signals = pl_probe_allocate(((size_t)count + 1) * sizeof(void *));
        child->signal_count = count + 1;
    }
    for (int32_t i = 0; i <= count; i++) {
        const bool all = i == count || (items[i].flags & ALL_MEMORY) != 0;
        pl_clock *signal = follow(history_of(parent, all ? 0 : items[i].address),
                                  i < count ? items[i].flags : IN, strand);
        if (child != NULL) {
            child->signals[i] = signal;
        }
    }
}

// For `taskwait depend` and a task whose `if` clause is false. clang 16 changed its name.
#define WAIT(name)                                                                                 \
    PL_ENTRY(void, name, PL_CALLER, int32_t count, const pl_dependence *items) {                   \
        pl_dependences_follow(pl_task_now(), items, count, pl_self->strand, NULL);                 \
    }
WAIT(__kmpc_omp_wait_deps)
WAIT(__kmpc_omp_taskwait_deps_51)
