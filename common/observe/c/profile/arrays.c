#include "observe/c/profile/arrays.h"

#include <parlab/sizes.h>

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_ALIGNMENT = 16, RECENT_BITS = 10 };

// One declaration or call, on one thread. The blocks that it allocates lie one after another.
typedef struct {
    pl_key key;
    int32_t array;
    int64_t top;
} origin;

typedef struct {
    uintptr_t start;
    size_t bytes;
    uint64_t place;
    origin *origin; // NULL unless it was allocated.
} block;

static void *blocks;
static block recent[1 << RECENT_BITS];

static int compare(const void *left, const void *right) {
    const block *a = left;
    const block *b = right;
    return (a->start >= b->start + b->bytes) - (b->start >= a->start + a->bytes);
}

static block *find(uintptr_t start, size_t bytes) {
    block *const *found = tfind(&(block){.start = start, .bytes = bytes}, &blocks, compare);
    return found != NULL ? *found : NULL;
}

static void drop(block *old) {
    const int64_t offset = pl_place_offset(old->place);
    if (old->origin != NULL && old->origin->top == offset + (int64_t)old->bytes) {
        old->origin->top = offset;
    }
    tdelete(old, &blocks, compare);
    free(old);
    memset(recent, 0, sizeof recent);
}

static void add(block new) {
    for (block *old = find(new.start, new.bytes); old != NULL; old = find(new.start, new.bytes)) {
        if (old->start == new.start && old->bytes == new.bytes && old->place == new.place) {
            return;
        }
        drop(old);
    }
    block *kept = pl_probe_allocate(sizeof *kept);
    *kept = new;
    if (tsearch(kept, &blocks, compare) == NULL) {
        pl_probe_give_up("the machine is out of memory");
    }
}

static int32_t array_named(uint64_t identity, const pl_stream_array *description) {
    static void *known;
    static int32_t count;
    origin *first = pl_probe_entry(&known, (pl_key){{identity}}, sizeof *first);
    if (first->array == 0 && count + 1 < PL_MOST_STREAM_ARRAYS) {
        first->array = ++count;
        pl_stream_send_with(
            (pl_stream_record){.kind = PL_STREAM_ARRAY, .place = pl_place_in(count, 0, 0)},
            description, sizeof *description);
    }
    return first->array;
}

void pl_arrays_add_problem(const pl_problem *problem) {
    for (const pl_array *a = problem->arrays; a < problem->arrays + problem->array_count; a++) {
        pl_stream_array description = {.is_problems = true};
        pl_format(description.name, sizeof description.name, "%s", a->name);
        const int32_t array = array_named(~(uint64_t)(a - problem->arrays), &description);
        if (a->count > 0) {
            add((block){(uintptr_t)a->data, pl_array_bytes(a), pl_place_in(array, 0, 0), NULL});
        }
    }
}

uint64_t pl_arrays_place(uintptr_t address, pl_c_site site) {
    block *near = &recent[site * UINT64_C(0x9E3779B97F4A7C15) >> (64 - RECENT_BITS)];
    if (address - near->start >= near->bytes) {
        const block *found = find(address, 1);
        if (found == NULL) {
            return pl_place_in(0, 0, address);
        }
        *near = *found;
    }
    return near->place + (address - near->start);
}

PL_ENTRY(void, pl_hook_variable, uintptr_t start, uintptr_t end, uint64_t identity,
         int64_t row_bytes) {
    const int32_t array = array_named(identity, &(pl_stream_array){.row_bytes = row_bytes});
    if (end > start) {
        add((block){start, end - start, pl_place_in(array, pl_thread_self()->number, 0), NULL});
    }
}

PL_ENTRY(void, pl_hook_block, uintptr_t start, size_t count, size_t size, uint64_t identity) {
    static void *origins;
    const size_t bytes = count * size;
    if (start == 0 || bytes == 0) {
        return;
    }
    const int32_t thread = pl_thread_self()->number;
    origin *from = pl_probe_entry(&origins, (pl_key){{identity, (uint64_t)thread}}, sizeof *from);
    from->array = array_named(identity, &(pl_stream_array){0});
    const int64_t offset = pl_round_up(from->top, pl_min((int64_t)bytes, WIDEST_ALIGNMENT));
    add((block){start, bytes, pl_place_in(from->array, thread, (uint64_t)offset), from});
    from->top = offset + (int64_t)bytes;
}

// posix_memalign() leaves the block's address in a variable.
PL_ENTRY(void, pl_hook_block_at, const uintptr_t *start, size_t count, size_t size,
         uint64_t identity) {
    entry_pl_hook_block(*start, count, size, identity);
}

PL_ENTRY(void, pl_hook_free, uintptr_t start) {
    block *old = find(start, 1);
    if (old != NULL && old->origin != NULL) {
        drop(old);
    }
}

// Only the race probe has anything to forget.
void pl_forget(uintptr_t start, size_t bytes) {
    (void)start;
    (void)bytes;
}
