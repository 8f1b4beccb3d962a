#include "core/machine.h"

#include <limits.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* A limit is "N", or "N PERIOD" for a share of time. Anything else, such as "max", is no limit. */
static double parse_limit(const char *text)
{
    char *rest = NULL;
    double amount = strtod(text, &rest);
    double period = strtod(rest, NULL);
    if (amount <= 0)
        return HUGE_VAL;
    return period > 0 ? amount / period : amount;
}

static double read_limit(const char *group, const char *name)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", group, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return HUGE_VAL;
    char line[64];
    double limit = fgets(line, sizeof line, file) ? parse_limit(line) : HUGE_VAL;
    fclose(file);
    return limit;
}

/* The tightest limit on our group of the unified hierarchy and on those that hold it. */
static double cgroup_limit(const char *name)
{
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return HUGE_VAL;
    char line[PATH_MAX];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = strncmp(line, "0::", 3) == 0;
    fclose(file);
    if (!found)
        return HUGE_VAL;

    char *group = line + 3;
    double limit = HUGE_VAL;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        limit = fmin(limit, read_limit(group, name));
    }
    return limit;
}

int machine_cores(void)
{
    double cores = fmin(omp_get_max_threads(), cgroup_limit("cpu.max"));
    const char *slurm = getenv("SLURM_CPUS_PER_TASK");
    if (slurm)
        cores = fmin(cores, parse_limit(slurm));
    return (int)fmax(cores, 1);
}

size_t machine_memory(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return (size_t)fmin(bytes, cgroup_limit("memory.max"));
}

Vectors machine_vectors(void)
{
#ifdef __x86_64__
#define HAS(feature) __builtin_cpu_supports(feature)
    if (HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl") && HAS("avx512vnni") &&
        HAS("avx512vpopcntdq"))
        return VECTORS_AVX512;
    if (HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt"))
        return VECTORS_AVX2;
#endif
    return VECTORS_NONE;
}

double machine_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
