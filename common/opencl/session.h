// A job's OpenCL objects: one device, context and queue, with the programs and buffers on it.
#ifndef PARLAB_OPENCL_SESSION_H
#define PARLAB_OPENCL_SESSION_H

#include <parlab/opencl.h>

typedef struct pl_cl_program {
    char *file;
    char *options;
    cl_program program;
    struct pl_cl_program *next;
} pl_cl_program;

typedef struct pl_cl_built_kernel {
    const pl_cl_program *program;
    char *name;
    cl_kernel kernel;
    struct pl_cl_built_kernel *next;
} pl_cl_built_kernel;

typedef struct pl_cl_buffer {
    char name[PL_NAME_BYTES];
    const pl_array *array; // NULL for scratch.
    cl_mem elements;       // What kernels get.
    cl_mem fenced;         // The buffer that holds `elements` between its guards, if any.
    struct pl_cl_buffer *next;
} pl_cl_buffer;

struct pl_cl_session {
    pl_device device;
    cl_context context; // NULL when the variant makes its own.
    cl_command_queue queue;
    pl_cl_program *programs;
    pl_cl_built_kernel *kernels;
    pl_cl_buffer *buffers; // Newest first.
    int32_t buffer_count;
    size_t guard_bytes; // Readable on either side of each array in host memory.
};

// In the environment: let simulated kernels work on a sparse array where it lies.
#define PL_SIMULATE_SPARSE "PARLAB_TRACE_SPARSE"

// In the environment: leave #line marks out of kernels. Oclgrind's debugger lists the text that it
// was given, whatever they say.
#define PL_UNMARKED_LINES "PARLAB_UNMARKED_LINES"

// What the harness knows and the OpenCL calls do not show. The tracing library sets these.
typedef struct {
    void (*buffer)(cl_mem memory, const char *name);
    void (*launch)(const pl_range *range); // Before it is rounded up.
} pl_cl_watch;
extern pl_cl_watch pl_cl_watcher;

// The job's session. Fails the job, and gives NULL, when it has no context or has already failed.
struct pl_cl_session *pl_cl_session_of(pl_job *job);

// Waits for everything queued.
void pl_cl_finish(pl_job *job);

// Builds a kernel from text that is not embedded. `file` is what the compiler's messages call it.
cl_kernel pl_cl_kernel_from_text(pl_job *job, const char *file, const char *text, const char *name,
                                 const char *options);
void pl_cl_free_programs(struct pl_cl_session *session);

// Makes a buffer for each of the problem's arrays.
void pl_cl_make_buffers(pl_job *job);
// Copies the arrays with a role to or from the device, guards included.
void pl_cl_upload(pl_job *job, pl_role role);
void pl_cl_download(pl_job *job, pl_role role);
// Releases all buffers but the oldest `keep`.
void pl_cl_free_buffers(struct pl_cl_session *session, int32_t keep);

// Adds an embedded kernel file. The code that the build generates calls it before main().
void pl_kernel_register(const char *name, const char *text);

#endif
