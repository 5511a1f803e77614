// Device buffers: the problem's arrays, and a variant's scratch space.
//
// A CPU device works on the host's memory itself, between the same guards as C code. Any other
// device gets a copy of elements and guards together, and kernels get the elements as a sub-buffer.
// A simulator gets buffers of the exact size and no poison: it finds overruns and reads of
// unwritten memory by itself, and with more to say about them.
#include "model/job.h"
#include "opencl/devices.h"
#include "opencl/session.h"

#include <stdlib.h>
#include <string.h>

static bool shares_memory(const struct pl_cl_session *session) {
    return session->device.is_cpu && !pl_device_is_simulated(&session->device);
}

static pl_cl_buffer *add_record(pl_job *job, const char *name, double bytes) {
    struct pl_cl_session *session = pl_cl_session_of(job);
    if (session == NULL) {
        return NULL;
    }
    if (bytes > (double)session->device.max_buffer) {
        pl_job_skip(job, "%s needs %s, and the largest buffer on %s is %s", name,
                    pl_bytes_text(bytes).text, session->device.name,
                    pl_bytes_text((double)session->device.max_buffer).text);
        return NULL;
    }
    pl_cl_buffer *buffer = calloc(1, sizeof *buffer);
    if (buffer == NULL) {
        pl_job_skip(job, "out of memory");
        return NULL;
    }
    pl_format(buffer->name, sizeof buffer->name, "%s", name);
    buffer->next = session->buffers;
    session->buffers = buffer;
    session->buffer_count++;
    return buffer;
}

// OpenCL has no empty buffers, but a graph can have no edges.
static size_t at_least_a_word(size_t bytes) { return bytes > 0 ? bytes : sizeof(cl_int); }

// Makes the buffer for the newest record.
static cl_mem create(pl_job *job, cl_mem_flags flags, size_t bytes, void *host) {
    cl_int status = CL_SUCCESS;
    cl_mem memory =
        clCreateBuffer(job->owner->cl->context, flags, at_least_a_word(bytes), host, &status);
    if (pl_cl_watcher.buffer != NULL) {
        pl_cl_watcher.buffer(memory, job->owner->cl->buffers->name);
    }
    return pl_cl_ok(job, status, "clCreateBuffer") ? memory : NULL;
}

// A simulator can borrow the host's pages, whatever its limit on the size of a buffer.
static void make_sparse_buffer(pl_job *job, const pl_array *array) {
    if (!pl_device_is_simulated(pl_cl_device(job)) || getenv(PL_SIMULATE_SPARSE) == NULL) {
        pl_job_skip(job, "%s is sparse, and a device would need all of it", array->name);
        return;
    }
    pl_cl_buffer *buffer = add_record(job, array->name, 0.0);
    if (buffer != NULL) {
        buffer->array = array;
        buffer->elements =
            create(job, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, pl_array_bytes(array), array->data);
    }
}

static void make_array_buffer(pl_job *job, const pl_array *array) {
    if (array->sparse) {
        make_sparse_buffer(job, array);
        return;
    }
    const struct pl_cl_session *session = job->owner->cl;
    const size_t bytes = pl_array_bytes(array);
    const bool fenced = !session->device.is_cpu && !pl_device_is_simulated(&session->device);
    const size_t guards = fenced ? 2 * session->guard_bytes : 0;
    pl_cl_buffer *buffer = add_record(job, array->name, (double)(bytes + guards));
    if (buffer == NULL) {
        return;
    }
    buffer->array = array;
    const cl_mem_flags access = array->role == PL_INPUT ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
    if (shares_memory(session)) {
        buffer->elements = create(job, access | CL_MEM_USE_HOST_PTR, bytes, array->data);
    } else if (!fenced) {
        buffer->elements = create(job, access, bytes, NULL);
    } else {
        buffer->fenced = create(job, access, bytes + guards, NULL);
    }
    if (buffer->fenced != NULL) {
        const cl_buffer_region inside = {session->guard_bytes, at_least_a_word(bytes)};
        cl_int status = CL_SUCCESS;
        buffer->elements = clCreateSubBuffer(buffer->fenced, access, CL_BUFFER_CREATE_TYPE_REGION,
                                             &inside, &status);
        pl_cl_ok(job, status, "clCreateSubBuffer");
    }
}

void pl_cl_make_buffers(pl_job *job) {
    for (int32_t i = 0; i < job->problem->array_count && pl_job_ok(job); i++) {
        make_array_buffer(job, &job->problem->arrays[i]);
    }
}

