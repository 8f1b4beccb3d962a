/* ecotone-mpi: runs a sweep on the ranks of an MPI job, in a folder that they all share. Rank 0
 * runs `ecotone sweep` with one worker thread, and hands a run to each rank that asks for one. */
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/sweep.h"
#include "config/world_source.h"
#include "study/sweep_run.h"

#include <mpi.h>
#include <signal.h>
#include <unistd.h>

/* A request holds the run that the rank has just done. A reply of NO_RUN tells the rank to exit. */
enum { TAG_REQUEST, TAG_QUIT, TAG_REPLY };
#define NO_RUN UINT64_MAX

enum { POLL_MICROSECONDS = 500 };

static struct {
    int rank, size;
    int local_rank, local_size; /* on this host */
    int workers;                /* ranks that rank 0 has not yet told to exit */
} job;

/* Answers all pending requests. `pool` is NULL once the sweep is over, however it ended. */
static void serve_workers(WorkerPool *pool)
{
    MPI_Status from;
    for (int waiting = 0;
         MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &from), waiting;) {
        uint64_t run = NO_RUN;
        MPI_Recv(&run, 1, MPI_UINT64_T, from.MPI_SOURCE, from.MPI_TAG, MPI_COMM_WORLD, &from);
        if (pool && run != NO_RUN)
            worker_pool_run_done(pool, run);
        if (!pool || from.MPI_TAG == TAG_QUIT || !worker_pool_take_run(pool, &run))
            run = NO_RUN;
        job.workers -= run == NO_RUN;
        MPI_Send(&run, 1, MPI_UINT64_T, from.MPI_SOURCE, TAG_REPLY, MPI_COMM_WORLD);
    }
}

/* Polls for the reply, since a blocking receive would spin and starve others on the same core. */
static uint64_t request_run(uint64_t last, bool quit)
{
    MPI_Send(&last, 1, MPI_UINT64_T, 0, quit ? TAG_QUIT : TAG_REQUEST, MPI_COMM_WORLD);
    for (int ready = 0;
         MPI_Iprobe(0, TAG_REPLY, MPI_COMM_WORLD, &ready, MPI_STATUS_IGNORE), !ready;)
        usleep(POLL_MICROSECONDS);
    uint64_t run = NO_RUN;
    MPI_Recv(&run, 1, MPI_UINT64_T, 0, TAG_REPLY, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return run;
}

/* The ranks on one host divide its cores evenly, and are assigned its GPUs round-robin. */
static Options options_for_rank(Options options)
{
    Hardware *hardware = &options.request.hardware;
    int share = (int)sysconf(_SC_NPROCESSORS_ONLN) / job.local_size;
    hardware->cpu.threads = CLAMP(share, 1, hardware->cpu.threads);
    if (hardware->backend != BACKEND_CPU && !hardware->device_is_chosen)
        hardware->device = job.local_rank % MAX(gpu_count(), 1);
    return options;
}

static bool lead_sweep(const Options *options, Error *error)
{
    Options own = options_for_rank(*options);
    return cli_sweep(&own, &(RemoteWorkers){serve_workers, job.size}, error);
}

/* A rank gets a run only after rank 0 has validated the options and saved the plan. */
static bool execute_runs(const Options *options, uint64_t run, Error *error)
{
    const Request request = options_for_rank(*options).request;
    Sweep sweep;
    if (world_source_is_file(request.source)) /* naming it is consent on this host too */
        world_source_build(request.source, &(Error){0});
    bool ok = sweep_load(&sweep, request.out ? request.out : request.source, error);
    for (; run != NO_RUN; run = request_run(run, !ok || signals_received()))
        ok = ok && sweep_run_execute(&sweep, run, &request, error);
    sweep_free(&sweep);
    return ok;
}

static int worker_main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN);
    signals_catch();
    signals_set_silent(true); /* only rank 0 reports a signal */
    uint64_t run = request_run(NO_RUN, false);
    Options options = {0};
    Error error;
    bool ok =
        run == NO_RUN || (options_parse(&options, command_rows, FOR_SWEEP, argc, argv, &error) &&
                          execute_runs(&options, run, &error));
    options_free(&options);
    if (!ok)
        cli_message("rank %d: %s", job.rank, error.text);
    return ok ? STATUS_DONE : STATUS_FAILED;
}

static int leader_main(int argc, char **argv, bool has_command)
{
    const CommandRow *row = command_rows;
    while (row->kind != FOR_SWEEP)
        row++;
    CommandRow command = *row;
    command.execute = lead_sweep;
    int status = STATUS_BAD_INPUT;
    if (has_command || (argc == 2 && argv[1][0] == '-'))
        status = cli_execute(&command, argc, argv);
    else
        cli_message("ecotone-mpi has one command, as in 'mpiexec -n 8 ecotone-mpi sweep ...'");
    for (; job.workers > 0; usleep(POLL_MICROSECONDS))
        serve_workers(NULL);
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
    job.workers = job.size - 1;

    int has_command = argc > 1 && strcmp(argv[1], "sweep") == 0;
    int status = job.rank == 0 ? leader_main(argc - has_command, argv + has_command, has_command)
                               : worker_main(argc - has_command, argv + has_command);
    MPI_Finalize();
    return status;
}
