#include "profile/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void read_array(pl_reader *r, const pl_stream_record *record) {
    pl_code_profile *profile = r->counting.profile;
    pl_stream_array told;
    if (fread(&told, sizeof told, 1, r->stream) != 1) {
        return;
    }
    while (profile->arrays.count <= pl_place_array(record->place)) {
        if (!pl_counting_need(&r->counting,
                              pl_grow_row(&profile->arrays, sizeof(pl_profiled_array)))) {
            return;
        }
    }
    told.name[sizeof told.name - 1] = '\0';
    pl_array_at(profile, pl_place_array(record->place))->told = told;
}

static void read_site(pl_reader *r, const pl_stream_record *record) {
    pl_kernel_site *site =
        pl_counting_need(&r->counting, pl_grow_row(&r->kernel_sites, sizeof *site));
    if (site != NULL && fread(&site->where, sizeof site->where, 1, r->stream) == 1) {
        site->site = record->site;
        site->where.file[sizeof site->where.file - 1] = '\0';
        site->where.kernel[sizeof site->where.kernel - 1] = '\0';
    }
}

// Closing the stream early ends the code's process, at its next write.
static void *read_stream(void *reader) {
    pl_reader *r = reader;
    pl_stream_record record;
    pl_traced_launch range;
    while (r->counting.trouble == NULL && fread(&record, sizeof record, 1, r->stream) == 1) {
        if (record.kind == PL_STREAM_ARRAY) {
            read_array(r, &record);
        } else if (!r->counting.profile->is_kernel) {
            pl_threads_take(&r->threads, &record);
        } else if (record.kind == PL_STREAM_SITE) {
            read_site(r, &record);
        } else if (record.kind != PL_STREAM_LAUNCH) {
            pl_warps_take(&r->warps, &record);
        } else if (fread(&range, sizeof range, 1, r->stream) == 1) {
            pl_warps_launch(&r->warps, &record, &range);
        }
    }
    fclose(r->stream);
    return NULL;
}

pl_status pl_reader_start(pl_reader *r, pl_code_profile *profile, pl_error *error) {
    PL_TRY(pl_folder_make_temporary(r->folder, error));
    pl_format(r->setting, sizeof r->setting, PL_STREAM_PIPE "=%s/stream", r->folder);
    const char *path = strchr(r->setting, '=') + 1;
    r->counting.profile = profile;
    r->warps.counting = r->threads.caches.counting = &r->counting;
    const int end =
        mkfifo(path, S_IRUSR | S_IWUSR) == 0 ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    r->writer = end >= 0 ? open(path, O_WRONLY | O_CLOEXEC) : -1;
    r->stream = r->writer >= 0 && fcntl(end, F_SETFL, 0) == 0 ? fdopen(end, "rb") : NULL;
    static char buffer[1 << 16];
    if (r->stream == NULL || setvbuf(r->stream, buffer, _IOFBF, sizeof buffer) != 0 ||
        (errno = pthread_create(&r->thread, NULL, read_stream, r)) != 0) {
        const int cause = errno;
        if (r->stream != NULL) {
            fclose(r->stream);
        } else {
            close(end);
        }
        close(r->writer);
        return PL_FAIL(error, PL_UNAVAILABLE, "cannot open the pipe %s: %s", path, strerror(cause));
    }
    return PL_OK;
}

void pl_reader_finish(pl_reader *r) {
    close(r->writer);
    pthread_join(r->thread, NULL);
    pl_warps_end(&r->warps);
    pl_threads_end(&r->threads);
}

void pl_reader_free(pl_reader *r) {
    pl_folder_remove(r->folder);
    pl_lookup_free(&r->counting.spot_numbers);
    pl_growing_free(&r->kernel_sites);
}
