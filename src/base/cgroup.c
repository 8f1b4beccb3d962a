#include "base/cgroup.h"

#include "base/host_device.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The files that hold one limit. `controller` is "" for cgroup v2, which has one hierarchy. */
typedef struct {
    const char *controller;
    const char *amount, *period; /* file names; v2 puts the period in the amount's file */
} LimitFiles;

/* Reads a file's first two numbers. "max", -1 and a missing file all return 0, for no limit. */
static double read_number(const char *folder, const char *name, double *second)
{
    char line[3 * PATH_MAX];
    snprintf(line, sizeof line, "%s/%s", folder, name);
    FILE *file = fopen(line, "re");
    char *rest = file && fgets(line, sizeof line, file) ? line : "";
    if (file)
        fclose(file);
    double number = strtod(rest, &rest);
    *second = strtod(rest, NULL);
    return fmax(number, 0);
}

static double read_limit(const char *folder, const LimitFiles *limit)
{
    double period = 0;
    double amount = read_number(folder, limit->amount, &period);
    if (limit->period)
        period = read_number(folder, limit->period, &(double){0});
    return amount == 0 ? HUGE_VAL : period > 0 ? amount / period : amount;
}

static bool has_controller(char *controllers, const char *controller)
{
    while (controllers) {
        if (strcmp(strsep(&controllers, ","), controller) == 0)
            return true;
    }
    return false;
}

/* A line of /proc/self/cgroup is NUMBER:CONTROLLERS:GROUP. */
static double lowest_limit(const char *root, const LimitFiles *limit)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    double lowest = HUGE_VAL;
    while (file && fgets(line, sizeof line, file)) {
        char *group = line;
        strsep(&group, ":");
        if (!has_controller(strsep(&group, ":"), limit->controller) || !group)
            continue;
        for (char *end = strchrnul(group, '\n'); end; end = strrchr(group, '/')) {
            char folder[2 * PATH_MAX];
            *end = '\0';
            snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, limit->controller,
                     group);
            lowest = fmin(lowest, read_limit(folder, limit));
        }
    }
    if (file)
        fclose(file);
    return lowest;
}

double cgroup_cores(const char *root)
{
    return fmin(lowest_limit(root, &(LimitFiles){"", "cpu.max"}),
                lowest_limit(root, &(LimitFiles){"cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"}));
}

double cgroup_bytes(const char *root)
{
    return fmin(lowest_limit(root, &(LimitFiles){"", "memory.max"}),
                lowest_limit(root, &(LimitFiles){"memory", "memory.limit_in_bytes"}));
}
