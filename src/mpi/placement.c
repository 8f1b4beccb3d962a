#include "mpi/placement.h"

#include "base/affinity.h"
#include "base/cgroup.h"

#include <mpi.h>
#include <stdlib.h>

Placement placement_divide_host(void)
{
    Placement placement;
    MPI_Comm host;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_rank(host, &placement.local_rank);
    MPI_Comm_size(host, &placement.local_size);
    cpu_set_t own;
    CPU_ZERO(&own);
    sched_getaffinity(0, sizeof own, &own);
    cpu_set_t *allowed = calloc((size_t)placement.local_size, sizeof *allowed);
    if (!allowed)
        MPI_Abort(MPI_COMM_WORLD, STATUS_FAILED);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, allowed, sizeof own, MPI_BYTE, host);
    MPI_Comm_free(&host);
    cpu_set_t share = affinity_share(allowed, placement.local_size, placement.local_rank);
    free(allowed);
    if (CPU_COUNT(&share) > 0)
        sched_setaffinity(0, sizeof share, &share);
    placement.cores =
        (int)fmax(fmin(CPU_COUNT(&share), cgroup_cores("") / placement.local_size), 1);
    return placement;
}

HostSharing placement_apply(const Placement *placement, Hardware *hardware)
{
    int ranks = placement->local_size;
    hardware->cpu.threads = MIN(hardware->cpu.threads, placement->cores);
    int gpus = hardware->backend != BACKEND_CPU && !hardware->device_is_chosen ? gpu_count() : 0;
    hardware->device = gpus ? placement->local_rank % gpus : hardware->device;
    return (HostSharing){ranks, gpus ? (ranks + gpus - 1) / gpus : ranks};
}

/* mpiexec comes before srun, since within a Slurm job it starts its own helpers through srun. */
bool placement_check_launcher(int world_size, bool *is_first, Error *error)
{
    static const char other_mpi[] = "use the mpiexec of the MPI that built ecotone-mpi";
    static const struct {
        const char *size, *rank, *advice;
    } launchers[] = {{"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK", other_mpi},
                     {"PMI_SIZE", "PMI_RANK", other_mpi},
                     {"SLURM_STEP_NUM_TASKS", "SLURM_PROCID",
                      "give srun --mpi=pmi2 for MPICH, or --mpi=pmix for Open MPI; 'srun "
                      "--mpi=list' shows the choices"}};
    for (size_t i = 0; world_size == 1 && i < COUNT_OF(launchers); i++) {
        const char *size = getenv(launchers[i].size);
        const char *rank = getenv(launchers[i].rank);
        if (!size)
            continue;
        *is_first = !rank || strcmp(rank, "0") == 0;
        return strtol(size, NULL, 10) <= 1 ||
               error_input(error, "%.20s tasks were started, but MPI has not joined them (%s)",
                           size, launchers[i].advice);
    }
    return true;
}
