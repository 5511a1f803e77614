#include "course/progress.h"

#include "base/paths.h"
#include "json/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { FORMAT = 1 };

static void path_of(const pl_workspace *workspace, const char *name, char path[PL_PATH_BYTES]) {
    pl_format(path, PL_PATH_BYTES, "%s/%s/%s", workspace->folder, PL_WORKSPACE_MARK, name);
}

pl_status pl_progress_load(const pl_workspace *workspace, json_t **progress, pl_error *error) {
    char path[PL_PATH_BYTES];
    path_of(workspace, "progress.json", path);
    if (access(path, F_OK) != 0 && errno == ENOENT) {
        *progress = json_pack("{s:i, s:{}}", "format", FORMAT, "exercises");
        return PL_OK;
    }
    json_error_t fault;
    *progress = pl_json_load(path, &fault);
    const json_int_t format = json_integer_value(json_object_get(*progress, "format"));
    if (format == FORMAT && json_is_object(json_object_get(*progress, "exercises"))) {
        return PL_OK;
    }
    if (format > FORMAT) {
        pl_error_set(error, PL_BAD_INPUT,
                     "%s is from a newer parlab (format %lld; this one reads %d). Update parlab",
                     path, (long long)format, FORMAT);
    } else {
        pl_error_set(
            error, PL_BAD_INPUT,
            "%s is damaged (%s). Mend it, or move it away to count from zero: your code is "
            "not in it",
            path, *progress == NULL ? fault.text : "it lacks \"format\" or \"exercises\"");
    }
    json_decref(*progress);
    *progress = NULL;
    return PL_BAD_INPUT;
}

pl_record pl_progress_record(const json_t *progress, const pl_exercise *exercise) {
    const json_t *stored = json_object_get(json_object_get(progress, "exercises"), exercise->name);
    const char *hash = json_string_value(json_object_get(stored, "passed_hash"));
    const int64_t hints = json_integer_value(json_object_get(stored, "hints"));
    return (pl_record){
        .passed = json_is_true(json_object_get(stored, "passed")),
        .passed_hash = hash != NULL ? strtoull(hash, NULL, 16) : 0,
        .checks = pl_min(INT32_MAX, json_integer_value(json_object_get(stored, "checks"))),
        .hints = pl_max(0, pl_min((int64_t)json_array_size(exercise->hints), hints)),
        .solution_seen = json_is_true(json_object_get(stored, "solution_seen")),
        .medal = pl_medal_named(pl_member_text(stored, "medal")),
        .best_ratio =
            fmin(1e9, fmax(0.0, json_number_value(json_object_get(stored, "best_ratio")))),
    };
}

static void record_pass(json_t *stored, uint64_t hash) {
    char moment[32] = "";
    struct tm parts;
    strftime(moment, sizeof moment, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &parts));
    json_object_set_new(stored, "passed", json_true());
    json_object_set_new(stored, "passed_at", json_string(moment));
    json_object_set_new(stored, "passed_hash", json_sprintf("%016" PRIx64, hash));
}

static void record_award(json_t *stored, const pl_record *before, const pl_award *award) {
    if (award->medal > before->medal) {
        json_object_set_new(stored, "medal", json_string(pl_medal_name(award->medal)));
    }
    const double ratio = award->ratios[PL_GOLD - PL_BRONZE];
    if (ratio > before->best_ratio) {
        json_object_set_new(stored, "best_ratio", pl_json_number(ratio));
        json_object_set_new(stored, "best_seconds", pl_json_number(award->seconds));
    }
}

// An event with the hash of its file, or else an award.
typedef struct {
    pl_event event;
    uint64_t hash;
    const pl_award *award;
} change;

static void apply(json_t *progress, const pl_exercise *exercise, change c) {
    const pl_event event = c.event;
    const pl_record before = pl_progress_record(progress, exercise);
    json_t *all = json_object_get(progress, "exercises");
    if (!json_is_object(json_object_get(all, exercise->name))) {
        json_object_set_new(all, exercise->name, json_pack("{s:b}", "passed", false));
    }
    json_t *stored = json_object_get(all, exercise->name);
    if (c.award != NULL) {
        record_award(stored, &before, c.award);
        return;
    }
    if (event != PL_EVENT_HINT && event != PL_EVENT_SOLUTION) {
        json_object_set_new(progress, "current", json_string(exercise->name));
    }
    if (event == PL_EVENT_FAILED || event == PL_EVENT_PASSED) {
        json_object_set_new(stored, "checks", json_integer(before.checks + 1));
    }
    if (event == PL_EVENT_PASSED) {
        record_pass(stored, c.hash);
    } else if (event == PL_EVENT_HINT) {
        json_object_set_new(
            stored, "hints",
            json_integer(pl_min((int64_t)json_array_size(exercise->hints), before.hints + 1)));
    } else if (event == PL_EVENT_SOLUTION) {
        json_object_set_new(stored, "solution_seen", json_true());
    } else if (event == PL_EVENT_RESET) {
        json_object_set_new(stored, "passed", json_false());
    }
}

static pl_status store(const pl_workspace *workspace, const pl_exercise *exercise, change c,
                       pl_record *record, pl_error *error) {
    char path[PL_PATH_BYTES];
    path_of(workspace, "lock", path);
    const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        return PL_FAIL(error, PL_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
    }
    flock(lock, LOCK_EX); // Where a file system has no locks, the write is still atomic.
    json_t *progress = NULL;
    pl_status status = pl_progress_load(workspace, &progress, error);
    if (status == PL_OK) {
        apply(progress, exercise, c);
        path_of(workspace, "progress.json", path);
        status = pl_json_write(progress, path, error);
        if (record != NULL) {
            *record = pl_progress_record(progress, exercise);
        }
    }
    json_decref(progress);
    close(lock);
    return status;
}

pl_status pl_progress_add(const pl_workspace *workspace, const pl_exercise *exercise,
                          pl_event event, uint64_t hash, pl_record *record, pl_error *error) {
    return store(workspace, exercise, (change){.event = event, .hash = hash}, record, error);
}

pl_status pl_progress_add_award(const pl_workspace *workspace, const pl_exercise *exercise,
                                const pl_award *award, pl_error *error) {
    return store(workspace, exercise, (change){.award = award}, NULL, error);
}

const pl_exercise *pl_progress_next(const json_t *progress, const pl_course *course,
                                    int32_t start) {
    for (int32_t i = 0; i < course->count; i++) {
        const pl_exercise *exercise = &course->items[(start + i) % course->count];
        if (!pl_progress_record(progress, exercise).passed) {
            return exercise;
        }
    }
    return NULL;
}

int32_t pl_progress_passed(const json_t *progress, const pl_course *course) {
    int32_t passed = 0;
    for (int32_t i = 0; i < course->count; i++) {
        passed += pl_progress_record(progress, &course->items[i]).passed ? 1 : 0;
    }
    return passed;
}
