// The machine and build that results come from.
#ifndef PARLAB_RUN_MACHINE_H
#define PARLAB_RUN_MACHINE_H

#include <parlab/text.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char cpu[128];
    int32_t cores;
    int64_t memory_bytes;
    char system[256];
    const char *compiler;
    const char *flags;
    const char *version; // Of parlab.
} pl_machine;

pl_machine pl_machine_describe(void);

// The cores that this process may use.
int32_t pl_core_count(void);

// The size of one data cache of level 1, 2 or 3, or 0 where the system does not tell.
int64_t pl_cache_bytes(int32_t level);

// The widest vectors that the rungs are built for and this processor has: 128, 256 or 512 bits.
int32_t pl_machine_vector_bits(void);

// Whether other programs, at this instant, leave fewer cores than `threads` could use. False where
// the system does not tell.
bool pl_machine_is_busy(int32_t threads);

// What Slurm calls this machine, or else its host name.
pl_short_text pl_node_name(void);

#endif
