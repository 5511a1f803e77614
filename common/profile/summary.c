#include "profile/summary.h"

#include "profile/lines.h"
#include "profile/metrics.h"
#include "profile/warps.h"

#include <inttypes.h>

// "1.2M".
static pl_short_text brief(int64_t count) {
    pl_short_text text = pl_count_text(count);
    if (count >= 10000) {
        const double value = (double)count / (count >= 999500 ? 1e6 : 1e3);
        pl_format(text.text, sizeof text.text, "%.*f%c", value < 9.95 ? 1 : 0, value,
                  count >= 999500 ? 'M' : 'k');
    }
    return text;
}

static pl_short_text percent(double share) {
    pl_short_text text;
    pl_format(text.text, sizeof text.text, share > 0.0 && share < 0.005 ? "<1%%" : "%.0f%%",
              100.0 * share);
    return text;
}

static pl_short_text tenths(double value) {
    pl_short_text text;
    pl_format(text.text, sizeof text.text, "%.1f", value);
    return text;
}

static pl_short_text if_any(int64_t count, pl_short_text text) {
    return count > 0 ? text : (pl_short_text){""};
}

static int64_t local_requests(const int64_t *c) { return c[PL_LOCAL_LOADS] + c[PL_LOCAL_STORES]; }

pl_short_text pl_column_text(const pl_code_profile *profile, const pl_counts *counts,
                             int32_t column) {
    const int64_t *c = counts->of;
    const int64_t work = pl_work_of(counts);
    const int64_t fetched = c[PL_LINES_FETCHED];
    const int64_t moved = c[PL_FALSE_TRANSFERS] + c[PL_TRUE_TRANSFERS];
    const pl_short_text share = if_any(work, percent(pl_ratio(work, pl_work_of(&profile->totals))));
    if (profile->is_kernel) {
        return (pl_short_text[]){
            share,
            if_any(c[PL_IDLE_LANES], percent(pl_metric_of(PL_IDLE_LANE_SHARE, profile, counts))),
            if_any(c[PL_GLOBAL_LOADS] + c[PL_GLOBAL_STORES],
                   tenths(pl_metric_of(PL_SECTORS_PER_REQUEST, profile, counts))),
            if_any(local_requests(c),
                   tenths(pl_ratio(c[PL_LOCAL_LOAD_WAVEFRONTS] + c[PL_LOCAL_STORE_WAVEFRONTS],
                                   local_requests(c)))),
            if_any(c[PL_ATOMICS], brief(c[PL_ATOMICS]))}[column];
    }
    return (pl_short_text[]){
        share, if_any(fetched, brief(fetched)),
        if_any(fetched, percent(pl_ratio(c[PL_BYTES_USED], fetched * PL_LINE_BYTES))),
        if_any(moved, brief(moved)), if_any(c[PL_ATOMICS], brief(c[PL_ATOMICS]))}[column];
}

const char *pl_column_heading(const pl_code_profile *profile, int32_t column) {
    static const char *const headings[][PL_PROFILE_COLUMNS] = {
        {"work", "fetched", "used", "bounced", "atomics"},
        {"work", "idle", "sectors", "turns", "atomics"}};
    return pl_column_text(profile, &profile->totals, column).text[0] != '\0'
               ? headings[profile->is_kernel][column]
               : NULL;
}

static void say(pl_strings *pairs, const char *label, const char *format, ...) PL_PRINTF(3, 4);
static void say(pl_strings *pairs, const char *label, const char *format, ...) {
    pl_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    pl_text_add_list(&text, format, arguments);
    va_end(arguments);
    pl_strings_add(pairs, "%s", label);
    pl_strings_add(pairs, "%s", pl_text_string(&text));
    pl_text_free(&text);
}

static void summarise_memory(const int64_t *c, pl_counter loads, pl_strings *pairs) {
    const bool local = loads == PL_LOCAL_LOADS;
    pl_text text = {0};
    for (int32_t i = 0; i < 2; i++) {
        const int64_t *own = &c[loads + (i == 0 ? 0 : PL_GLOBAL_STORES)];
        if (own[0] > 0) {
            pl_text_add(&text, "%s%s %s of %.1f %s", text.length > 0 ? ", and " : "",
                        pl_count_text(own[0]).text, i == 0 ? "loads" : "stores",
                        pl_ratio(own[1], own[0]), local ? "turns at the banks" : "sectors");
        }
    }
    if (text.length > 0) {
        say(pairs, local ? "local" : "global", "%s each", text.data);
    }
    pl_text_free(&text);
}

