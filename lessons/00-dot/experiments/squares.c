// A whole OpenCL program. It squares 100 numbers on the first device that it finds.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static const char *source = "kernel void square(int n, global int *x) {\n"
                            "    const int i = get_global_id(0);\n"
                            "    if (i < n) x[i] *= x[i];\n"
                            "}\n";

static void check(cl_int status, const char *step) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s failed with error %d\n", step, status);
        exit(1);
    }
}

int main(void) {
    const cl_int n = 100;
    cl_int x[100];
    for (int i = 0; i < n; i++) {
        x[i] = i;
    }

    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    cl_int status = CL_SUCCESS;
    check(clGetPlatformIDs(1, &platform, NULL), "finding a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "finding a device");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "making a context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "making a queue");

    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    check(clBuildProgram(program, 1, &device, "", NULL, NULL), "building the kernel");
    cl_kernel kernel = clCreateKernel(program, "square", &status);
    check(status, "finding the kernel");

    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof x, x, &status);
    check(status, "making a buffer");
    check(clSetKernelArg(kernel, 0, sizeof n, &n), "setting n");
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &buffer), "setting x");

    const size_t local = 64;
    const size_t global = (n + local - 1) / local * local;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL),
          "launching");
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof x, x, 0, NULL, NULL), "reading");
    printf("99 squared is %d\n", x[99]);

    clReleaseMemObject(buffer);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return 0;
}
