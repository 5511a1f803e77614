// Weighs the faults of C code, each as a share of the time that it would take without the others.
#include "profile/advice.h"
#include "profile/lines.h"
#include "profile/metrics.h"

#include <math.h>
#include <stdlib.h>

// In operations: a line that comes from another core's cache.
enum { TRANSFER_COST = 60, LEAST_REFETCHES = 3 };

static double as_share(double extra) { return extra / (1.0 + extra); }

// Lines that are fetched only once are what the problem costs, however little of each is used.
static void advise_on_misses(pl_code_profile *profile, const pl_spot *spot) {
    const int64_t fetched = spot->counts.of[PL_LINES_FETCHED];
    const int64_t again = spot->counts.of[PL_LINES_REFETCHED];
    if (again == 0 || again < LEAST_REFETCHES * (fetched - again)) {
        return;
    }
    const double used = pl_ratio(spot->counts.of[PL_BYTES_USED], fetched);
    // A processor fetches ahead, and so hides a part of the wait.
    const double share =
        0.75 * as_share(pl_ratio(again * PL_LINE_BYTES, profile->totals.of[PL_BYTES_ACCESSED]));
    const char *name = pl_spot_array_name(profile, spot);
    pl_short_text how = {"It is read in no regular order"};
    const char *cure = "Make what is looked up smaller, such as a bit for each element, so that it "
                       "stays in the cache; or visit it in a better order.";
    if (2.0 * used > PL_LINE_BYTES) {
        how = (pl_short_text){"It has left the cache by the time it is wanted again"};
        cure = "Work in blocks that fit the cache: finish all that needs one block before going on "
               "to the next. Or use each value for several results while it is in a register.";
    } else if (pl_spot_has_stride(spot)) {
        pl_format(how.text, sizeof how.text, "Each access is %s bytes from the last",
                  pl_count_text(llabs(spot->stride)).text);
        cure = "Swap the loops, so that the innermost walks along a row. If one array has to be "
               "walked down its columns, as in a transpose, go through it in small tiles.";
    }
    pl_advice_offer(
        profile, "cache-misses", spot, share, cure,
        "It fetches %s cache lines of `%s`, of which %.0f%% were in the cache before, and uses "
        "%s of each one's %d bytes. %s.",
        pl_count_text(fetched).text, name, floor(100.0 * pl_ratio(again, fetched)),
        pl_number_text(used).text, PL_LINE_BYTES, how.text);
}

static void advise_on_transfers(pl_code_profile *profile, const pl_spot *spot) {
    const pl_counts *c = &spot->counts;
    const int64_t work = profile->totals.of[PL_OPERATIONS];
    const char *name = pl_spot_array_name(profile, spot);
    pl_advice_offer(
        profile, "false-sharing", spot,
        as_share(pl_ratio(c->of[PL_FALSE_TRANSFERS] * TRANSFER_COST, work) / 2.0),
        "Have each thread work in a variable of its own, and store the result once. Or keep the "
        "threads' parts 64 bytes apart: with padding, or with larger chunks of the loop.",
        "Threads use different elements of `%s` that lie in the same cache line. Each write takes "
        "the line from the other cores, and this line of code has to get it back %s times.",
        name, pl_count_text(c->of[PL_FALSE_TRANSFERS]).text);
    if (c->of[PL_ATOMICS] > 0) {
        pl_advice_offer(
            profile, "contention", spot,
            as_share(pl_ratio(c->of[PL_TRUE_TRANSFERS] * TRANSFER_COST, work)),
            "Let each thread gather its updates privately, and combine them once at the end. A "
            "`reduction` clause does that, for an array too: reduction(+ : counts[:n]).",
            "The threads make %s atomic updates of `%s`, and %.0f%% of them first have to take its "
            "cache line from another core.",
            pl_count_text(c->of[PL_ATOMICS]).text, name,
            100.0 *
                pl_ratio(pl_min(c->of[PL_TRUE_TRANSFERS], c->of[PL_ATOMICS]), c->of[PL_ATOMICS]));
    }
}

static double share_of_time(const pl_code_profile *profile, int64_t lost) {
    return pl_ratio(lost, profile->time * profile->threads);
}

