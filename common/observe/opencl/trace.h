// The inside of the tracing library. protocol.h says what it is for.
#ifndef PARLAB_OBSERVE_OPENCL_TRACE_H
#define PARLAB_OBSERVE_OPENCL_TRACE_H

#include "observe/event.h"
#include "observe/opencl/protocol.h"

#include <parlab/problem.h>
#include <parlab/sizes.h>

// What is kept for each region.
typedef struct {
    char name[PL_NAME_BYTES]; // Empty unless the harness made it.
    struct pl_history *history[PL_ACCESS_KINDS];
    bool by_bytes; // The history has an entry for each byte, and not for each word.
    struct pl_overtaking *overtaking;
    uint16_t *origins; // For each byte; NULL while they are all alike,
    bool all_set;      // and then whether they have been written.
    int64_t kernel_writes;
    bool host_wrote;
    int32_t array; // Its number in the stream, or 0.
} pl_shadow;

static inline pl_shadow *pl_shadow_of(const pl_event *event) { return event->region->reader; }

static inline pl_access_kind pl_access_kind_of(const pl_event *event) {
    if (event->kind == PL_EVENT_ATOMIC) {
        return event->atomic == PL_ATOMIC_SETTLES ? PL_ACCESS_CLAIM : PL_ACCESS_ATOMIC;
    }
    return event->kind == PL_EVENT_WRITE ? PL_ACCESS_WRITE : PL_ACCESS_READ;
}

// The readers of the events.
void pl_watch_rules(const pl_event *event);
void pl_watch_unset(const pl_event *event);
void pl_watch_kernels(const pl_event *event);
void pl_watch_queues(const pl_event *event);
// This gets nothing from the host, and no access that is outside its region.
void pl_watch_reach(const pl_event *event);
// These get no steps, nothing from the host, and no access that is outside its region.
void pl_watch_races(const pl_event *event);
void pl_watch_work(const pl_event *event);

// For a profile, this takes the place of all that look for faults.
void pl_stream_event(const pl_event *event);

// The launch that is running, or that ran last.
typedef struct {
    pl_traced_launch range;
    int64_t launches; // Those that have begun.
    uint64_t program;
    uint32_t seen; // Of its kernel: barriers, mem_fence and the ids of groups.
} pl_trace_state;
extern pl_trace_state pl_traced;

// Names the buffer that was made last.
void pl_trace_name_buffer(const char *name);

// The real version of a function that this library replaces.
typedef void (*pl_trace_function)(void);
pl_trace_function pl_trace_next(const char *name);
#define PL_REPLACED(function) ((__typeof__(&(function)))pl_trace_next(#function))

// channel.c: the way to the checker, and memory. A failure of either ends the process.

void pl_trace_send(pl_record_kind kind, const void *contents, size_t bytes);
// Ends the process without a word, when going on would show nothing more.
_Noreturn void pl_trace_stop(void);
// Zeroed.
void *pl_trace_memory(size_t count, size_t size);

// An array that grows to hold any index, with new rows zeroed. Start from {0}.
typedef struct {
    void *rows;
    size_t count;
} pl_trace_table;
// The row stays where it is only until a later one is asked for.
void *pl_trace_row(pl_trace_table *table, int64_t index, size_t size);
void pl_trace_table_free(pl_trace_table *table);

// reports.c

// Whether this tells more than the earlier reports of its kind on these sites (or NULL).
bool pl_trace_is_news(pl_report_kind kind, const pl_event *event, const pl_site *first,
                      const pl_site *second, uint32_t seen);
// Who does what in an event, and to which memory.
pl_access pl_trace_access(const pl_event *event);
pl_location pl_trace_location(const pl_event *event);
// A report that has those as its `first` and `location`.
pl_report pl_trace_report(pl_report_kind kind, const pl_event *event, uint32_t seen);
// The facts that any event in a kernel has.
uint32_t pl_trace_circumstances(const pl_event *event);
// Counts a fault that took so much time, and stops the process once the evidence is ample.
void pl_trace_count_fault(int32_t weight);
void pl_trace_stop_if_faulty(void);

// guards.c: the guard that is nearest above an access, or else the first below it, or NULL.
const pl_site *pl_trace_guard(const pl_event *access);

// writes.c: what each write in the code is in the habit of doing, for the advice on a race.

// `test` is the work-item's read of the same element since its last barrier, or NULL.
void pl_writes_note(const pl_event *event, const pl_site *test);
// The facts of a race between a write and another access, one of which is `event`.
uint32_t pl_writes_seen(const pl_event *event, const pl_site *write, const pl_site *other);

#endif
