// The cure for a race in C, chosen by what the two sides were doing. None prescribes what the code
// has been seen to have.
#include "check/c/race.h"

static int32_t count_as(const pl_race *race, pl_capacity capacity) {
    return (pl_racer_capacity(&race->writer) == capacity) +
           (pl_racer_capacity(&race->other) == capacity);
}

static const char *for_lanes(const pl_race *race) {
    return race->is_variable
               ? "`simd` promises that the iterations are independent. A variable from outside "
                 "the loop is one variable for all lanes: if they add to it, name it in a "
                 "`reduction` clause of the `simd`; if it is a temporary, declare it in the body."
               : "`simd` promises that the iterations are independent, and these are not. Take it "
                 "off this loop, or give `safelen` a number that is no more than the distance "
                 "between two that depend on each other.";
}

// NULL unless one side has tried to protect itself.
static const char *for_protected(const pl_race *race) {
    const pl_racer *a = &race->writer;
    const pl_racer *b = &race->other;
    if (count_as(race, PL_AS_REDUCTION) == 2) {
        return "A reduction combines the parts of one team, and here several teams add to the one "
               "variable. Name it in a `reduction` clause of the outer construct too, or declare "
               "it inside that.";
    }
    if (count_as(race, PL_AS_REDUCTION) == 1) {
        return "Each thread adds its part to the variable when it is done, so nothing else may "
               "touch that variable between the barrier before the reduction and the one after.";
    }
    if (a->locked && b->locked) {
        return pl_racer_team(a) != pl_racer_team(b)
                   ? "A lock or a critical section keeps out only the threads of its own team. "
                     "Between the teams of a `teams` construct, use an atomic or a reduction."
                   : "Each holds a lock, but not the same one. Critical sections with different "
                     "names, and private copies of a lock, do not keep each other out: guard all "
                     "uses of this data with one.";
    }
    if (a->atomic != b->atomic && !(a->atomic ? b : a)->writes) {
        return "An atomic protects an address only from other atomics. If the read claims a slot "
               "or a ticket, make it and the update one step, with `#pragma omp atomic capture`. "
               "If it needs the final value, put a barrier before it. If any value will do, use "
               "`#pragma omp atomic read`.";
    }
    if (a->atomic != b->atomic) {
        return "An atomic protects an address only from other atomics. If the plain store has to "
               "come first, as clearing does, put a barrier after it: `master` and `nowait` have "
               "none. If either order will do, use `#pragma omp atomic write`.";
    }
    return a->locked != b->locked
               ? "A lock or a critical section keeps out only those who ask for it too, and one of "
                 "these accesses is outside. Move that one inside, even if it only reads or tests. "
                 "If it only has to come later, a barrier is far cheaper."
               : NULL;
}

static const char *for_tasks(const pl_race *race) {
    if (count_as(race, PL_AS_TASK) == 1) {
        return "A task may run at any time until something waits for it. `taskwait` waits for "
               "children only, and `taskgroup` for their children too. If the task needs a value "
               "as it was when the task was made, make that `firstprivate`.";
    }
    return race->writer.place.line == race->other.place.line
               ? "Tasks run in any order and at the same time. Give each its own copy or element, "
                 "or combine their values with a reduction or an atomic."
               : "Tasks run in any order unless one waits for the other. A `depend` clause orders "
                 "only tasks with the same parent, and only if both name the same storage.";
}

const char *pl_race_advice(const pl_race *race) {
    if (race->of_lanes) {
        return for_lanes(race);
    }
    if (race->address < PL_LIBRARY_STATE_END) {
        return "This function keeps its place or its result in one variable for the whole program. "
               "Use its twin whose name ends in `_r`, and give each thread its own state.";
    }
    const char *advice = for_protected(race);
    if (advice != NULL) {
        return advice;
    }
    const bool one_line = race->writer.place.line == race->other.place.line;
    if (count_as(race, PL_AS_TASK) > 0) {
        return for_tasks(race);
    }
    if (count_as(race, PL_AS_POSIX_THREAD) > 0) {
        return "Guard both accesses with one mutex, or give each thread its own copy and combine "
               "them after pthread_join.";
    }
    if (race->after_nowait) {
        return count_as(race, PL_AS_DYNAMIC_LOOP) > 0
                   ? "`nowait` lets a thread go on while others are still in the construct, and "
                     "any thread may get any chunk of a loop that is not static. Take out the "
                     "`nowait`, or give two loops of one length the same static schedule."
                   : "`nowait` lets a thread go on while others are still in the construct. Take "
                     "it out, or put a barrier before the step that needs their results.";
    }
    if (race->is_variable && count_as(race, PL_AS_SINGLE) == 0) {
        return "A variable declared outside a parallel region is one variable for all its "
               "threads, though the optimiser may hide that by keeping it in a register. If each "
               "thread needs its own, declare it inside the region or make it private. If they "
               "build one value together, use a reduction clause or an atomic, even where they all "
               "store the same value. If one sets it for the rest, they must wait at a barrier.";
    }
    const bool in_one_loop =
        count_as(race, PL_AS_STATIC_LOOP) == 2 || count_as(race, PL_AS_DYNAMIC_LOOP) == 2;
    if (in_one_loop && race->writer.place.column != race->other.place.column &&
        (!one_line || !race->other.writes)) {
        return "The iterations of a shared loop run in any order, and no barrier can stand between "
               "them. If this is scratch space, give each thread its own. If a thread tests an "
               "element and then claims it, do both in one atomic step. If one iteration needs "
               "another's result, write to a second array, or share out another loop.";
    }
    if (one_line && count_as(race, PL_AS_MEMBER) == 2) {
        return "No `omp for` shares out this work, and `parallel` alone has every thread run the "
               "whole block. Share out the loop, or mend the ranges that the threads take, so that "
               "each element has one owner: omp_get_thread_num() tells them apart only inside the "
               "region. If they must all add to it, combine partial results, "
               "or make the update atomic.";
    }
    if (one_line) {
        return "When two threads update one element, both can load the old value, and the second "
               "store wipes out the first. Give each element to one thread, or give each thread "
               "its own partial result and combine them, or make the update atomic. A barrier does "
               "not help: both threads are on the same side of it.";
    }
    return "Which comes first is left to chance. If one step needs the other's result, put a "
           "barrier between them. If a thread tests an element and then claims it, do both in one "
           "atomic step. If it is scratch space, give each thread its own.";
}
