// Reads a stream on a thread of its own while the code runs, and hands it to the models.
#ifndef PARLAB_PROFILE_READER_H
#define PARLAB_PROFILE_READER_H

#include "profile/threads.h"
#include "profile/warps.h"

#include <pthread.h>

typedef struct {
    uint64_t site;
    pl_access where;
} pl_kernel_site;

// Start from {0}.
typedef struct {
    char folder[PL_PATH_BYTES];
    char setting[PL_PATH_BYTES + 32]; // For the environment of the code.
    pl_counting counting;
    pl_growing kernel_sites;
    // The rest is reader.c's own.
    pl_warps warps;
    pl_threads threads;
    FILE *stream;
    int writer; // Keeps the stream from ending while the code has it closed.
    pthread_t thread;
} pl_reader;

pl_status pl_reader_start(pl_reader *reader, pl_code_profile *profile, pl_error *error);

// To be called once the code's process has ended. The counts are then complete.
void pl_reader_finish(pl_reader *reader);

void pl_reader_free(pl_reader *reader);

#endif
