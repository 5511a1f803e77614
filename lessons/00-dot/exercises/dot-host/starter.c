#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static const char *source = "kernel void dot_product(int n, global const int *x, global const int "
                            "*y, global int *result) {\n"
                            "    const int i = get_global_id(0);\n"
                            "    if (i < n) atomic_add(result, x[i] * y[i]);\n"
                            "}\n";

static void check(cl_int status, const char *step) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s failed with error %d\n", step, status);
        exit(1);
    }
}

static cl_int dot(cl_int n, cl_int *x, cl_int *y) {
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
    cl_kernel kernel = clCreateKernel(program, "dot_product", &status);
    check(status, "finding the kernel");

    cl_int result = 0;
    cl_mem on_x = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof *x, x, &status);
    check(status, "making x");
    cl_mem on_y = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof *y, y, &status);
    check(status, "making y");
    cl_mem on_result =
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof result, &result, &status);
    check(status, "making the result");

    // TODO: set the kernel's four arguments.
    // TODO: launch a work-item for each of the n terms, in groups of 64.
    // TODO: read on_result back into `result`.

    clReleaseMemObject(on_x);
    clReleaseMemObject(on_y);
    clReleaseMemObject(on_result);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return result;
}

int main(int argc, char **argv) {
    const cl_int n = argc == 2 ? (cl_int)strtol(argv[1], NULL, 10) : 0;
    cl_int *both = n > 0 ? malloc(2 * sizeof *both * n) : NULL;
    if (both == NULL) {
        fputs("usage: dot-host N, with N from 1 to what memory allows\n", stderr);
        return 2;
    }
    for (int i = 0; i < n; i++) {
        both[i] = i % 7;
        both[n + i] = i % 5;
    }
    printf("dot = %d\n", dot(n, both, both + n));
    free(both);
    return 0;
}
