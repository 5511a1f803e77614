#include "observe/stream.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char waiting[1 << 16];
static size_t waiting_bytes;

bool pl_stream_is_wanted(void) { return getenv(PL_STREAM_PIPE) != NULL; }

// Opened each time, since the code may close descriptors that it does not know. Opening without
// waiting fails at once if the reader has gone.
void pl_stream_flush(void) {
    const char *path = getenv(PL_STREAM_PIPE);
    const int stream = path != NULL ? open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (stream < 0 || fcntl(stream, F_SETFL, 0) != 0 ||
        write(stream, waiting, waiting_bytes) != (ssize_t)waiting_bytes) {
        _exit(EXIT_FAILURE);
    }
    close(stream);
    waiting_bytes = 0;
}

static void add(const void *bytes, size_t count) {
    if (waiting_bytes + count > sizeof waiting) {
        pl_stream_flush();
    }
    memcpy(waiting + waiting_bytes, bytes, count);
    waiting_bytes += count;
}

void pl_stream_send(pl_stream_record record) { add(&record, sizeof record); }

void pl_stream_send_with(pl_stream_record record, const void *more, size_t bytes) {
    pl_stream_send(record);
    add(more, bytes);
}
