"""Measures the kernels of nsight.json with Nsight Compute, which cannot profile OpenCL itself.

    nsight.py record FOLDER     on any machine: saves each launch that parlab makes
    nsight.py measure FOLDER    on an NVIDIA GPU: prints nsight.json with fresh counters

NVIDIA's OpenCL compiler turns each kernel into PTX, which is then launched through CUDA: once
as written, with both of its optimisers off, and once as a driver would build it.
"""

import csv
import ctypes
import functools
import json
import os
import pathlib
import re
import shlex
import struct
import subprocess
import sys

HERE = pathlib.Path(__file__).resolve().parent
PARLAB = os.environ.get("PARLAB", HERE.parents[1] / "build/bin/parlab")
KERNELS = json.loads(pathlib.Path(os.environ.get("KERNELS", HERE / "nsight.json")).read_text())
METRICS = ["l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum",
           "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
           "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum",
           "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
           "smsp__inst_executed_op_shared_ld.sum",
           "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum",
           "smsp__inst_executed_op_shared_st.sum",
           "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum"]
FORMS = {"as_written": ("-cl-opt-disable", "-O0"), "optimised": ("", "-O3")}


def output(*command, **options):
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True,
                          **options).stdout


def record(folder):
    folder.mkdir()
    shim = folder / "launches.so"
    output("cc", "-shared", "-fPIC", "-D_GNU_SOURCE", "-DCL_TARGET_OPENCL_VERSION=120",
           HERE / "launches.c", "-lOpenCL", "-o", shim)
    for number, kernel in enumerate(KERNELS):
        words = shlex.split(kernel["command"])
        profile = json.loads(output(PARLAB, "profile", *words, "--json", "-", cwd=HERE))
        own = folder / str(number)
        own.mkdir()
        rival = ["--variant", "serial/naive"] if "--file" in words else []
        output(PARLAB, "run", *words, *rival, "--repeat", 1, cwd=HERE,
               env={**os.environ, "LD_PRELOAD": str(shim), "LAUNCHES": str(own)})
        # `run` goes through them all several times.
        wanted = sum(each["launches"] for each in profile["kernels"])
        output("rm", "-rf", *(path for path in own.iterdir() if int(path.name) >= wanted))


@functools.cache
def ptx_of(source, options):
    cl = ctypes.CDLL("libOpenCL.so.1")
    cl.clCreateContext.restype = cl.clCreateProgramWithSource.restype = ctypes.POINTER(ctypes.c_int)
    platform, device, size = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_size_t
    cl.clGetPlatformIDs(1, ctypes.byref(platform), None)
    cl.clGetDeviceIDs(platform, ctypes.c_uint64(4), 1, ctypes.byref(device), None)
    context = cl.clCreateContext(None, 1, ctypes.byref(device), None, None, None)
    program = cl.clCreateProgramWithSource(context, 1, ctypes.byref(ctypes.c_char_p(source)), None,
                                           None)
    assert cl.clBuildProgram(program, 1, ctypes.byref(device), options, None, None) == 0
    text = ctypes.create_string_buffer(1 << 24)
    binaries = 0x1166
    cl.clGetProgramInfo(program, binaries, size(8), (ctypes.c_void_p * 1)(ctypes.addressof(text)),
                        None)
    cl.clReleaseProgram(program)
    cl.clReleaseContext(context)
    return text.value.decode()


def launches(folder):
    return [(number, form, launch) for number in range(len(KERNELS)) for form in FORMS
            for launch in sorted((folder / str(number)).iterdir(), key=lambda path: int(path.name))]


def replay(folder):
    cuda = ctypes.CDLL("libcuda.so.1")
    context, module, function = (ctypes.c_void_p() for _ in range(3))
    assert cuda.cuInit(0) == cuda.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0) == 0
    cuda.cuCtxSetCurrent(context)
    for _, form, launch in launches(folder):
        status = cuda.cuModuleLoad(ctypes.byref(module), bytes(launch / f"{form}.cubin"))
        assert status == 0, (launch, status)
        assert cuda.cuModuleGetFunction(ctypes.byref(function), module,
                                        (launch / "name.0").read_bytes()) == 0
        values = []
        for path in sorted([*launch.glob("buffer.*"), *launch.glob("value.*")],
                           key=lambda path: int(path.suffix[1:])):
            data = path.read_bytes()
            values.append(ctypes.create_string_buffer(data if path.stem == "value" else 8))
            if path.stem == "buffer":
                cuda.cuMemAlloc_v2(values[-1], ctypes.c_size_t(len(data)))
                cuda.cuMemcpyHtoD_v2(ctypes.c_uint64.from_buffer(values[-1]), data,
                                     ctypes.c_size_t(len(data)))
        whole, group = ([side for side, in struct.iter_unpack("Q", path.read_bytes())] + [1, 1]
                        for path in (launch / "range.0", launch / "range.1"))
        pointers = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
        assert cuda.cuLaunchKernel(function, *(whole[i] // group[i] for i in range(3)), *group[:3],
                                   0, None, pointers, None) == 0, launch
        assert cuda.cuCtxSynchronize() == 0, launch


def for_cuda(ptx, launch):
    """CUDA loads nothing marked as OpenCL's, leaves unset the registers in which OpenCL passes the
    number of groups, and has no `constant` arguments: their bytes go into the module."""
    for name, number in re.findall(r"\.ptr \.const \.align \d+ (\w+_param_(\d+))", ptx):
        data = (launch / f"buffer.{number}").read_bytes()
        held = f".const .align 16 .b8 held{number}[] = {{{', '.join(map(str, data))}}};"
        ptx = re.sub(r"\.address_size 64", rf"\g<0>\n{held}", ptx)
        ptx = re.sub(rf"ld\.param\.u64\s+(%\w+), \[{name}\]", rf"mov.u64 \1, held{number}", ptx)
    ptx = re.sub(r"%envreg([678]);", lambda found: f"%nctaid.{'xyz'[int(found[1]) - 6]};", ptx)
    return re.sub(r", texmode_independent|\.ptr \.\w+ \.align \d+", "",
                  re.sub(r"%envreg[0-5];", "0;", ptx))


@functools.cache
def cubin_of(ptx, level, folder):
    (folder / "ptx").write_text(ptx)
    output("ptxas", "-arch=sm_90", level, folder / "ptx", "-o", folder / "cubin")
    return (folder / "cubin").read_bytes()


def measure(folder):
    for _, form, launch in launches(folder):
        flag, level = FORMS[form]
        ptx = ptx_of((launch / "source.0").read_bytes(),
                     (launch / "options.0").read_bytes() + b" " + flag.encode())
        (launch / f"{form}.cubin").write_bytes(cubin_of(for_cuda(ptx, launch), level, folder))
    table = output("ncu", "--clock-control", "none", "--csv", "--page", "raw", "--metrics",
                   ",".join(METRICS), sys.executable, __file__, "replay", folder)
    rows = list(csv.DictReader(line for line in table.splitlines() if line.startswith('"')))[1:]
    for kernel in KERNELS:
        kernel.update({form: [0] * len(METRICS) for form in FORMS})
    for (number, form, _), row in zip(launches(folder), rows, strict=True):
        for i, metric in enumerate(METRICS):
            KERNELS[number][form][i] += int(row[metric].replace(",", ""))
    print("[\n" + ",\n".join(json.dumps(kernel) for kernel in KERNELS) + "\n]")


if __name__ == "__main__":
    {"record": record, "measure": measure, "replay": replay}[sys.argv[1]](
        pathlib.Path(sys.argv[2]).resolve())
