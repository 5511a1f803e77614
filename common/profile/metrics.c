#include "profile/metrics.h"

const pl_metric_name *pl_metric_name_of(pl_metric_kind kind) {
    static const pl_metric_name names[] = {
        {"sectors_per_request", "sectors for each request to global memory", false,
         PL_NEEDLESS_SECTORS, "uncoalesced"},
        {"bank_conflicts", "extra turns at the banks for each request to local memory", false,
         PL_BANK_CONFLICTS, "bank-conflict"},
        {"idle_lanes", "of the lanes idle", true, PL_IDLED_LANES, "divergence"},
        {"atomic_collisions", "of the atomics meeting another from their warp", true, PL_COLLISIONS,
         "contention"},
        {"accesses", "loads and stores per output element", false, PL_ACCESSES, "not-vectorised"},
        {"lines_fetched", "cache lines fetched per output element", false, PL_LINES_FETCHED,
         "cache-misses"},
        {"false_sharing", "of the accesses held up by false sharing", true, PL_FALSE_TRANSFERS,
         "false-sharing"},
        {"serial_share", "of the work done by one thread at a time", true, PL_SERIAL_OPERATIONS,
         "serialised"},
        {"idle_threads", "of the threads' time idle", true, PL_LOST_TO_IMBALANCE, "imbalance"},
    };
    return &names[kind];
}

static int64_t outputs_of(const pl_problem *problem) {
    const pl_array *array = problem->arrays;
    while (array + 1 < problem->arrays + problem->array_count && array->role == PL_INPUT) {
        array++;
    }
    return array->count;
}

int64_t pl_thread_work(const pl_code_profile *profile, int32_t thread) {
    int64_t work = 0;
    for (int32_t activity = 0; activity < PL_WAITS; activity++) {
        work += profile->thread_time[thread][activity];
    }
    return work;
}

static double idle_threads(const pl_code_profile *profile) {
    int64_t idle = 0;
    for (int32_t thread = 0; thread < profile->threads; thread++) {
        idle += profile->time - pl_thread_work(profile, thread);
    }
    return pl_ratio(idle, profile->time * profile->threads);
}

double pl_metric_of(pl_metric_kind kind, const pl_code_profile *profile, const pl_counts *counts) {
    const int64_t *c = counts->of;
    switch (kind) {
    case PL_SECTORS_PER_REQUEST:
        return pl_ratio(c[PL_GLOBAL_LOAD_SECTORS] + c[PL_GLOBAL_STORE_SECTORS],
                        c[PL_GLOBAL_LOADS] + c[PL_GLOBAL_STORES]);
    case PL_CONFLICTS_PER_REQUEST:
        return pl_ratio(c[PL_BANK_CONFLICTS], c[PL_LOCAL_LOADS] + c[PL_LOCAL_STORES]);
    case PL_IDLE_LANE_SHARE:
        return pl_ratio(c[PL_IDLE_LANES], c[PL_ACTIVE_LANES] + c[PL_IDLE_LANES]);
    case PL_COLLISION_SHARE:
        return pl_ratio(c[PL_COLLISIONS], c[PL_ATOMICS]);
    case PL_ACCESSES_PER_OUTPUT:
        return pl_ratio(c[PL_ACCESSES], outputs_of(&profile->problem));
    case PL_LINES_PER_OUTPUT:
        return pl_ratio(c[PL_LINES_FETCHED], outputs_of(&profile->problem));
    case PL_FALSE_SHARING_SHARE:
        return pl_ratio(c[PL_FALSE_TRANSFERS], c[PL_ACCESSES]);
    case PL_SERIAL_SHARE:
        return pl_ratio(c[PL_SERIAL_OPERATIONS] + c[PL_LOCKED_OPERATIONS], c[PL_OPERATIONS]);
    default:
        return idle_threads(profile);
    }
}

pl_short_text pl_metric_value_text(pl_metric_kind kind, double value) {
    pl_short_text text = pl_number_text(value);
    if (pl_metric_name_of(kind)->is_share) {
        pl_format(text.text, sizeof text.text, "%.*f%%", value > 0.0 && value < 0.095 ? 1 : 0,
                  100.0 * value);
    }
    return text;
}
