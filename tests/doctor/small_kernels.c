// Preloaded, it makes every device allow a kernel fewer work-items than the device's own limit, as
// a GPU does when the kernel needs many registers.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <dlfcn.h>

enum { LIMIT = 64 };

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void *to,
                                size_t *size) {
    __typeof__(&clGetKernelWorkGroupInfo) real = dlsym(RTLD_NEXT, "clGetKernelWorkGroupInfo");
    const cl_int status = real(kernel, device, what, room, to, size);
    if (what == CL_KERNEL_WORK_GROUP_SIZE && to != NULL) {
        *(size_t *)to = LIMIT;
    }
    return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint count, const cl_event *after, cl_event *event) {
    size_t items = 1;
    for (cl_uint i = 0; local != NULL && i < rank; i++) {
        items *= local[i];
    }
    __typeof__(&clEnqueueNDRangeKernel) real = dlsym(RTLD_NEXT, "clEnqueueNDRangeKernel");
    return items > LIMIT ? CL_INVALID_WORK_GROUP_SIZE
                         : real(queue, kernel, rank, offset, global, local, count, after, event);
}
