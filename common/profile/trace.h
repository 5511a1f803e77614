// The start of a run, access by access, for a picture.
#ifndef PARLAB_PROFILE_TRACE_H
#define PARLAB_PROFILE_TRACE_H

#include "observe/stream.h"

enum { PL_MOST_TOUCHES = 60000, PL_MOST_SPANS = 8000 };

// What an access of C found in its cache.
enum { PL_HIT, PL_MISS, PL_TRUE_TRANSFER, PL_FALSE_TRANSFER };

// Time is in operations for C. For a kernel it is in requests, as the simulator makes them: group
// after group, and from barrier to barrier warp after warp.
typedef struct {
    int64_t time;
    int64_t who; // A thread; or a work-item, counted through the groups of its launch.
    int64_t offset;
    int32_t spot;
    int32_t bytes;
    int32_t cost; // The sectors, wavefronts or turns of its request; or for C, one of the above.
    pl_stream_kind kind;
} pl_touch;

// What a thread did from one time to another; or a warp, named by its first work-item.
typedef struct {
    int64_t who, start, end;
    pl_activity activity;
} pl_span;

typedef struct {
    int64_t time;
    int32_t kernel;
    int64_t global[3];
} pl_launch_mark;

typedef struct pl_trace {
    int64_t touches_made; // Kept or not.
    int64_t end;          // Once anything has been left out, the time up to which nothing was.
    bool is_cut;
    int32_t touch_count, span_count, launch_count;
    pl_touch touches[PL_MOST_TOUCHES];
    pl_span spans[PL_MOST_SPANS];
    pl_launch_mark launches[PL_MOST_SPANS];
} pl_trace;

// Each takes a NULL trace too.
void pl_trace_add_touch(pl_trace *trace, pl_touch touch);
void pl_trace_add_span(pl_trace *trace, pl_span span);
void pl_trace_add_launch(pl_trace *trace, pl_launch_mark launch);

#endif
