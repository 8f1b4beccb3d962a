/* ecotone-mpi: a sweep over the ranks of an MPI job, on a folder that they all see. Rank 0 is
 * `ecotone sweep` with one worker, and also deals a run to each other rank as it comes free. */
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/sweep.h"
#include "study/sweep_run.h"

#include <mpi.h>
#include <signal.h>
#include <unistd.h>

/* A rank asks for work by handing back its last run, and NO_RUN as an answer dismisses it. */
enum { TAG_ASK, TAG_RESIGN, TAG_ANSWER };
#define NO_RUN UINT64_MAX

enum { NAP_MICROSECONDS = 500 };

static struct {
    int rank, size;
    int local_rank, local_size; /* on this host */
    int helpers;                /* that rank 0 has yet to dismiss */
} job;

/* `pool` is NULL once the sweep is over, however it ended. */
static void serve(WorkerPool *pool)
{
    MPI_Status from;
    for (int waiting = 0;
         MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &from), waiting;) {
        uint64_t run = NO_RUN;
        MPI_Recv(&run, 1, MPI_UINT64_T, from.MPI_SOURCE, from.MPI_TAG, MPI_COMM_WORLD, &from);
        if (pool && run != NO_RUN)
            worker_pool_run_done(pool, run);
        if (!pool || from.MPI_TAG == TAG_RESIGN || !worker_pool_take_run(pool, &run))
            run = NO_RUN;
        job.helpers -= run == NO_RUN;
        MPI_Send(&run, 1, MPI_UINT64_T, from.MPI_SOURCE, TAG_ANSWER, MPI_COMM_WORLD);
    }
}

/* A blocking receive would spin, and take a core from whoever shares it. */
static uint64_t ask(uint64_t last, bool resigns)
{
    MPI_Send(&last, 1, MPI_UINT64_T, 0, resigns ? TAG_RESIGN : TAG_ASK, MPI_COMM_WORLD);
    for (int come = 0; MPI_Iprobe(0, TAG_ANSWER, MPI_COMM_WORLD, &come, MPI_STATUS_IGNORE), !come;)
        usleep(NAP_MICROSECONDS);
    uint64_t run = NO_RUN;
    MPI_Recv(&run, 1, MPI_UINT64_T, 0, TAG_ANSWER, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return run;
}

/* The ranks of a host share its cores, and take its GPUs in turn. */
static Options with_own_share(Options options)
{
    Hardware *hardware = &options.request.hardware;
    int share = (int)sysconf(_SC_NPROCESSORS_ONLN) / job.local_size;
    hardware->cpu.threads = CLAMP(share, 1, hardware->cpu.threads);
    if (hardware->backend != BACKEND_CPU && !hardware->device_is_chosen)
        hardware->device = job.local_rank % MAX(gpu_count(), 1);
    return options;
}

static bool lead(const Options *options, Error *error)
{
    Options own = with_own_share(*options);
    return cli_sweep(&own, &(Cluster){serve, job.size}, error);
}

/* It is dealt a run only if rank 0 found the options sound, and has recorded the plan. */
static bool help(const Options *options, uint64_t run, Error *error)
{
    const Request request = with_own_share(*options).request;
    Sweep sweep;
    bool sound = sweep_load(&sweep, request.out ? request.out : request.source, error);
    for (; run != NO_RUN; run = ask(run, !sound || signals_received()))
        sound = sound && sweep_run_execute(&sweep, run, &request, error);
    sweep_free(&sweep);
    return sound;
}

static int be_helper(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN);
    signals_catch();
    signals_set_silent(true); /* rank 0 speaks for the job */
    uint64_t run = ask(NO_RUN, false);
    Options options = {0};
    Error error;
    bool sound =
        run == NO_RUN || (options_parse(&options, command_rows, FOR_SWEEP, argc, argv, &error) &&
                          help(&options, run, &error));
    options_free(&options);
    if (!sound)
        cli_message("rank %d: %s", job.rank, error.text);
    return sound ? STATUS_DONE : STATUS_FAILED;
}

static int be_leader(int argc, char **argv, bool named)
{
    const CommandRow *row = command_rows;
    while (row->kind != FOR_SWEEP)
        row++;
    CommandRow command = *row;
    command.perform = lead;
    int status = STATUS_BAD_INPUT;
    if (named || (argc == 2 && argv[1][0] == '-'))
        status = cli_perform(&command, argc, argv);
    else
        cli_message("ecotone-mpi has one command, as in 'mpiexec -n 8 ecotone-mpi sweep ...'");
    for (; job.helpers > 0; usleep(NAP_MICROSECONDS))
        serve(NULL);
    return status;
}

int main(int argc, char **argv)
{
    int threading = 0;
    MPI_Comm host;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &job.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &job.size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_rank(host, &job.local_rank);
    MPI_Comm_size(host, &job.local_size);
    MPI_Comm_free(&host);
    job.helpers = job.size - 1;

    int named = argc > 1 && strcmp(argv[1], "sweep") == 0;
    int status = job.rank == 0 ? be_leader(argc - named, argv + named, named)
                               : be_helper(argc - named, argv + named);
    MPI_Finalize();
    return status;
}
