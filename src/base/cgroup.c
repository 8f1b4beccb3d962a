#include "base/cgroup.h"

#include "base/portable.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Version 2 has one hierarchy, with no controller in its name. */
typedef struct {
    const char *controller;
    const char *amount, *period; /* files; the period may instead follow the amount */
} Limit;

/* "max", -1 and a missing file are all 0. */
static double read_number(const char *folder, const char *name, double *next)
{
    char line[3 * PATH_MAX];
    snprintf(line, sizeof line, "%s/%s", folder, name);
    FILE *file = fopen(line, "re");
    char *rest = file && fgets(line, sizeof line, file) ? line : "";
    if (file)
        fclose(file);
    double number = strtod(rest, &rest);
    *next = strtod(rest, NULL);
    return fmax(number, 0);
}

static double limit_in(const char *folder, const Limit *limit)
{
    double period = 0;
    double amount = read_number(folder, limit->amount, &period);
    if (limit->period)
        period = read_number(folder, limit->period, &(double){0});
    return amount == 0 ? HUGE_VAL : period > 0 ? amount / period : amount;
}

static bool lists(char *controllers, const char *controller)
{
    while (controllers) {
        if (strcmp(strsep(&controllers, ","), controller) == 0)
            return true;
    }
    return false;
}

/* A line of /proc/self/cgroup is NUMBER:CONTROLLERS:GROUP. */
static double tightest(const char *root, const Limit *limit)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    double least = HUGE_VAL;
    while (file && fgets(line, sizeof line, file)) {
        char *group = line;
        strsep(&group, ":");
        if (!lists(strsep(&group, ":"), limit->controller) || !group)
            continue;
        for (char *end = strchrnul(group, '\n'); end; end = strrchr(group, '/')) {
            char folder[2 * PATH_MAX];
            *end = '\0';
            snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, limit->controller,
                     group);
            least = fmin(least, limit_in(folder, limit));
        }
    }
    if (file)
        fclose(file);
    return least;
}

double cgroup_cores(const char *root)
{
    return fmin(tightest(root, &(Limit){"", "cpu.max"}),
                tightest(root, &(Limit){"cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"}));
}

double cgroup_bytes(const char *root)
{
    return fmin(tightest(root, &(Limit){"", "memory.max"}),
                tightest(root, &(Limit){"memory", "memory.limit_in_bytes"}));
}