// Even on shared memory OpenCL wants to be told of changes; such a copy onto itself costs nothing.
static void transfer(pl_job *job, pl_role role, bool to_device) {
    const struct pl_cl_session *session = job->owner->cl;
    for (const pl_cl_buffer *buffer = session->buffers; buffer != NULL; buffer = buffer->next) {
        if (buffer->array == NULL || buffer->array->role != role || buffer->array->sparse) {
            continue;
        }
        const size_t guard = buffer->fenced != NULL ? session->guard_bytes : 0;
        cl_mem memory = buffer->fenced != NULL ? buffer->fenced : buffer->elements;
        char *start = (char *)buffer->array->data - guard;
        const size_t bytes = pl_array_bytes(buffer->array) + 2 * guard;
        if (to_device) {
            pl_cl_write(job, memory, 0, bytes, start);
        } else {
            pl_cl_read(job, memory, 0, bytes, start);
        }
    }
}

void pl_cl_upload(pl_job *job, pl_role role) {
    const struct pl_cl_session *session = job->owner->cl;
    const bool already_there = role == PL_INPUT && shares_memory(session);
    const bool stays_unwritten = role == PL_OUTPUT && pl_device_is_simulated(&session->device);
    if (!already_there && !stays_unwritten) {
        transfer(job, role, true);
    }
}

void pl_cl_download(pl_job *job, pl_role role) { transfer(job, role, false); }

cl_mem pl_cl_array(pl_job *job, const char *name) {
    const struct pl_cl_session *session = pl_cl_session_of(job);
    for (const pl_cl_buffer *buffer = session != NULL ? session->buffers : NULL; buffer != NULL;
         buffer = buffer->next) {
        if (buffer->array != NULL && strcmp(buffer->name, name) == 0) {
            return buffer->elements;
        }
    }
    pl_job_fail(job, "the problem has no array named %s", name);
    return NULL;
}

cl_mem pl_cl_scratch(pl_job *job, const char *name, int64_t count, size_t element_size) {
    if (count < 0) {
        pl_job_fail(job, "%s was asked to have a negative number of elements", name);
    }
    pl_cl_buffer *buffer = add_record(job, name, (double)count * (double)element_size);
    if (buffer == NULL) {
        return NULL;
    }
    const size_t bytes = (size_t)count * element_size;
    buffer->elements = create(job, CL_MEM_READ_WRITE, bytes, NULL);
    if (bytes <= PL_POISONED_UP_TO && !pl_device_is_simulated(pl_cl_device(job))) {
        pl_cl_fill(job, buffer->elements, (int32_t)PL_POISON, (int64_t)(bytes / sizeof(cl_int)));
    }
    return buffer->elements;
}

void pl_cl_fill(pl_job *job, cl_mem buffer, int32_t word, int64_t count) {
    const struct pl_cl_session *session = pl_cl_session_of(job);
    if (session != NULL && count > 0) {
        pl_cl_ok(job,
                 clEnqueueFillBuffer(session->queue, buffer, &word, sizeof word, 0,
                                     (size_t)count * sizeof word, 0, NULL, NULL),
                 "clEnqueueFillBuffer");
    }
}

void pl_cl_write(pl_job *job, cl_mem buffer, size_t offset, size_t bytes, const void *from) {
    const struct pl_cl_session *session = pl_cl_session_of(job);
    if (session != NULL && bytes > 0) {
        pl_cl_ok(job,
                 clEnqueueWriteBuffer(session->queue, buffer, CL_TRUE, offset, bytes, from, 0, NULL,
                                      NULL),
                 "clEnqueueWriteBuffer");
    }
}

void pl_cl_read(pl_job *job, cl_mem buffer, size_t offset, size_t bytes, void *to) {
    const struct pl_cl_session *session = pl_cl_session_of(job);
    if (session != NULL && bytes > 0) {
        pl_cl_ok(
            job,
            clEnqueueReadBuffer(session->queue, buffer, CL_TRUE, offset, bytes, to, 0, NULL, NULL),
            "clEnqueueReadBuffer");
    }
    if (!pl_job_ok(job)) {
        memset(to, 0, bytes);
    }
}

void pl_cl_free_buffers(struct pl_cl_session *session, int32_t keep) {
    for (; session->buffer_count > keep; session->buffer_count--) {
        pl_cl_buffer *buffer = session->buffers;
        session->buffers = buffer->next;
        if (buffer->elements != NULL) {
            clReleaseMemObject(buffer->elements);
        }
        if (buffer->fenced != NULL) {
            clReleaseMemObject(buffer->fenced);
        }
        free(buffer);
    }
}