static void advise_on_waits(pl_code_profile *profile, const pl_spot *spot) {
    const pl_counts *all = &profile->totals;
    const double locked = pl_ratio(all->of[PL_LOCKED_OPERATIONS], all->of[PL_OPERATIONS]);
    const double queued = share_of_time(profile, spot->counts.of[PL_LOST_TO_LOCK]);
    pl_advice_offer(
        profile, "serialised", spot, queued,
        "Guard only what the threads really share, and do the rest outside. Better "
        "still, give each thread a result of its own and combine them once, as a "
        "`reduction` clause does.",
        "Only one thread at a time gets past this line, and %.0f%% of the work is behind "
        "it. The threads spend %.0f%% of their time in the queue.",
        100.0 * locked, 100.0 * queued);
    const double waited = share_of_time(profile, spot->counts.of[PL_LOST_TO_IMBALANCE]);
    pl_advice_offer(
        profile, "imbalance", spot, waited,
        "If some iterations cost far more than others, use `schedule(dynamic, 16)` or "
        "the like, so that whoever is free takes the next few. If there are too few "
        "iterations or tasks, share out a longer loop, or several with `collapse`.",
        "The threads get unequal shares of this, and spend %.0f%% of their time waiting "
        "for the slowest.",
        100.0 * waited);
    pl_advice_offer(
        profile, "barriers", spot,
        share_of_time(profile, spot->counts.of[PL_LOST_TO_BARRIERS]) / 2.0,
        "Share out an outer loop rather than an inner one, so that there is more to do "
        "between barriers. Leave small inputs to one thread, with an `if` clause.",
        "Each thread does only %s operations for every time that they all wait. A barrier, "
        "or the end of a region, costs as much as a thousand.",
        pl_number_text(pl_ratio(all->of[PL_OPERATIONS], profile->barriers * profile->threads))
            .text);
}

static void advise_on_serial_work(pl_code_profile *profile) {
    const pl_profiled_line *busiest = NULL;
    PL_EACH_ROW (const pl_profiled_line, line, profile->lines) {
        if (busiest == NULL ||
            line->counts.of[PL_SERIAL_OPERATIONS] > busiest->counts.of[PL_SERIAL_OPERATIONS]) {
            busiest = line;
        }
    }
    const double serial =
        pl_ratio(profile->totals.of[PL_SERIAL_OPERATIONS], profile->totals.of[PL_OPERATIONS]);
    if (busiest != NULL && serial > 0.0) {
        pl_advice_offer(
            profile, "serialised", &(pl_spot){.file = busiest->file, .line = busiest->line},
            share_of_time(profile, profile->lost_to_serial),
            "Share this out too, or make it cheaper. Once the rest is parallel, a small "
            "serial part takes most of the time.",
            "One thread does %.0f%% of the work alone, and this line most of that. So by "
            "Amdahl's law, no number of threads can make it more than %s times as fast.",
            100.0 * serial, pl_number_text(1.0 / serial).text);
    }
}

// Vectors are of no help until the data comes in order, and other faults of threads come first.
static void advise_on_loop(pl_code_profile *profile, const pl_profiled_loop *loop) {
    if (loop->state == PL_NOT_VECTORISED && loop->is_regular && loop->cure != NULL) {
        pl_advice_offer(profile, "not-vectorised",
                        &(pl_spot){.file = loop->file, .line = loop->line}, loop->share / 3.0,
                        loop->cure,
                        "This loop is %.0f%% of the work, and takes one element at a time where a "
                        "vector would take 8 or 16. The compiler says: %s.",
                        100.0 * loop->share, loop->remark);
    }
}

void pl_advise_on_host(pl_code_profile *profile) {
    PL_EACH_ROW (const pl_spot, first, profile->spots) {
        pl_spot spot;
        if (pl_spots_gather(profile, first, &spot)) {
            advise_on_misses(profile, &spot);
            advise_on_transfers(profile, &spot);
            advise_on_waits(profile, &spot);
        }
    }
    advise_on_serial_work(profile);
    PL_EACH_ROW (const pl_profiled_loop, loop, profile->loops) {
        advise_on_loop(profile, loop);
    }
}
