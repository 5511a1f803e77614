// What only the host's calls show. The library is loaded ahead of Oclgrind, so it gets them first.
#include "observe/opencl/queues.h"

#include "base/hash.h"
#include "observe/stream.h"
#include "opencl/session.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { CHOSEN_GROUP = 64 };

typedef void(CL_CALLBACK *listener)(const char *message, const void *, size_t, void *);

static listener programs_listener;
static cl_kernel being_launched;
static bool program_is_unbuilt;
static pl_range harness_range;

pl_trace_function pl_trace_next(const char *name) {
    const void *symbol = dlsym(RTLD_NEXT, name);
    pl_trace_function function = NULL;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

static void note_name(cl_mem memory, const char *name) {
    if (memory != NULL) {
        pl_trace_name_buffer(name);
    }
}

static void note_range(const pl_range *range) { harness_range = *range; }

__attribute__((constructor)) static void watch_the_harness(void) {
    pl_cl_watcher = (pl_cl_watch){.buffer = note_name, .launch = note_range};
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms) {
    pl_trace_send(PL_RECORD_USE, "", 0);
    return PL_REPLACED(clGetPlatformIDs)(num_entries, platforms, num_platforms);
}

// A profile is of the design that the host code would choose for a GPU.
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret) {
    const cl_int status = PL_REPLACED(clGetDeviceInfo)(device, param_name, param_value_size,
                                                       param_value, param_value_size_ret);
    if (status == CL_SUCCESS && param_name == CL_DEVICE_TYPE && param_value != NULL &&
        pl_stream_is_wanted()) {
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
    }
    return status;
}

// Oclgrind tells a context's listener of every call that fails.
static void CL_CALLBACK hear_failure(const char *message, const void *detail, size_t bytes,
                                     void *data) {
    static pl_report last;
    pl_report report = {.kind = PL_REPORT_API,
                        .seen = program_is_unbuilt ? PL_SEEN_UNBUILT : 0U,
                        .launches_before = pl_traced.launches};
    pl_format(report.message, sizeof report.message, "%s", message);
    cl_kernel kernel = being_launched;
    being_launched = NULL;
    if (kernel != NULL) {
        clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof report.first.kernel,
                        report.first.kernel, NULL);
    }
    if (strcmp(report.message, last.message) != 0 ||
        strcmp(report.first.kernel, last.first.kernel) != 0) {
        pl_trace_send(PL_RECORD_REPORT, &report, sizeof report);
        last = report;
    }
    if (programs_listener != NULL) {
        programs_listener(message, detail, bytes, data);
    }
}

static listener listen_before(listener own) {
    pl_trace_send(PL_RECORD_USE, "", 0);
    programs_listener = own;
    return hear_failure;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices, listener pfn_notify, void *user_data,
                           cl_int *errcode_ret) {
    return PL_REPLACED(clCreateContext)(properties, num_devices, devices, listen_before(pfn_notify),
                                        user_data, errcode_ret);
}

cl_context clCreateContextFromType(const cl_context_properties *properties,
                                   cl_device_type device_type, listener pfn_notify, void *user_data,
                                   cl_int *errcode_ret) {
    return PL_REPLACED(clCreateContextFromType)(properties, device_type, listen_before(pfn_notify),
                                                user_data, errcode_ret);
}

static void report_build(cl_program program) {
    size_t source_bytes = 0;
    size_t log_bytes = 0;
    clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &source_bytes);
    clGetProgramBuildInfo(program, NULL, CL_PROGRAM_BUILD_LOG, 0, NULL, &log_bytes);
    char *source = pl_trace_memory(source_bytes, 1);
    char *log = pl_trace_memory(log_bytes, 1);
    clGetProgramInfo(program, CL_PROGRAM_SOURCE, source_bytes, source, NULL);
    clGetProgramBuildInfo(program, NULL, CL_PROGRAM_BUILD_LOG, log_bytes, log, NULL);
    const char *error = strstr(log, "error: ");
    while (error != NULL && error > log && error[-1] != '\n') {
        error--;
    }
    pl_report report = {
        .kind = PL_REPORT_BUILD,
        .first = {.program = pl_hash(0, source, strlen(source)), .kernel = "source"}};
    pl_format(report.message, sizeof report.message, "%s", error != NULL ? error : log);
    pl_trace_send(PL_RECORD_SOURCE, source, strlen(source) + 1);
    pl_trace_send(PL_RECORD_REPORT, &report, sizeof report);
    free(source);
    free(log);
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
                      void *user_data) {
    const cl_int status = PL_REPLACED(clBuildProgram)(program, num_devices, device_list, options,
                                                      pfn_notify, user_data);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        report_build(program);
    }
    return status;
}

// Oclgrind says only that the kernel was not found.
cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret) {
    cl_build_status status = CL_BUILD_SUCCESS;
    if (program != NULL) {
        clGetProgramBuildInfo(program, NULL, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL);
    }
    program_is_unbuilt = status == CL_BUILD_NONE;
    cl_kernel kernel = PL_REPLACED(clCreateKernel)(program, kernel_name, errcode_ret);
    program_is_unbuilt = false;
    return kernel;
}

static void report_enqueued(cl_kernel kernel) {
    pl_report report = {.kind = PL_REPORT_ENQUEUED};
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof report.first.kernel,
                    report.first.kernel, NULL);
    pl_trace_send(PL_RECORD_REPORT, &report, sizeof report);
}

// Left to choose, Oclgrind makes groups of one, in which no fault of local memory can show. This
// chooses as a driver would: the largest sides that divide the range.
static void choose_group(cl_kernel kernel, cl_uint dimensions, const size_t *global,
                         size_t local[3]) {
    clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 3 * sizeof *local,
                             local, NULL);
    const bool required = local[0] != 0;
    size_t room = CHOSEN_GROUP;
    for (cl_uint i = 0; i < dimensions && !required; i++) {
        local[i] = room;
        while (global[i] % local[i] != 0) {
            local[i]--;
        }
        room /= local[i];
    }
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    size_t chosen[3] = {0};
    if (local_work_size == NULL && kernel != NULL && global_work_size != NULL && work_dim <= 3) {
        choose_group(kernel, work_dim, global_work_size, chosen);
        local_work_size = chosen;
    }
    // Oclgrind runs nothing until it must, and the harness's range is for this launch alone.
    const bool by_harness = harness_range.global[0] != 0;
    if (by_harness) {
        clFinish(command_queue);
    }
    being_launched = kernel;
    cl_event made = NULL;
    cl_int status = PL_REPLACED(clEnqueueNDRangeKernel)(
        command_queue, kernel, work_dim, global_work_offset, global_work_size, local_work_size,
        num_events_in_wait_list, event_wait_list, &made);
    being_launched = NULL;
    if (status == CL_SUCCESS && !by_harness) {
        report_enqueued(kernel);
    }
    memcpy(pl_traced.range.wanted, harness_range.global, sizeof pl_traced.range.wanted);
    status = pl_queues_add(status, command_queue, &made, event, by_harness);
    memset(pl_traced.range.wanted, 0, sizeof pl_traced.range.wanted);
    harness_range = (pl_range){0};
    return status;
}
