// Weighs a kernel's faults in one multiprocessor's cycles. It issues four instructions in a cycle,
// and takes about one for each sector, wavefront or atomic.
#include "profile/advice.h"
#include "profile/lines.h"
#include "profile/metrics.h"
#include "profile/warps.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const double instruction_cycles = 0.25;
static const double least_idle = 0.4;
static const double least_occupancy = 0.25;
enum { CROWD = 64 }; // Atomics on one address.

static int64_t sectors_of(const pl_counts *c) {
    return c->of[PL_GLOBAL_LOAD_SECTORS] + c->of[PL_GLOBAL_STORE_SECTORS];
}

static int64_t wavefronts_of(const pl_counts *c) {
    return c->of[PL_LOCAL_LOAD_WAVEFRONTS] + c->of[PL_LOCAL_STORE_WAVEFRONTS];
}

static double share_of(const pl_code_profile *profile, int64_t cycles) {
    const pl_counts *c = &profile->totals;
    return (double)cycles / (1.0 + instruction_cycles * (double)c->of[PL_INSTRUCTIONS] +
                             (double)(sectors_of(c) + wavefronts_of(c) + c->of[PL_ATOMICS]));
}

static void advise_on_sectors(pl_code_profile *profile, const pl_spot *spot) {
    const pl_counts *c = &spot->counts;
    const int64_t requests = c->of[PL_GLOBAL_LOADS] + c->of[PL_GLOBAL_STORES];
    const int64_t needless = c->of[PL_NEEDLESS_SECTORS];
    if (needless == 0 || 3 * needless < sectors_of(c)) {
        return;
    }
    pl_short_text where = {"go to scattered places"};
    const char *cure =
        "Where each work-item walks a list or a stretch of its own, let a warp walk one together, "
        "its lanes side by side. Where the addresses come from the data, fetch each value once and "
        "keep it; or sort the data, so that neighbours want neighbours.";
    if (pl_spot_has_stride(spot)) {
        pl_format(where.text, sizeof where.text, "are %s bytes apart",
                  pl_count_text(llabs(spot->stride)).text);
        cure =
            "Give neighbouring work-items neighbouring elements: get_global_id(0) belongs in the "
            "last index, and a loop should step by the number of work-items. If a read and a "
            "write cannot both be so, as in a transpose, pass a tile through local memory. If the "
            "problem itself skips the elements in between, only another layout helps.";
    }
    pl_advice_offer(profile, "uncoalesced", spot, share_of(profile, needless), cure,
                    "In `%s`, the lanes of a warp %s. So a request moves %s sectors of %d bytes, "
                    "where %s would do.",
                    pl_spot_array_name(profile, spot), where.text,
                    pl_number_text(pl_ratio(sectors_of(c), requests)).text, PL_SECTOR_BYTES,
                    pl_number_text(pl_ratio(sectors_of(c) - needless, requests)).text);
}

static void advise_on_banks(pl_code_profile *profile, const pl_spot *spot) {
    const int64_t conflicts = spot->counts.of[PL_BANK_CONFLICTS];
    const int64_t wavefronts = wavefronts_of(&spot->counts);
    if (conflicts == 0 || 3 * conflicts < wavefronts) {
        return;
    }
    pl_short_text apart = {""};
    if (pl_spot_has_stride(spot)) {
        pl_format(apart.text, sizeof apart.text, " Neighbouring lanes are %s words apart.",
                  pl_count_text(llabs(spot->stride) / 4).text);
    }
    pl_advice_offer(
        profile, "bank-conflict", spot, share_of(profile, conflicts),
        "Local memory has 32 banks, and word i is in bank i % 32. Let neighbouring work-items use "
        "neighbouring words. Where they must go down a column, make each row one word longer, as "
        "in tile[32][33].",
        "Lanes of a warp want different words from the same bank of `%s`, and take turns. So this "
        "takes %s times as long as it need.%s",
        pl_spot_array_name(profile, spot),
        pl_number_text(pl_ratio(wavefronts, wavefronts - conflicts)).text, apart.text);
}

