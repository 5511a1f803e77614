// Why code is slow, from counts that are the same on any machine. docs/profiling.md has the models.
#ifndef PARLAB_PROFILE_PROFILE_H
#define PARLAB_PROFILE_PROFILE_H

#include "base/grow.h"
#include "check/check.h"
#include "observe/opencl/protocol.h"
#include "observe/stream.h"

enum { PL_MOST_PROFILED_THREADS = 64, PL_MOST_ADVICE = 2, PL_LINE_BYTES = 64, PL_CACHE_WAYS = 8 };
enum { PL_SECTOR_BYTES = 32, PL_BANKS = 32 };

typedef enum {
    // Of kernels. Each request is followed by what it cost.
    PL_GLOBAL_LOADS,
    PL_GLOBAL_LOAD_SECTORS,
    PL_GLOBAL_STORES,
    PL_GLOBAL_STORE_SECTORS,
    PL_LOCAL_LOADS,
    PL_LOCAL_LOAD_WAVEFRONTS,
    PL_LOCAL_STORES,
    PL_LOCAL_STORE_WAVEFRONTS,
    PL_NEEDLESS_SECTORS, // Beyond those that the same lanes would take side by side.
    PL_BANK_CONFLICTS,   // Wavefronts beyond the fewest.
    PL_COLLISIONS,       // Atomics on an address that an earlier lane of the request has too.
    PL_ATOMIC_ADDRESSES, // Counted afresh in each launch, or for local memory in each group.
    PL_INSTRUCTIONS,     // Once for a warp.
    PL_ACTIVE_LANES,
    PL_IDLE_LANES,  // While this ran.
    PL_IDLED_LANES, // Because of this branch, wherever that was.
    // Of both:
    PL_ATOMICS,
    // Of C:
    PL_OPERATIONS,
    PL_SERIAL_OPERATIONS, // Outside any region, or in a `single` or `master`.
    PL_LOCKED_OPERATIONS,
    PL_ACCESSES,
    PL_BYTES_ACCESSED,
    PL_LINES_FETCHED,
    PL_LINES_REFETCHED,
    PL_BYTES_USED, // Of those lines, before they left the cache.
    PL_FALSE_TRANSFERS,
    PL_TRUE_TRANSFERS,
    // Threads' time that was lost,
    PL_LOST_TO_IMBALANCE, // waiting for this loop or region,
    PL_LOST_TO_LOCK,
    PL_LOST_TO_BARRIERS,
    PL_COUNTERS,
} pl_counter;

typedef struct {
    int64_t of[PL_COUNTERS];
} pl_counts;

// What one place in the code did to one array, or to none.
typedef struct {
    uint64_t site;
    int32_t array; // -1 for none.
    int32_t file;  // -1 when unknown.
    int32_t line;
    int32_t column;
    pl_counts counts;
    int64_t widest; // Of its accesses, in bytes.
    // From one access to the next, or from lane to lane: the distance that is commonest, by how
    // many it leads, how many there were, and how many of them were no further than a neighbour.
    int64_t stride, stride_lead, strides, short_strides;
    uint64_t last_places[PL_MOST_PROFILED_THREADS]; // Each thread's, plus 1; 0 before its first.
} pl_spot;

typedef struct {
    pl_stream_array told;
    int64_t bytes; // Up to the last that was touched.
} pl_profiled_array;

// The launches of one kernel with one group.
typedef struct {
    char name[128];
    int32_t spot;
    pl_traced_launch range; // Of the first.
    int64_t launches;
    int64_t local_bytes;
    int64_t instructions;
} pl_profiled_kernel;

typedef struct {
    char name[PL_PATH_BYTES];
    pl_text text;
    int64_t work; // Operations or instructions.
} pl_profiled_file;

typedef struct {
    int32_t file, line;
    pl_counts counts;
} pl_profiled_line;

typedef enum { PL_VECTORISED, PL_WRITTEN_IN_VECTORS, PL_NOT_VECTORISED } pl_loop_state;

// An innermost loop that has a fair share of the work.
typedef struct {
    int32_t file, line, last_line;
    double share;
    bool is_regular; // It walks along its arrays, and has no atomics.
    pl_loop_state state;
    char remark[200]; // The compiler's own words.
    const char *cure; // NULL if none is known.
} pl_profiled_loop;

typedef struct {
    const char *kind; // "uncoalesced".
    int32_t file, line;
    double share; // Roughly how much of the time it takes.
    char message[600];
    char cure[600];
} pl_advice;

typedef struct {
    int32_t warp;        // Lanes.
    int32_t cache_bytes; // For each thread.
    bool draws;          // Keep a trace for a picture.
    bool counts_only;    // Do not ask the compiler about vectors.
} pl_profile_options;

// Release with pl_code_profile_free().
typedef struct {
    pl_profile_options options;
    const pl_problem_type *type;
    char subject[PL_PATH_BYTES]; // The file or variant.
    char case_options[1024];
    pl_problem problem; // With the outputs that the code gave.
    bool is_kernel;
    char wrong[512]; // What the judge had against the output, if anything.

    pl_counts totals;
    pl_growing spots, arrays, kernels, files, lines,
        loops; // Of the types above. Lines are in order.
    int32_t threads;
    int64_t time; // Of C: that of the slowest thread.
    int64_t thread_time[PL_MOST_PROFILED_THREADS][PL_ACTIVITIES];
    int64_t barriers;
    int64_t lost_to_serial;
    struct pl_trace *trace; // NULL unless it draws.

    pl_advice advice[PL_MOST_ADVICE]; // The weightiest first.
    int32_t advice_count;
} pl_code_profile;

static inline pl_profile_options pl_usual_profile_options(void) {
    return (pl_profile_options){.warp = 32, .cache_bytes = 32 << 10};
}

// Runs the request's case, or else the usual one for a profile. Code that cannot be built or does
// not get to its end is PL_FAILED, and `findings` may then say more.
pl_status pl_profile_code(const pl_check_request *request, pl_profile_options options,
                          pl_code_profile *profile, pl_findings *findings, pl_error *error);
void pl_code_profile_free(pl_code_profile *profile);

static inline pl_spot *pl_spot_at(const pl_code_profile *profile, int64_t index) {
    return (pl_spot *)profile->spots.items + index;
}

static inline pl_profiled_array *pl_array_at(const pl_code_profile *profile, int64_t index) {
    return (pl_profiled_array *)profile->arrays.items + index;
}

static inline pl_profiled_file *pl_file_at(const pl_code_profile *profile, int64_t index) {
    return (pl_profiled_file *)profile->files.items + index;
}

// Its operations, or its instructions.
static inline int64_t pl_work_of(const pl_counts *counts) {
    return counts->of[PL_OPERATIONS] + counts->of[PL_INSTRUCTIONS];
}

static inline double pl_ratio(int64_t part, int64_t whole) {
    return whole > 0 ? (double)part / (double)whole : 0.0;
}

#endif
