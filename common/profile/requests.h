// What one request of a warp costs a GPU's memory.
#ifndef PARLAB_PROFILE_REQUESTS_H
#define PARLAB_PROFILE_REQUESTS_H

#include <stdint.h>

enum { PL_MOST_LANES = 64 };

typedef struct {
    uint64_t lanes; // A bit for each that takes part.
    int64_t bytes;  // That each of them moves.
    uint64_t places[PL_MOST_LANES];
} pl_warp_request;

int64_t pl_request_sectors(const pl_warp_request *request);

// `fewest` is what the same lanes would take with no conflict.
int64_t pl_request_wavefronts(const pl_warp_request *request, int64_t *fewest);

// The lanes whose address an earlier lane has too.
int64_t pl_request_collisions(const pl_warp_request *request);

#endif
