/* Reads the CPU and memory limits that a container or batch system set with cgroups v1 or v2. */
#pragma once

/* Each returns the lowest limit on this process's cgroup and its ancestors, or INFINITY. `root` is
 * the folder that holds /proc and /sys, and is "" outside the tests. */
double cgroup_cores(const char *root);
double cgroup_bytes(const char *root);
