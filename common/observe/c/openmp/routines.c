// The functions of omp.h, but for the locks; and clang's calls that have nothing to do here.
#include "base/clock.h"
#include "observe/c/openmp/team.h"

#include <parlab/sizes.h>

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static pl_controls *controls(void) { return &pl_task_now()->controls; }
static const pl_team *team(void) { return pl_member_now()->team; }

// The member that this thread, or the one that led to it, is at a level of nesting; or NULL.
static const pl_member *member_at(int32_t level) {
    const pl_member *member = pl_member_now();
    while (member != NULL && (member->team->level != level || member->team->is_league)) {
        member = member->team->outer;
    }
    return member;
}

PL_ENTRY(int, omp_get_ancestor_thread_num, int level) {
    const pl_member *member = member_at(level);
    pl_thread_reveal();
    return member != NULL ? member->number : -1;
}

PL_ENTRY(int, omp_get_team_size, int level) {
    const pl_member *member = member_at(level);
    return member != NULL ? member->team->size : -1;
}

#define ANSWER(name, value)                                                                        \
    PL_ENTRY(int, name, void) { return (int)(value); }

ANSWER(omp_get_thread_num, entry_omp_get_ancestor_thread_num(team()->level))
ANSWER(omp_get_num_threads, entry_omp_get_team_size(team()->level))
ANSWER(omp_get_max_threads, pl_steer.alone ? 1 : controls()->threads)
ANSWER(omp_get_num_procs, pl_steer.threads)
ANSWER(omp_get_thread_limit, controls()->thread_limit)
ANSWER(omp_in_parallel, team()->active_level > 0)
ANSWER(omp_in_final, pl_task_now()->is_final)
ANSWER(omp_in_explicit_task, pl_task_now()->is_explicit)
ANSWER(omp_get_level, team()->level)
ANSWER(omp_get_active_level, team()->active_level)
ANSWER(omp_get_nested, controls()->active_levels > 1)
ANSWER(omp_get_max_active_levels, controls()->active_levels)
ANSWER(omp_get_supported_active_levels, PL_MOST_THREADS)
ANSWER(omp_get_num_teams, team()->league_size)
ANSWER(omp_get_max_teams, controls()->teams)
ANSWER(omp_get_team_num, team()->is_league ? pl_member_now()->number : team()->league_number)
ANSWER(omp_is_initial_device, 1)
ANSWER(omp_target_is_present, 1)
ANSWER(omp_get_place_num, -1)

// There is no device but the host, no cancellation, no place and no priority.
#define NOTHING(name) ANSWER(name, 0)
NOTHING(omp_get_dynamic)
NOTHING(omp_set_dynamic)
NOTHING(omp_get_cancellation)
NOTHING(omp_get_max_task_priority)
NOTHING(omp_get_proc_bind)
NOTHING(omp_get_num_places)
NOTHING(omp_get_place_num_procs)
NOTHING(omp_get_partition_num_places)
NOTHING(omp_get_num_devices)
NOTHING(omp_get_device_num)
NOTHING(omp_get_default_device)
NOTHING(omp_set_default_device)
NOTHING(omp_get_initial_device)
NOTHING(omp_display_env)
NOTHING(__kmpc_global_thread_num)
NOTHING(__kmpc_push_proc_bind)
NOTHING(__kmpc_set_thread_limit)
NOTHING(__kmpc_dispatch_deinit)
NOTHING(__kmpc_cancel)
NOTHING(__kmpc_cancellationpoint)
NOTHING(__kmpc_omp_reg_task_with_affinity)
NOTHING(__kmpc_flush) // The race probe's code has a fence beside it.

PL_ENTRY(void, omp_set_num_threads, int count) { controls()->threads = (int32_t)pl_max(count, 1); }
PL_ENTRY(void, omp_set_num_teams, int count) { controls()->teams = (int32_t)pl_max(count, 1); }
PL_ENTRY(void, omp_set_max_active_levels, int count) { controls()->active_levels = count; }

PL_ENTRY(void, omp_set_nested, int nested) {
    controls()->active_levels = nested ? (int32_t)pl_max(controls()->active_levels, 2) : 1;
}

PL_ENTRY(void, omp_set_schedule, int32_t kind, int chunk) {
    controls()->schedule = kind;
    controls()->chunk = chunk;
}

PL_ENTRY(void, omp_get_schedule, int32_t *kind, int *chunk) {
    enum { DYNAMIC = 2 };
    *kind = controls()->schedule != 0 ? controls()->schedule : DYNAMIC;
    *chunk = controls()->chunk;
    pl_vouch_for(kind, sizeof *kind);
    pl_vouch_for(chunk, sizeof *chunk);
}

PL_ENTRY(double, omp_get_wtime, void) { return pl_now(); }
PL_ENTRY(double, omp_get_wtick, void) { return 1e-9; }

PL_ENTRY(void *, omp_alloc, size_t bytes) { return malloc(bytes); }
PL_ENTRY(void *, omp_target_alloc, size_t bytes) { return malloc(bytes); }

PL_ENTRY(void, omp_free, void *memory) {
    pl_forget((uintptr_t)memory, malloc_usable_size(memory));
    free(memory);
}

PL_ENTRY(void, omp_target_free, void *memory) { entry_omp_free(memory); }

PL_ENTRY(int, omp_target_memcpy, char *to, const char *from, size_t bytes, size_t to_offset,
         size_t from_offset) {
    memmove(to + to_offset, from + from_offset, bytes);
    return 0;
}

PL_ENTRY(void *, __kmpc_alloc, __attribute__((unused)) int32_t caller, size_t bytes) {
    return malloc(bytes);
}

PL_ENTRY(void, __kmpc_free, __attribute__((unused)) int32_t caller, void *memory) {
    entry_omp_free(memory);
}

// The passes of a `scan` over so many iterations, and never 0 (see check/c/compile.c).
PL_ENTRY(double, __wrap_log2, double iterations) {
    return iterations <= 2.0 ? 1.0 : 64.0 - __builtin_clzll((uint64_t)iterations - 1);
}
