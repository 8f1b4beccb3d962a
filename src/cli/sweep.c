#include "cli/sweep.h"

#include "base/machine.h"
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/plot.h"
#include "cli/progress.h"
#include "cli/sweep_report.h"
#include "sweep/figures/plot.h"
#include "sweep/plan_file.h"
#include "sweep/run.h"

#include <inttypes.h>
#include <sys/utsname.h>
#include <unistd.h>

#define PROGRESS_SECONDS 0.25

enum { POLL_MICROSECONDS = 2000 };

typedef struct {
    const Sweep *sweep;
    const Request *request;
    SweepQueue queue;
} LocalRuns;

static bool execute_run(void *context, uint64_t run, Worker *worker, Error *error)
{
    LocalRuns *runs = context;
    bool ok = sweep_run_execute(runs->sweep, run, runs->request, worker, error);
    if (!ok)
        sweep_queue_close(&runs->queue);
    return ok;
}

static bool take_run(void *context, uint64_t *run)
{
    return sweep_queue_take(&((LocalRuns *)context)->queue, run);
}

static void finish_run(void *context, uint64_t run)
{
    sweep_queue_done(&((LocalRuns *)context)->queue, run);
}

static void warn_of_unused_gpu(const WorkerPool *pool)
{
    if (*worker_pool_gpu_problem(pool)->text)
        cli_message("a GPU is left out: %s", worker_pool_gpu_problem(pool)->text);
}

void cli_announce_rank(int rank, const WorkerPool *pool)
{
    struct utsname names;
    uname(&names);
    cli_message("rank %d on %s: %s", rank, names.nodename, worker_pool_description(pool).text);
    warn_of_unused_gpu(pool);
}

static void announce(const Sweep *sweep, WorkerPool *pool, const RemoteWorkers *remote)
{
    ShortText workers = remote
                            ? text_format("%d rank%s", remote->count, remote->count > 1 ? "s" : "")
                            : worker_pool_description(pool);
    cli_message("%" PRIu64 " x %" PRIu64 " runs from seed %" PRIu64 ", on %s",
                sweep_combinations(sweep), sweep->replicates, sweep_seed(sweep, 0), workers.text);
    if (refine_budget(sweep))
        cli_message("then up to %" PRIu64 " x %" PRIu64 " more, where %s changes fastest",
                    refine_budget(sweep), sweep->replicates, sweep->settings.refine.text);
    if (remote)
        cli_announce_rank(0, pool);
    else
        warn_of_unused_gpu(pool);
}

/* Shows progress and extends the summary until all runs are done. A shard has a NULL `summary`. */
static bool wait_for_runs(const Sweep *sweep, SweepQueue *queue, Summary *summary,
                          const RemoteWorkers *remote, Error *error)
{
    double next_show = machine_seconds() + PROGRESS_SECONDS;
    double rate_start = 0; /* the rate omits the first interval, which skips finished runs */
    uint64_t done_at_start = 0;
    uint64_t earlier = summary ? summary->written : 0;
    uint64_t total = summary ? (sweep_grid_size(sweep) + refine_budget(sweep)) * sweep->replicates
                             : queue->total;
    for (SweepProgress progress; (progress = sweep_queue_progress(queue)).busy;
         usleep(POLL_MICROSECONDS)) {
        if (remote)
            remote->serve(queue);
        double now = machine_seconds();
        if (now < next_show)
            continue;
        if (summary && !summary_advance(summary, progress.done_before, PROGRESS_SECONDS / 4, error))
            return false;
        next_show = machine_seconds() + PROGRESS_SECONDS;
        done_at_start = rate_start > 0 ? done_at_start : progress.done;
        rate_start = rate_start > 0 ? rate_start : now;
        progress_show_units("run", earlier + progress.done, total,
                            (double)(progress.done - done_at_start) / fmax(now - rate_start, 1e-3));
    }
    return true;
}

static bool draw_plots(const Sweep *sweep, const Options *options, Error *error)
{
    if (options->request.no_plots || !sweep_has_plots(sweep))
        return true;
    PlotFolder plots;
    bool drawn =
        plot_folder_open(&plots, &sweep->directory, &(Request){0}, options->format, error) &&
        sweep_plot(&plots, sweep, options->sweep.columns, error);
    return cli_finish_plots(&plots, drawn, directory_location(&sweep->directory).text, error);
}

static bool finish_sweep(const Sweep *sweep, Summary *summary, const Options *options, Error *error)
{
    bool read_only = summary->files.is_read_only;
    if (summary->written < sweep_runs(sweep))
        return error_failed(
            error,
            read_only ? "%s is unfinished or stale, and the sweep is read-only (copy it to go on)"
                      : "%s is not finished, and another process may be running it (run this again "
                        "later)",
            sweep_run_path(sweep, summary->written).text);
    if (!summary_finish(summary, error) || !sweep_report(sweep, summary, error) ||
        (!read_only && !draw_plots(sweep, options, error)))
        return false;
    if (summary->failed == 0)
        return true;
    *error = summary->first_failure;
    return error_at(error, "%" PRIu64 " of %" PRIu64 " runs failed; the first", summary->failed,
                    summary->written);
}

