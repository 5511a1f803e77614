// Loaded ahead of the OpenCL library, this writes each launch to $LAUNCHES as a numbered folder:
// its source, options, name and range, and the bytes of each argument.
#include <CL/cl.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

enum { MOST = 4096, TEXT_BYTES = 1 << 20 };

static cl_mem buffers[MOST];
static int buffer_count;
static struct {
    size_t size;
    char bytes[128];
} arguments[64];
static char folder[MOST];

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret) {
    return buffers[buffer_count++ % MOST] =
               NEXT(clCreateBuffer)(context, flags, size, host_ptr, errcode_ret);
}

// These rungs set every argument just before each launch.
cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value) {
    arguments[arg_index].size = arg_value != NULL ? arg_size : 0;
    if (arg_value != NULL) {
        memcpy(arguments[arg_index].bytes, arg_value, arg_size);
    }
    return NEXT(clSetKernelArg)(kernel, arg_index, arg_size, arg_value);
}

static void save(const char *name, unsigned number, const void *bytes, size_t count) {
    char path[2 * MOST];
    snprintf(path, sizeof path, "%s/%s.%u", folder, name, number);
    FILE *file = fopen(path, "wb");
    if (file == NULL || fwrite(bytes, 1, count, file) != count || fclose(file) != 0) {
        abort();
    }
}

static void save_argument(cl_command_queue queue, unsigned index) {
    for (int i = 0; i < buffer_count && arguments[index].size == sizeof(cl_mem); i++) {
        if (memcmp(&buffers[i], arguments[index].bytes, sizeof(cl_mem)) == 0) {
            size_t size = 0;
            clGetMemObjectInfo(buffers[i], CL_MEM_SIZE, sizeof size, &size, NULL);
            void *contents = malloc(size);
            clEnqueueReadBuffer(queue, buffers[i], CL_TRUE, 0, size, contents, 0, NULL, NULL);
            save("buffer", index, contents, size);
            free(contents);
            return;
        }
    }
    save("value", index, arguments[index].bytes, arguments[index].size);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    static int launches;
    static char text[TEXT_BYTES];
    snprintf(folder, sizeof folder, "%s/%d", getenv("LAUNCHES"), launches++);
    if (launches < 64 && mkdir(folder, S_IRWXU) == 0) {
        cl_program program = NULL;
        cl_device_id device = NULL;
        cl_uint count = 0;
        clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
        clGetCommandQueueInfo(command_queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
        clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof text, text, NULL);
        save("source", 0, text, strlen(text));
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof text, text, NULL);
        save("options", 0, text, strlen(text));
        clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof text, text, NULL);
        save("name", 0, text, strlen(text));
        save("range", 0, global_work_size, work_dim * sizeof(size_t));
        save("range", 1, local_work_size, local_work_size != NULL ? work_dim * sizeof(size_t) : 0);
        clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
        for (cl_uint i = 0; i < count; i++) {
            save_argument(command_queue, i);
        }
    }
    return NEXT(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                        global_work_size, local_work_size, num_events_in_wait_list,
                                        event_wait_list, event);
}
