#include "base/affinity.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

void affinity_undo_openmp_binding(char **argv)
{
    static const char *const variables[] = {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY"};
    bool is_set = false;
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        is_set |= getenv(variables[i]) != NULL;
    if (!is_set || omp_get_num_places() == 0)
        return;
    cpu_set_t cores;
    CPU_ZERO(&cores);
    for (int place = 0; place < omp_get_num_places(); place++) {
        int ids[CPU_SETSIZE];
        if (omp_get_place_num_procs(place) > CPU_SETSIZE)
            return;
        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < omp_get_place_num_procs(place); i++)
            CPU_SET((size_t)ids[i], &cores);
    }
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        unsetenv(variables[i]);
    sched_setaffinity(0, sizeof cores, &cores);
    execv((const char *)getauxval(AT_EXECFN), argv); /* NOLINT(performance-no-int-to-ptr) */
}

static int count_sharers(const cpu_set_t *allowed, int count, size_t core)
{
    int sharers = 0;
    for (int i = 0; i < count; i++)
        sharers += CPU_ISSET(core, &allowed[i]) != 0;
    return sharers;
}

/* The cores with the fewest takers go first, each to the taker that has the fewest so far. */
cpu_set_t affinity_share(const cpu_set_t *allowed, int count, int own)
{
    cpu_set_t share;
    CPU_ZERO(&share);
    int sharers[CPU_SETSIZE];
    int taken[CPU_SETSIZE] = {0};
    count = MIN(count, CPU_SETSIZE);
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        sharers[core] = count_sharers(allowed, count, core);
    for (int takers = 1; takers <= count; takers++) {
        for (size_t core = 0; core < CPU_SETSIZE; core++) {
            int best = -1;
            for (int i = 0; sharers[core] == takers && i < count; i++)
                best =
                    CPU_ISSET(core, &allowed[i]) && (best < 0 || taken[i] < taken[best]) ? i : best;
            if (best >= 0)
                taken[best]++;
            if (best == own)
                CPU_SET(core, &share);
        }
    }
    return share;
}
