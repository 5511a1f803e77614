#include "profile/trace.h"

static bool has_room(pl_trace *trace, int32_t count, int32_t most, int64_t time) {
    if (count == most && !trace->is_cut) {
        trace->is_cut = true;
        trace->end = time;
    }
    return count < most && (!trace->is_cut || time < trace->end);
}

void pl_trace_add_touch(pl_trace *trace, pl_touch touch) {
    if (trace != NULL) {
        trace->touches_made++;
        if (has_room(trace, trace->touch_count, PL_MOST_TOUCHES, touch.time)) {
            trace->touches[trace->touch_count++] = touch;
        }
    }
}

void pl_trace_add_span(pl_trace *trace, pl_span span) {
    if (trace != NULL && span.end > span.start &&
        has_room(trace, trace->span_count, PL_MOST_SPANS, span.start)) {
        trace->spans[trace->span_count++] = span;
    }
}

void pl_trace_add_launch(pl_trace *trace, pl_launch_mark launch) {
    if (trace != NULL && has_room(trace, trace->launch_count, PL_MOST_SPANS, launch.time)) {
        trace->launches[trace->launch_count++] = launch;
    }
}
