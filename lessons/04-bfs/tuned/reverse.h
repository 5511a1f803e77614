// The edges into each vertex, which a pull reads.
#ifndef BFS_REVERSE_H
#define BFS_REVERSE_H

#include "../bfs.h"

// The edges into v come from sources[offsets[v]] up to sources[offsets[v + 1] - 1].
typedef struct {
    const int64_t *offsets;
    const int32_t *sources;
} bfs_reverse;

// For a symmetric graph these are the graph's own arrays. Any other's are built in the job's
// scratch memory, so ask pl_job_ok() before using them.
bfs_reverse bfs_reverse_of(pl_job *job);

#endif
