#include "run/machine.h"

#include "base/files.h"

#include <parlab/version.h>

#include <parlab/sizes.h>

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

int32_t pl_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    return (int32_t)pl_max(1, sysconf(_SC_NPROCESSORS_ONLN));
}

// sysconf() would give all of a socket's level 3, of which a core may reach only a part.
int64_t pl_cache_bytes(int32_t level) {
    pl_text size = {0};
    pl_error ignored = {0};
    pl_file_read(
        pl_short_text_of("/sys/devices/system/cpu/cpu0/cache/index%d/size", level == 1 ? 0 : level)
            .text,
        1U << 16U, &size, &ignored);
    const int64_t kib = strtoll(pl_text_string(&size), NULL, 10);
    pl_text_free(&size);
    return 1024 * kib;
}

// These are the instructions that common/cmake/Widths.cmake allows.
int32_t pl_machine_vector_bits(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
        return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                       __builtin_cpu_supports("avx512dq")
                   ? 512
                   : 256;
    }
#endif
    return 128;
}

// Leaves the name alone where the system does not tell.
static void find_cpu_name(char *name, size_t size) {
#ifdef __APPLE__
    sysctlbyname("machdep.cpu.brand_string", name, &size, NULL, 0);
#else
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (file == NULL) {
        return;
    }
    char line[256];
    while (fgets(line, sizeof line, file) != NULL) {
        const char *value = strstr(line, ": ");
        if (pl_starts_with(line, "model name") && value != NULL) {
            pl_format(name, size, "%.*s", (int)strcspn(value + 2, "\n"), value + 2);
            break;
        }
    }
    fclose(file);
#endif
}

bool pl_machine_is_busy(int32_t threads) {
    // "0.20 0.18 0.12 1/80 11206": the number before the slash counts the threads that want a core.
    pl_text load = {0};
    pl_error none = {0};
    pl_file_read("/proc/loadavg", 256, &load, &none);
    pl_strings fields = {0};
    pl_strings_split(&fields, pl_text_string(&load), " /");
    const int64_t others = fields.count > 3 ? strtoll(fields.items[3], NULL, 10) - 1 : 0;
    pl_strings_free(&fields);
    pl_text_free(&load);
    const int64_t cores = sysconf(_SC_NPROCESSORS_ONLN);
    return others + pl_min(threads, cores) > cores;
}

pl_machine pl_machine_describe(void) {
    pl_machine machine = {.cores = pl_core_count(),
                          .memory_bytes = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE),
                          .compiler = PL_COMPILER_NAME,
                          .flags = PL_COMPILER_FLAGS,
                          .version = PL_VERSION};
    struct utsname system;
    if (uname(&system) == 0) {
        pl_format(machine.system, sizeof machine.system, "%s %s %s", system.sysname, system.release,
                  system.machine);
        pl_format(machine.cpu, sizeof machine.cpu, "%s", system.machine);
    }
    find_cpu_name(machine.cpu, sizeof machine.cpu);
    return machine;
}

pl_short_text pl_node_name(void) {
    pl_short_text name = {0};
    const char *given = getenv("SLURMD_NODENAME");
    if (given != NULL) {
        pl_format(name.text, sizeof name.text, "%s", given);
    } else {
        gethostname(name.text, sizeof name.text - 1);
    }
    return name;
}