// A group's own atomics hold each other up only within a warp.
static void advise_on_atomics(pl_code_profile *profile, const pl_spot *spot) {
    const int64_t atomics = spot->counts.of[PL_ATOMICS];
    const int64_t addresses = pl_max(spot->counts.of[PL_ATOMIC_ADDRESSES], 1);
    const int64_t collisions = spot->counts.of[PL_COLLISIONS];
    const bool local = atomics > 0 && pl_array_at(profile, spot->array)->told.is_local;
    const bool crowded = !local && atomics >= CROWD * addresses;
    if (atomics == 0 || (!crowded && 3 * collisions < 2 * atomics)) {
        return;
    }
    pl_advice_offer(
        profile, "contention", spot, share_of(profile, crowded ? atomics - addresses : collisions),
        local
            ? "Have each work-item add up many values in a private variable first, or combine "
              "the group's values with a tree."
            : "Add up in a private variable first, then within the group in local memory, and let "
              "the group make one atomic for each total.",
        "Each element of `%s` gets %s atomics, which go one at a time; %.0f%% of them meet another "
        "from their own warp.",
        pl_spot_array_name(profile, spot), pl_number_text(pl_ratio(atomics, addresses)).text,
        100.0 * pl_ratio(collisions, atomics));
}

static void advise_on_branches(pl_code_profile *profile, const pl_spot *spot) {
    const pl_counts *all = &profile->totals;
    const int64_t lanes = all->of[PL_ACTIVE_LANES] + all->of[PL_IDLE_LANES];
    const double idle = pl_ratio(all->of[PL_IDLE_LANES], lanes);
    const double own = pl_ratio(spot->counts.of[PL_IDLED_LANES], lanes);
    if (idle >= least_idle) {
        pl_advice_offer(
            profile, "divergence", spot, own,
            "Arrange for the work-items of a warp to take the same way. Choose by a warp's or a "
            "group's number rather than by a work-item's, or gather those that have work into a "
            "list first. If loops differ in length, let a whole warp share each long one.",
            "The lanes of a warp part ways here, and each way runs while the others wait. Lanes "
            "are "
            "idle %.0f%% of the time, and %.0f%% because of this line.",
            100.0 * idle, 100.0 * own);
    }
}

static void advise_on_groups(pl_code_profile *profile, const pl_profiled_kernel *kernel,
                             int32_t launch_line) {
    const pl_occupancy o = pl_occupancy_of(kernel, profile->options.warp);
    const int64_t *local = kernel->range.local;
    pl_spot where = *pl_spot_at(profile, kernel->spot);
    const double share =
        (1.0 - 2.0 * o.lanes) * pl_ratio(kernel->instructions, profile->totals.of[PL_INSTRUCTIONS]);
    if (o.lanes > least_occupancy) {
        return;
    }
    if (strcmp(o.limit, "local memory") == 0) {
        pl_advice_offer(
            profile, "occupancy", &where, share,
            "A GPU hides the wait for memory by switching among many warps. Use less "
            "local memory for each work-item: smaller tiles, or larger groups.",
            "Each group takes %s of local memory, so a multiprocessor holds only %" PRId64
            ", and has %.0f%% of the work-items that it has room for.",
            pl_bytes_text((double)kernel->local_bytes).text, o.groups, 100.0 * o.lanes);
        return;
    }
    where.line = launch_line > 0 ? launch_line : where.line;
    pl_advice_offer(
        profile, "occupancy", &where, share,
        "A GPU hides the wait for memory by switching among many warps. Use groups of 64 "
        "to 256 work-items, and a multiple of the warp's size.",
        "With groups of %" PRId64 " and warps of %d, a multiprocessor has %.0f%% of the "
        "work-items that it has room for.",
        local[0] * local[1] * local[2], profile->options.warp, 100.0 * o.lanes);
}

void pl_advise_on_kernels(pl_code_profile *profile, int32_t launch_line) {
    PL_EACH_ROW (const pl_spot, first, profile->spots) {
        pl_spot spot;
        if (pl_spots_gather(profile, first, &spot)) {
            advise_on_sectors(profile, &spot);
            advise_on_banks(profile, &spot);
            advise_on_atomics(profile, &spot);
            advise_on_branches(profile, &spot);
        }
    }
    PL_EACH_ROW (const pl_profiled_kernel, kernel, profile->kernels) {
        advise_on_groups(profile, kernel, launch_line);
    }
}
