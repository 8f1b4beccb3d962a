/* ecotone-mpi: runs a sweep on the ranks of an MPI job, in a folder that they all share. Rank 0
 * runs `ecotone sweep` itself, and hands a run to each rank that asks for one. */
#include "base/affinity.h"
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/sweep.h"
#include "config/world_source.h"
#include "mpi/placement.h"
#include "sweep/plan_file.h"
#include "sweep/run.h"

#include <mpi.h>
#include <signal.h>
#include <unistd.h>

/* A sweep is one round of runs, or with --refine several, each with a longer plan. A rank sends
 * TAG_JOIN for its first run of a round, and then reads the plan. It asks for more with
 * TAG_REQUEST. Rank 0 answers both with a run or NO_RUN, but delays the answer to TAG_JOIN until
 * there is a run or the sweep is over. TAG_DONE holds a run that is over, and TAG_EXIT is a rank's
 * last message. */
enum { TAG_JOIN, TAG_REQUEST, TAG_REPLY, TAG_DONE, TAG_EXIT };
#define NO_RUN UINT64_MAX

typedef struct {
    uint64_t run;
    uint64_t round; /* identified by the number of runs in its plan */
} Message;

enum { POLL_MICROSECONDS = 500 };

static struct {
    int rank, size;
    Placement placement;
    bool has_announced;
    int workers; /* ranks that rank 0 has not yet heard exit */
} job;

static void send_message(Message message, int rank, int tag)
{
    MPI_Send(&message, 2, MPI_UINT64_T, rank, tag, MPI_COMM_WORLD);
}

static bool has_message(int tag, MPI_Status *from)
{
    int waiting = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, &waiting, from);
    return waiting;
}

static Message receive_message(const MPI_Status *from)
{
    Message message;
    MPI_Recv(&message, 2, MPI_UINT64_T, from->MPI_SOURCE, from->MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
}

/* Handles all pending messages. `queue` is NULL once the sweep is over, however it ended. */
static void serve_workers(SweepQueue *queue)
{
    MPI_Status from;
    while (has_message(TAG_DONE, &from)) {
        Message message = receive_message(&from);
        if (queue)
            sweep_queue_done(queue, message.run);
    }
    while (has_message(TAG_REQUEST, &from)) {
        Message message = receive_message(&from);
        if (!queue || message.round != queue->end || !sweep_queue_take(queue, &message.run))
            message.run = NO_RUN;
        send_message(message, from.MPI_SOURCE, TAG_REPLY);
    }
    for (uint64_t run = NO_RUN;
         has_message(TAG_JOIN, &from) && (!queue || sweep_queue_take(queue, &run));) {
        receive_message(&from);
        send_message((Message){run, queue ? queue->end : 0}, from.MPI_SOURCE, TAG_REPLY);
    }
    for (; !queue && has_message(TAG_EXIT, &from); job.workers--)
        receive_message(&from);
}

/* Polls for the reply, since a blocking receive would spin and starve others on the same core. */
static Message ask_for_run(int tag, uint64_t round)
{
    MPI_Status from;
    send_message((Message){NO_RUN, round}, 0, tag);
    while (!has_message(TAG_REPLY, &from))
        usleep(POLL_MICROSECONDS);
    return receive_message(&from);
}

static bool lead_sweep(const Options *options, Error *error)
{
    bool is_first = true;
    if (options->sweep.shards == 0 && !placement_check_launcher(job.size, &is_first, error))
        return !is_first;
    Options own = *options;
    const RemoteWorkers remote = {serve_workers, job.size,
                                  placement_apply(&job.placement, &own.request.hardware)};
    return cli_sweep(&own, &remote, error);
}

typedef struct {
    Sweep sweep;
    Request request;
    uint64_t first_run; /* received before the pool started; NO_RUN once a worker has it */
    uint64_t round;
} RankRuns;

static bool execute_run(void *context, uint64_t run, Worker *worker, Error *error)
{
    RankRuns *runs = context;
    return sweep_run_execute(&runs->sweep, run, &runs->request, worker, error);
}

static bool take_run(void *context, uint64_t *run)
{
    RankRuns *runs = context;
    *run = runs->first_run != NO_RUN || signals_received()
               ? runs->first_run
               : ask_for_run(TAG_REQUEST, runs->round).run;
    runs->first_run = NO_RUN;
    return *run != NO_RUN;
}

static void finish_run(void *context UNUSED, uint64_t run)
{
    send_message((Message){run}, 0, TAG_DONE);
}

/* A rank gets a run only after rank 0 has validated the options and saved the plan. */
static bool execute_runs(RankRuns *runs, const Options *options, Error *error)
{
    runs->request = options->request;
    HostSharing sharing = placement_apply(&job.placement, &runs->request.hardware);
    const Request *request = &runs->request;
    if (world_source_is_file(request->source)) /* naming it is consent on this host too */
        world_source_build(request->source, &(Error){0});
    if (!sweep_load(&runs->sweep, request->out ? request->out : request->source, error))
        return false;
    if (sweep_runs(&runs->sweep) < runs->round)
        return error_failed(error, "this host sees an older plan in %s than rank 0 does",
                            runs->sweep.directory.path.text);
    uint64_t share =
        sweep_queue_of(&runs->sweep, &options->sweep, 0).total / (uint64_t)job.size + 1;
    const Jobs jobs = {sweep_job_size(&runs->sweep, share), runs, execute_run, take_run,
                       finish_run};
    WorkerPool *pool = worker_pool_start(&jobs, &request->hardware, sharing, error);
    if (pool && !job.has_announced)
        cli_announce_rank(job.rank, pool);
    job.has_announced = true;
    return pool && worker_pool_finish(pool, error);
}

static int worker_main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN);
    signals_catch();
    signals_set_silent(true); /* only rank 0 reports a signal */
    Options options = {0};
    Error error;
    bool ok = true;
    for (Message first;
         ok && !signals_received() && (first = ask_for_run(TAG_JOIN, 0)).run != NO_RUN;) {
        RankRuns runs = {.first_run = first.run, first.round};
        ok = (options.request.source ||
              options_parse(&options, command_rows, FOR_SWEEP, argc, argv, &error)) &&
             execute_runs(&runs, &options, &error);
        if (runs.first_run != NO_RUN)
            finish_run(&runs, runs.first_run);
        sweep_free(&runs.sweep);
    }
    send_message((Message){NO_RUN}, 0, TAG_EXIT);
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
    affinity_undo_openmp_binding(argv);
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &(int){0});
    MPI_Comm_rank(MPI_COMM_WORLD, &job.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &job.size);
    job.placement = placement_divide_host();
    job.workers = job.size - 1;

    int has_command = argc > 1 && strcmp(argv[1], "sweep") == 0;
    int status = job.rank == 0 ? leader_main(argc - has_command, argv + has_command, has_command)
                               : worker_main(argc - has_command, argv + has_command);
    /* MPICH 4.0 over TCP hangs in MPI_Finalize if one rank gets there well before another. */
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return status;
}
