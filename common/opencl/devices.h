// Finding and choosing OpenCL devices.
#ifndef PARLAB_OPENCL_DEVICES_H
#define PARLAB_OPENCL_DEVICES_H

#include <parlab/opencl.h>

enum { PL_MAX_DEVICES = 65 };

typedef struct {
    pl_device items[PL_MAX_DEVICES];
    int32_t count;
} pl_devices;

// Lists the devices of every platform. Finding none is PL_UNAVAILABLE, with the likely cause.
// This loads the drivers, so only a worker calls it; the parent uses pl_devices_list().
pl_status pl_devices_find(pl_devices *devices, pl_error *error);

// Refuses a choice that is not "", "cpu", "gpu" or a number.
pl_status pl_device_choice_check(const char *choice, pl_error *error);

// Chooses among the devices. "" is the default: PoCL, else any CPU, else the first device.
pl_status pl_device_choose(const pl_devices *devices, const char *choice, const pl_device **device,
                           pl_error *error);

static inline bool pl_device_is_simulated(const pl_device *device) {
    return pl_starts_with(device->platform_name, "Oclgrind");
}

#endif
