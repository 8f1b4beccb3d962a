#include "base/machine.h"

#include "base/cgroup.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

int machine_cores(void)
{
    double cores = fmin(omp_get_max_threads(), cgroup_cores(""));
    const char *slurm = getenv("SLURM_CPUS_PER_TASK");
    if (slurm && strtod(slurm, NULL) >= 1)
        cores = fmin(cores, strtod(slurm, NULL));
    return (int)fmax(cores, 1);
}

size_t machine_memory(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return (size_t)fmin(bytes, cgroup_bytes(""));
}

SimdLevel machine_simd_level(void)
{
#ifdef __x86_64__
#define HAS(feature) __builtin_cpu_supports(feature)
    if (HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl"))
        return HAS("avx512vbmi2") && HAS("avx512vnni") ? SIMD_VBMI2 : SIMD_AVX512;
    if (HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt"))
        return SIMD_AVX2;
#endif
    return SIMD_NONE;
}

double machine_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