static bool finish_shard(const Sweep *sweep, const SweepOptions *options, Error *error)
{
    for (uint64_t run = options->shard - 1; run < sweep_runs(sweep); run += options->shards) {
        Result result = sweep_run_result(sweep, run);
        if (result.kind == RESULT_FAILED)
            return error_failed(error, "%s failed: %s", sweep_run_path(sweep, run).text,
                                result.cause.text);
    }
    cli_message("shard %" PRIu64 " of %" PRIu64
                " is done; after the last, 'ecotone sweep %s' sums them up",
                options->shard, options->shards,
                path_for_shell(directory_location(&sweep->directory).text).text);
    return true;
}

static bool execute_runs(const Sweep *sweep, Summary *summary, const Options *options,
                         const RemoteWorkers *remote, uint64_t *done_before, Error *error)
{
    LocalRuns runs = {sweep, &options->request,
                      sweep_queue_of(sweep, &options->sweep, summary ? summary->written : 0)};
    uint64_t processes = remote ? (uint64_t)remote->count : 1;
    const Jobs jobs = {sweep_job_size(sweep, (runs.queue.total + processes - 1) / processes), &runs,
                       execute_run, take_run, finish_run};
    WorkerPool *pool = worker_pool_start(&jobs, &options->request.hardware,
                                         remote ? remote->sharing : (HostSharing){0}, error);
    if (pool && sweep->refined_count == 0)
        announce(sweep, pool, remote);
    bool ok = pool && wait_for_runs(sweep, &runs.queue, summary, remote, error);
    progress_clear();
    sweep_queue_close(&runs.queue);
    ok = pool && worker_pool_finish(pool, error) && ok;
    *done_before = sweep_queue_progress(&runs.queue).done_before;
    sweep_queue_free(&runs.queue);
    return ok;
}

/* Does the runs that the summary lacks, and adds them to it. A shard has a NULL `summary`. */
static bool run_round(const Sweep *sweep, Summary *summary, const Options *options,
                      const RemoteWorkers *remote, Error *error)
{
    uint64_t done_before = sweep_runs(sweep);
    bool is_read_only = summary && summary->files.is_read_only;
    return (is_read_only || execute_runs(sweep, summary, options, remote, &done_before, error)) &&
           (!summary ||
            summary_advance(summary, done_before, signals_received() ? 1 : HUGE_VAL, error));
}

/* The new combinations are saved before they run, since other ranks read them from the folder. */
static bool run_refining_rounds(Sweep *sweep, Summary *summary, const Options *options,
                                const RemoteWorkers *remote, Error *error)
{
    while (summary->written == sweep_runs(sweep) && !signals_received()) {
        if (!refine_add_round(sweep, &summary->values, error) ||
            (!summary->files.is_read_only && !sweep_save_refined(sweep, error)))
            return false;
        if (summary->written == sweep_runs(sweep))
            break;
        if (!run_round(sweep, summary, options, remote, error))
            return false;
    }
    return true;
}

static bool run_sweep(Sweep *sweep, Summary *summary, const Options *options,
                      const RemoteWorkers *remote, Error *error)
{
    if (!run_round(sweep, summary, options, remote, error) ||
        (summary && *sweep->settings.refine.text &&
         !run_refining_rounds(sweep, summary, options, remote, error)))
        return false;
    if (signals_received()) {
        cli_message("stopped by SIG%s; go on with: ecotone sweep %s", signals_stop_name(),
                    path_for_shell(directory_location(&sweep->directory).text).text);
        return true;
    }
    return summary ? finish_sweep(sweep, summary, options, error)
                   : finish_shard(sweep, &options->sweep, error);
}

static bool open_summary(Summary *summary, const Sweep *sweep, const Options *options, Error *error)
{
    Statistics statistics = sweep_statistics(sweep);
    StatisticChoice printed;
    return statistic_choice_parse(&printed, &statistics, options->sweep.columns, error) &&
           summary_open(summary, sweep, &printed, error);
}

bool cli_sweep(const Options *options, const RemoteWorkers *remote, Error *error)
{
    if (!options->request.source)
        return error_input(error, "sweep needs a SOURCE, as in 'ecotone sweep predprey --vary "
                                  "prey_death=0.1:0.5:0.1 --replicates 5 --out deaths'");
    signals_catch();
    Sweep sweep;
    Summary summary = {0};
    bool unsharded = options->sweep.shards == 0;
    bool ok = sweep_open(&sweep, &options->request, &options->sweep, error) &&
              (!unsharded || open_summary(&summary, &sweep, options, error)) &&
              run_sweep(&sweep, unsharded ? &summary : NULL, options, remote, error);
    summary_close(&summary);
    sweep_free(&sweep);
    return ok;
}

bool command_sweep(const Options *options, Error *error)
{
    return cli_sweep(options, NULL, error);
}
