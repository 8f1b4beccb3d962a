/* The limits that a container or a batch system has set, by either version of Linux's cgroups. */
#pragma once

/* Each is the tightest on this process's group and on those that hold it, or INFINITY. `root` is
 * where /proc and /sys are, and is empty outside the tests. */
double cgroup_cores(const char *root);
double cgroup_bytes(const char *root);