static void summarise_kernels(const pl_code_profile *profile, pl_strings *pairs) {
    const int64_t *c = profile->totals.of;
    say(pairs, "warps", "%s instructions by warps of %d lanes, with %s of the lanes idle",
        pl_count_text(c[PL_INSTRUCTIONS]).text, profile->options.warp,
        percent(pl_metric_of(PL_IDLE_LANE_SHARE, profile, &profile->totals)).text);
    summarise_memory(c, PL_GLOBAL_LOADS, pairs);
    summarise_memory(c, PL_LOCAL_LOADS, pairs);
    if (c[PL_ATOMICS] > 0) {
        say(pairs, "atomics", "%s on %s addresses; %s meet another from their warp",
            pl_count_text(c[PL_ATOMICS]).text, pl_count_text(c[PL_ATOMIC_ADDRESSES]).text,
            percent(pl_metric_of(PL_COLLISION_SHARE, profile, &profile->totals)).text);
    }
    PL_EACH_ROW (const pl_profiled_kernel, kernel, profile->kernels) {
        const pl_occupancy o = pl_occupancy_of(kernel, profile->options.warp);
        const int64_t *local = kernel->range.local;
        const pl_shape group = {.rank = kernel->range.dimensions,
                                .extent = {local[0], local[1], local[2]}};
        const bool has_memory = kernel->local_bytes > 0;
        say(pairs, "launch",
            "%s, %" PRId64 " time%s, in groups of %s%s%s%s: occupancy %s at most%s", kernel->name,
            kernel->launches, kernel->launches == 1 ? "" : "s", pl_shape_text(&group).text,
            has_memory ? " with " : "",
            has_memory ? pl_bytes_text((double)kernel->local_bytes).text : "",
            has_memory ? " of local memory" : "", percent(o.warps).text,
            o.lanes < o.warps
                ? pl_short_text_of(", with work-items in %s of all lanes", percent(o.lanes).text)
                      .text
                : "");
    }
}

static void summarise_threads(const pl_code_profile *profile, pl_strings *pairs) {
    const int64_t *c = profile->totals.of;
    pl_text shares = {0};
    int64_t all = 0;
    for (int32_t thread = 0; thread < profile->threads; thread++) {
        all += pl_thread_work(profile, thread);
    }
    for (int32_t thread = 0; thread < profile->threads; thread++) {
        pl_text_add(&shares, "%s%s", thread > 0 ? ", " : "",
                    percent(pl_ratio(pl_thread_work(profile, thread), all)).text);
    }
    say(pairs, "threads",
        "%d do %s of the work; %s of it is outside any region or in a `single`, and %s under a "
        "lock. That allows a speed-up of %.1f",
        profile->threads, pl_text_string(&shares),
        percent(pl_ratio(c[PL_SERIAL_OPERATIONS], c[PL_OPERATIONS])).text,
        percent(pl_ratio(c[PL_LOCKED_OPERATIONS], c[PL_OPERATIONS])).text,
        pl_ratio(all, profile->time));
    pl_text_free(&shares);
    for (int32_t array = 0; array < profile->arrays.count; array++) {
        const pl_spot *any = NULL;
        int64_t transfers = 0;
        PL_EACH_ROW (const pl_spot, spot, profile->spots) {
            any = spot->array == array ? spot : any;
            transfers += spot->array == array ? spot->counts.of[PL_FALSE_TRANSFERS] : 0;
        }
        if (any != NULL && transfers > 1 && 1000 * transfers > c[PL_ACCESSES]) {
            say(pairs, "sharing", "lines of `%s` bounce between cores %s times by false sharing",
                pl_spot_array_name(profile, any), pl_count_text(transfers).text);
        }
    }
}

static void summarise_host(const pl_code_profile *profile, pl_strings *pairs) {
    static const char *const states[] = {"is vectorised", "is written in vectors",
                                         "is not vectorised"};
    const int64_t *c = profile->totals.of;
    say(pairs, "work", "%s operations, of which %s load or store",
        pl_count_text(c[PL_OPERATIONS]).text, pl_count_text(c[PL_ACCESSES]).text);
    say(pairs, "cache",
        "%s lines (%s) fetched, and %s of their bytes used, with %s of %d-way cache for each "
        "thread",
        pl_count_text(c[PL_LINES_FETCHED]).text,
        pl_bytes_text((double)(c[PL_LINES_FETCHED] * PL_LINE_BYTES)).text,
        percent(pl_ratio(c[PL_BYTES_USED], c[PL_LINES_FETCHED] * PL_LINE_BYTES)).text,
        pl_bytes_text(profile->options.cache_bytes).text, PL_CACHE_WAYS);
    if (profile->threads > 1) {
        summarise_threads(profile, pairs);
    } else {
        say(pairs, "threads", "one does all the work, since no parallel region starts another");
    }
    PL_EACH_ROW (const pl_profiled_loop, loop, profile->loops) {
        const bool several =
            pl_ratio(pl_file_at(profile, loop->file)->work, c[PL_OPERATIONS]) < 0.98;
        say(pairs, "vectors", "the loop at line %d%s%s (%s of the work) %s%s%s", loop->line,
            several ? " of " : "",
            several ? pl_base_name(pl_file_at(profile, loop->file)->name) : "",
            percent(loop->share).text, states[loop->state], loop->remark[0] != '\0' ? ": " : "",
            loop->remark);
    }
}

void pl_profile_summarise(const pl_code_profile *profile, pl_strings *pairs) {
    (profile->is_kernel ? summarise_kernels : summarise_host)(profile, pairs);
}
