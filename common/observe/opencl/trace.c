// Hands each event to its readers.
#include "observe/opencl/trace.h"

#include "observe/stream.h"

#include <stdlib.h>

pl_trace_state pl_traced;

static pl_shadow *newest_buffer;
static bool is_streaming;

__attribute__((constructor)) static void choose_readers(void) {
    is_streaming = pl_stream_is_wanted();
}

void pl_trace_name_buffer(const char *name) {
    if (newest_buffer != NULL) {
        pl_format(newest_buffer->name, sizeof newest_buffer->name, "%s", name);
    }
}

static void create(pl_region *region) {
    pl_shadow *shadow = pl_trace_memory(1, sizeof *shadow);
    shadow->all_set = region->filled;
    region->reader = shadow;
    newest_buffer = region->space == PL_SPACE_GLOBAL ? shadow : newest_buffer;
}

static void release(pl_shadow *shadow) {
    newest_buffer = newest_buffer == shadow ? NULL : newest_buffer;
    for (int32_t i = 0; i < PL_ACCESS_KINDS; i++) {
        free(shadow->history[i]);
    }
    free(shadow->overtaking);
    free(shadow->origins);
    free(shadow);
}

static void seek_faults(const pl_event *event) {
    pl_watch_queues(event);
    pl_watch_unset(event);
    if (event->launch != NULL && !event->outside) {
        pl_watch_reach(event);
    }
    if (event->kind != PL_EVENT_STEP && event->launch != NULL && !event->outside) {
        pl_watch_races(event);
        pl_watch_work(event);
    }
    if (event->kind == PL_EVENT_LAUNCH_END) {
        pl_trace_stop_if_faulty();
    }
}

void pl_event_deliver(const pl_event *event) {
    if (event->kind == PL_EVENT_RELEASE) {
        release(pl_shadow_of(event));
        return;
    }
    if (event->kind == PL_EVENT_CREATE) {
        create(event->region);
    } else {
        pl_watch_kernels(event);
        pl_watch_rules(event);
    }
    if (is_streaming) {
        pl_stream_event(event);
    } else if (event->kind != PL_EVENT_CREATE) {
        seek_faults(event);
    }
}
