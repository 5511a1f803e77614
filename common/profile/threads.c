#include "profile/threads.h"

#include "profile/trace.h"

#include <parlab/sizes.h>

#include <string.h>

static pl_code_profile *profile_of(const pl_threads *t) { return t->caches.counting->profile; }

static void add(const pl_threads *t, int32_t spot, pl_counter counter, int64_t amount) {
    pl_spot_at(profile_of(t), spot)->counts.of[counter] += amount;
}

// A thread that does not work is held up by the lock that it wants, or else by those that do work.
// Time outside any region is left to pl_threads_end(), which knows how many threads there are.
static void count_lost_time(pl_threads *t, int64_t until) {
    pl_code_profile *profile = profile_of(t);
    const int64_t length = until - t->time;
    const pl_played_thread *cause = NULL;
    for (const pl_played_thread *p = t->of; p < t->of + profile->threads; p++) {
        const bool busy = p->has_begun && (p->activity < PL_WAITS || p->activity == PL_MEETS);
        cause = busy && (cause == NULL || p->activity < cause->activity) ? p : cause;
    }
    for (const pl_played_thread *p = t->of; length > 0 && p < t->of + profile->threads; p++) {
        if (!p->has_begun || p->activity < PL_WAITS || p->activity == PL_RESTS || cause == NULL) {
            continue;
        }
        if (p->activity == PL_QUEUES || p->activity == PL_MEETS) {
            add(t, p->spot, p->activity == PL_QUEUES ? PL_LOST_TO_LOCK : PL_LOST_TO_BARRIERS,
                length);
        } else if (cause->activity <= PL_WORKS_SOLO) {
            profile->lost_to_serial += length;
        } else if (cause->activity < PL_WAITS) {
            add(t, cause->spot,
                cause->activity == PL_WORKS_LOCKED ? PL_LOST_TO_LOCK : PL_LOST_TO_IMBALANCE,
                length);
        }
    }
    t->time = pl_max(t->time, until);
}

static void change_activity(pl_threads *t, int32_t thread, const pl_step *step) {
    pl_code_profile *profile = profile_of(t);
    pl_played_thread *p = &t->of[thread];
    const int64_t now = (int64_t)step->order;
    count_lost_time(t, now);
    if (p->has_begun) {
        profile->thread_time[thread][p->activity] += now - p->since;
        if (p->activity != PL_RESTS) {
            pl_trace_add_span(profile->trace, (pl_span){thread, p->since, now, p->activity});
        }
    }
    profile->barriers += thread == 0 && step->detail == PL_MEETS ? 1 : 0;
    // After a lock, a thread's last directive is the lock's, but it is the loop that goes on.
    const bool resumes = p->activity == PL_WORKS_LOCKED && step->detail < PL_WAITS;
    if (step->detail != PL_WORKS_LOCKED && step->detail != PL_QUEUES && !resumes) {
        p->outer_spot = step->spot;
    }
    p->spot = resumes ? p->outer_spot : step->spot;
    p->has_begun = true;
    p->activity = (pl_activity)step->detail;
    p->since = now;
}

static void play_access(pl_threads *t, int32_t thread, const pl_step *step) {
    const int32_t found = pl_caches_access(&t->caches, thread, step);
    // An atomic that fails is drawn as the read that it was.
    const pl_stream_kind kind = step->detail != 0 ? step->kind : PL_STREAM_READ;
    pl_trace_add_touch(profile_of(t)->trace,
                       (pl_touch){(int64_t)step->order, thread, pl_place_offset(step->place),
                                  step->spot, (int32_t)step->amount, found, kind});
}

static void play_until(pl_threads *t, uint64_t horizon) {
    const int32_t count = profile_of(t)->threads;
    for (int32_t thread = 0; thread >= 0;) {
        const pl_step *first = NULL;
        thread = -1;
        for (int32_t i = 0; i < count; i++) {
            const pl_played_thread *p = &t->of[i];
            const pl_step *next =
                p->played < p->steps.count ? (const pl_step *)p->steps.items + p->played : NULL;
            if (next != NULL && next->order < (first != NULL ? first->order : horizon)) {
                first = next;
                thread = i;
            }
        }
        if (first != NULL) {
            t->of[thread].played++;
            (first->kind == PL_STREAM_ACTIVITY ? change_activity : play_access)(t, thread, first);
        }
    }
    for (pl_played_thread *p = t->of; p < t->of + count; p++) {
        if (p->played > 0 && p->steps.items != NULL) {
            p->steps.count -= p->played;
            memmove(p->steps.items, (pl_step *)p->steps.items + p->played,
                    (size_t)p->steps.count * sizeof(pl_step));
            p->played = 0;
        }
    }
}

static void count_access(pl_spot *spot, int32_t thread, const pl_step *step) {
    if (spot->last_places[thread] > 0) {
        pl_spot_note_stride(spot, step->place, spot->last_places[thread] - 1, step->amount);
    }
    spot->last_places[thread] = step->place + 1;
    spot->counts.of[PL_ACCESSES]++;
    spot->counts.of[PL_BYTES_ACCESSED] += step->amount;
    spot->counts.of[PL_ATOMICS] += step->kind == PL_STREAM_ATOMIC ? 1 : 0;
}

void pl_threads_take(pl_threads *t, const pl_stream_record *record) {
    pl_counting *counting = t->caches.counting;
    pl_code_profile *profile = counting->profile;
    pl_step step;
    if (record->kind == PL_STREAM_HORIZON) {
        play_until(t, record->order);
    } else if (record->who >= PL_MOST_PROFILED_THREADS || record->detail >= PL_ACTIVITIES) {
        counting->trouble = "it starts more than 64 threads";
    } else if (!pl_counting_step(counting, record, &step)) {
        return;
    } else if (record->kind == PL_STREAM_WORK) {
        add(t, step.spot, PL_OPERATIONS, step.amount);
        add(t, step.spot, PL_SERIAL_OPERATIONS, step.detail <= PL_WORKS_SOLO ? step.amount : 0);
        add(t, step.spot, PL_LOCKED_OPERATIONS, step.detail == PL_WORKS_LOCKED ? step.amount : 0);
    } else if (record->kind <= PL_STREAM_ATOMIC || record->kind == PL_STREAM_ACTIVITY) {
        profile->threads = (int32_t)pl_max(profile->threads, record->who + 1);
        if (record->kind <= PL_STREAM_ATOMIC) {
            count_access(pl_spot_at(profile, step.spot), (int32_t)record->who, &step);
        }
        pl_counting_hold(counting, &t->of[record->who].steps, step);
    }
}

void pl_threads_end(pl_threads *t) {
    pl_code_profile *profile = profile_of(t);
    if (t->caches.counting->trouble == NULL) {
        play_until(t, UINT64_MAX);
    }
    profile->time = t->time;
    profile->lost_to_serial += profile->thread_time[0][PL_WORKS_ALONE] * (profile->threads - 1);
    for (int32_t i = 0; i < PL_MOST_PROFILED_THREADS; i++) {
        pl_growing_free(&t->of[i].steps);
    }
    pl_caches_end(&t->caches);
}
