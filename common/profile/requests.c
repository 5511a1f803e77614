#include "profile/requests.h"

#include "profile/profile.h"

#include <parlab/sizes.h>

enum { WORD_BYTES = 4, MOST_UNITS = PL_MOST_LANES * 8 };

// Lists the distinct pieces of `unit` bytes that some lanes touch, and gives how many there are.
static int32_t list_units(const pl_warp_request *request, uint64_t lanes, uint64_t unit,
                          uint64_t units[MOST_UNITS]) {
    int32_t count = 0;
    uint64_t highest = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const uint64_t place = request->places[__builtin_ctzll(lanes)];
        const uint64_t last = (place + (uint64_t)request->bytes - 1) / unit;
        for (uint64_t piece = place / unit; piece <= last && count < MOST_UNITS; piece++) {
            int32_t at = count > 0 && piece <= highest ? count - 1 : -1;
            while (at >= 0 && units[at] != piece) {
                at--;
            }
            if (at < 0) {
                units[count++] = piece;
                highest = piece > highest ? piece : highest;
            }
        }
    }
    return count;
}

int64_t pl_request_sectors(const pl_warp_request *request) {
    uint64_t sectors[MOST_UNITS];
    return list_units(request, request->lanes, PL_SECTOR_BYTES, sectors);
}

int64_t pl_request_collisions(const pl_warp_request *request) {
    uint64_t addresses[MOST_UNITS];
    return __builtin_popcountll(request->lanes) -
           list_units(request, request->lanes, (uint64_t)request->bytes, addresses);
}

// Whether each lane has the same address as the one at this distance, where both take part.
static bool go_in_pairs(const pl_warp_request *request, int32_t distance) {
    for (uint64_t lanes = request->lanes; lanes != 0; lanes &= lanes - 1) {
        const int32_t lane = __builtin_ctzll(lanes);
        if ((request->lanes >> (lane ^ distance) & 1) != 0 &&
            request->places[lane] != request->places[lane ^ distance]) {
            return false;
        }
    }
    return true;
}

// The banks serve 128 bytes at a time. So wide accesses go through by half or quarter warps, or by
// twice as many lanes if those go in pairs.
int64_t pl_request_wavefronts(const pl_warp_request *request, int64_t *fewest) {
    const int64_t words = pl_ceil_div(request->bytes, WORD_BYTES);
    const bool paired = words > 1 && (go_in_pairs(request, 1) || go_in_pairs(request, 2));
    const int64_t together = pl_max(PL_BANKS / words, 1) * (paired ? 2 : 1);
    int64_t wavefronts = 0;
    *fewest = 0;
    for (int64_t first = 0; first < PL_MOST_LANES; first += together) {
        const uint64_t lanes = request->lanes & ((UINT64_C(1) << together) - 1) << first;
        uint64_t touched[MOST_UNITS];
        int32_t in_bank[PL_BANKS] = {0};
        int64_t deepest = 0;
        for (int32_t i = list_units(request, lanes, WORD_BYTES, touched) - 1; i >= 0; i--) {
            deepest = pl_max(deepest, ++in_bank[touched[i] % PL_BANKS]);
        }
        wavefronts += deepest;
        *fewest += lanes != 0 ? 1 : 0;
    }
    return wavefronts;
}
