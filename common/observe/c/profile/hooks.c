// The profile's probe. It sends each access of `compute`, and each line's work, to the stream.
#include "observe/c/profile/arrays.h"

#include <parlab/sizes.h>

#include <sched.h>

enum { SUM_BITS = 12, BYTES_IN_AN_OPERATION = 64, MOST_IN_A_RECORD = 1 << 30 };

static bool is_computing;

// A line's work is gathered here, and sent when its room is needed for another's.
static pl_stream_record sums[1 << SUM_BITS];

static void send_sum(pl_stream_record *sum) {
    if (sum->amount > 0) {
        pl_stream_send(*sum);
    }
    sum->amount = 0;
}

// The threads run one at a time, and change far sooner on one core than from one to another.
static void stay_on_this_core(void) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)pl_max(sched_getcpu(), 0), &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

void pl_probe_enter(const pl_problem *problem, bool computing) {
    stay_on_this_core();
    pl_arrays_add_problem(problem);
    is_computing = computing;
    pl_steer.profiling = computing;
}

void pl_probe_leave(const pl_problem *problem, bool computing) {
    (void)problem;
    if (computing) {
        pl_time_spend(PL_RESTS, 0);
        for (int32_t i = 0; i < PL_COUNT(sums); i++) {
            send_sum(&sums[i]);
        }
        pl_stream_flush();
    }
    is_computing = false;
    pl_steer.profiling = 0;
}

void pl_probe_print_stack(void) { PL_SAY(PL_PROBE_SITE, (int64_t)pl_self->site); }

static pl_activity work(pl_c_site site, int64_t operations) {
    pl_thread_self();
    pl_time_pace();
    const pl_activity activity = pl_time_work_activity();
    pl_time_spend(activity, operations);
    const uint64_t line = site >> PL_C_LINE_SHIFT << PL_C_LINE_SHIFT;
    pl_stream_record *sum =
        &sums[(line + activity) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SUM_BITS)];
    if (sum->site != line || sum->detail != activity || sum->amount > MOST_IN_A_RECORD) {
        send_sum(sum);
        *sum =
            (pl_stream_record){.kind = PL_STREAM_WORK, .detail = (uint8_t)activity, .site = line};
    }
    sum->amount += (uint32_t)operations;
    return activity;
}

PL_ENTRY(void, pl_hook_work, pl_c_site site, int64_t operations) {
    if (is_computing) {
        work(site, operations);
    } else {
        pl_thread_self();
        pl_thread_step(1);
    }
}

// An optimiser keeps a single value in a register, unless other threads are to see it change.
static bool reaches_memory(uintptr_t address, size_t bytes, pl_c_site site, uint64_t *place) {
    const bool single = (site & (PL_C_INDEXED | PL_C_ATOMIC)) == 0 && bytes <= sizeof(void *);
    const bool stacked = pl_is_on_a_stack(address);
    if (single && stacked &&
        ((site & PL_C_WRITES) == 0 || pl_is_alone() || pl_thread_owns(address))) {
        return false;
    }
    *place = pl_arrays_place(address, site);
    return pl_place_array(*place) != 0 || !(single || stacked || address < PL_LIBRARY_STATE_END);
}

static void send_access(uintptr_t address, size_t bytes, pl_c_site site, bool writes) {
    uint64_t place = 0;
    if (!is_computing || pl_thread_self()->unwatched > 0 || bytes == 0 ||
        !reaches_memory(address, bytes, site, &place)) {
        return;
    }
    const pl_stream_kind plain = writes ? PL_STREAM_WRITE : PL_STREAM_READ;
    for (int64_t done = 0; done < (int64_t)bytes; done += MOST_IN_A_RECORD) {
        const int64_t part = pl_min((int64_t)bytes - done, MOST_IN_A_RECORD);
        const int64_t operations = pl_ceil_div(part, BYTES_IN_AN_OPERATION);
        work(site, operations);
        pl_stream_send((pl_stream_record){
            .kind = (uint8_t)((site & PL_C_UPDATES) != 0 ? PL_STREAM_ATOMIC : plain),
            .detail = writes,
            .who = (uint16_t)pl_self->number,
            .amount = (uint32_t)part,
            .site = site,
            .place = place + (uint64_t)done,
            .order = (uint64_t)(pl_self->now - operations)});
    }
}

PL_ENTRY(void, pl_hook_access, uintptr_t address, size_t bytes, pl_c_site site) {
    send_access(address, bytes, site, (site & PL_C_WRITES) != 0);
}

PL_ENTRY(void, pl_hook_masked, uintptr_t address, size_t lane_bytes, pl_c_site site,
         uint64_t mask) {
    if (mask != 0) {
        const size_t first = (size_t)__builtin_ctzll(mask);
        const size_t end = 64 - (size_t)__builtin_clzll(mask);
        entry_pl_hook_access(address + first * lane_bytes, (end - first) * lane_bytes,
                             site | PL_C_INDEXED);
    }
}

// Where clang makes an update of a load and a compare-and-swap, only the second is sent.
PL_ENTRY(void, pl_hook_atomic, uintptr_t address, size_t bytes, pl_c_site site,
         __attribute__((unused)) int64_t order, int64_t succeeded) {
    if ((site & (PL_C_UPDATES | PL_C_WRITES)) != PL_C_UPDATES) {
        send_access(address, bytes, site, succeeded && (site & PL_C_WRITES) != 0);
    }
}

PL_ENTRY(void, pl_hook_call, pl_c_site site) {
    pl_thread_self()->site = site;
    pl_time_align();
}

// Only races depend on these.
PL_ENTRY(void, pl_hook_fence, void) {}
PL_ENTRY(void, pl_hook_before_atomic, void) {}
