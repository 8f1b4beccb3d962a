#include "cli/sweep.h"

#include "base/machine.h"
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/plot.h"
#include "cli/progress.h"
#include "study/summary_writer.h"
#include "study/sweep_plot.h"

#include <inttypes.h>
#include <unistd.h>

#define SHOW_SECONDS 0.25

enum { NAP_MICROSECONDS = 2000 };

static void announce(const Sweep *sweep, WorkerPool *pool, const Cluster *cluster)
{
    ShortText who = worker_pool_description(pool);
    if (cluster)
        snprintf(who.text, sizeof who.text, "%d rank%s", cluster->count,
                 cluster->count > 1 ? "s" : "");
    cli_message("%" PRIu64 " x %" PRIu64 " runs from seed %" PRIu64 ", on %s",
                sweep_combinations(sweep), sweep->replicates, sweep_seed(sweep, 0), who.text);
}

/* `summary` is NULL for a shard. */
static bool see_through(WorkerPool *pool, Summary *summary, const Cluster *cluster, Error *error)
{
    double next_show = machine_seconds() + SHOW_SECONDS;
    double since = 0; /* the first moments go to the runs that were done already */
    uint64_t over_since = 0;
    for (SweepProgress progress; (progress = worker_pool_progress(pool)).busy;
         usleep(NAP_MICROSECONDS)) {
        if (cluster)
            cluster->serve(pool);
        double now = machine_seconds();
        if (now < next_show)
            continue;
        if (summary && !summary_advance(summary, progress.settled, SHOW_SECONDS / 4, error))
            return false;
        next_show = machine_seconds() + SHOW_SECONDS;
        over_since = since > 0 ? over_since : progress.over;
        since = since > 0 ? since : now;
        progress_show_of("run", progress.over, progress.total,
                         (double)(progress.over - over_since) / fmax(now - since, 1e-3));
    }
    return true;
}

static bool plot(const Sweep *sweep, const char *format, Error *error)
{
    if (sweep_dimensions(sweep) == 0)
        return true;
    PlotFolder plots;
    bool drawn = plot_folder_open(&plots, &sweep->directory, &(Request){0}, format, error) &&
                 sweep_plot(&plots, sweep, error);
    return cli_finish_plots(&plots, drawn, directory_location(&sweep->directory).text, error);
}

static bool conclude(const Sweep *sweep, Summary *summary, const char *format, Error *error)
{
    bool read_only = summary->discard != NULL;
    if (summary->written < sweep_runs(sweep))
        return error_failed(
            error,
            read_only
                ? "%s is unfinished or stale, and the sweep is read-only (copy it to go on)"
                : "%s is not finished, and another process may be at it (run this again later)",
            sweep_run_path(sweep, summary->written).text);
    if (!summary_finish(summary, error))
        return false;
    summary_print(summary, stdout);
    if (!cli_flush_output(error))
        return false;
    cli_message(read_only ? "means%s %s; %s is read-only, so nothing was written"
                          : "means%s %s; the rest is in %s/summary.csv",
                sweep->replicates > 1 ? " with 95% intervals," : ",",
                sweep_describe_window(sweep).text, directory_location(&sweep->directory).text);
    if (summary->ended)
        cli_message("%" PRIu64 " of %" PRIu64 " runs ended early: %s", summary->ended,
                    summary->written, sweep->base.world->ending);
    if (summary->outside)
        cli_message(
            "%" PRIu64 " of %" PRIu64
            " runs have no row in the window, and are left out of the means (see n, and --every)",
            summary->outside, summary->written);
    if (!read_only && !plot(sweep, format, error))
        return false;
    if (summary->failed == 0)
        return true;
    *error = summary->first_failure;
    return error_at(error, "%" PRIu64 " of %" PRIu64 " runs failed; the first", summary->failed,
                    summary->written);
}

static bool conclude_shard(const Sweep *sweep, const SweepOptions *design, Error *error)
{
    for (uint64_t run = design->shard - 1; run < sweep_runs(sweep); run += design->shards) {
        Result result = sweep_run_result(sweep, run);
        if (result.kind == RESULT_FAILED)
            return error_failed(error, "%s failed: %s", sweep_run_path(sweep, run).text,
                                result.cause.text);
    }
    cli_message("shard %" PRIu64 " of %" PRIu64
                " is done; after the last, 'ecotone sweep %s' sums them up",
                design->shard, design->shards,
                path_for_shell(directory_location(&sweep->directory).text).text);
    return true;
}

static bool carry_out(const Sweep *sweep, Summary *summary, const Options *options,
                      const Cluster *cluster, Error *error)
{
    if (summary && summary->discard)
        return summary_advance(summary, sweep_runs(sweep), HUGE_VAL, error) &&
               conclude(sweep, summary, options->format, error);
    WorkerPool *pool =
        worker_pool_start(sweep, &options->request, &options->design, cluster != NULL, error);
    if (!pool)
        return false;
    announce(sweep, pool, cluster);
    bool sound = see_through(pool, summary, cluster, error);
    progress_clear();
    SweepProgress progress = worker_pool_progress(pool);
    sound = worker_pool_finish(pool, error) && sound;
    if (!sound || (summary && !summary_advance(summary, progress.settled,
                                               signals_received() ? 1 : HUGE_VAL, error)))
        return false;
    if (signals_received()) {
        cli_message("stopped by SIG%s; go on with: ecotone sweep %s",
                    sigabbrev_np(signals_received()),
                    path_for_shell(directory_location(&sweep->directory).text).text);
        return true;
    }
    return summary ? conclude(sweep, summary, options->format, error)
                   : conclude_shard(sweep, &options->design, error);
}

bool cli_sweep(const Options *options, const Cluster *cluster, Error *error)
{
    if (!options->request.source)
        return error_input(error, "sweep needs a SOURCE, as in 'ecotone sweep predprey --vary "
                                  "prey_death=0.1:0.5:0.1 --replicates 5 --out deaths'");
    signals_catch();
    Sweep sweep;
    Summary summary = {.lock = -1};
    bool whole = options->design.shards == 0;
    bool done = sweep_open(&sweep, &options->request, &options->design, error) &&
                (!whole || summary_open(&summary, &sweep, error)) &&
                carry_out(&sweep, whole ? &summary : NULL, options, cluster, error);
    summary_close(&summary);
    sweep_free(&sweep);
    return done;
}

bool command_sweep(const Options *options, Error *error)
{
    return cli_sweep(options, NULL, error);
}
