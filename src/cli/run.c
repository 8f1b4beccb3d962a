/* `ecotone run`: runs headless, and writes statistics to stdout or to a run folder. */
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/plot.h"
#include "cli/progress.h"
#include "server/run_loop.h"
#include "store/run_start.h"

#include <inttypes.h>

static bool report_outcome(Sim *sim, Error *error)
{
    const World *world = sim->preset.world;
    Report report;
    if (!sim_report(sim, &report, error))
        return false;
    for (size_t i = 0; i < world->species.count; i++) {
        if (report.extinct[i])
            cli_message("%s extinct at tick %" PRIu64, world->species.row[i].name,
                        report.extinct_at[i]);
    }
    if (report.ended || sim->reached_until)
        cli_message("the run ended at tick %" PRIu64 ": %s", sim->tick, sim_end_reason(sim));
    else if (signals_received())
        cli_message("stopped at tick %" PRIu64 " by SIG%s", sim->tick, signals_stop_name());
    if (*sim->preset.until.text && !sim->reached_until && !signals_received())
        cli_message("%s had not happened by tick %" PRIu64, sim->preset.until.text, sim->tick);
    return true;
}

static void warn(const char *text)
{
    cli_message("%s", text);
}

static bool run_to_stop(Run *run, Path *folder, Error *error)
{
    const Preset *preset = &run->sim->preset;
    LoopOptions loop = {-1, preset_headless_stop(preset), .before_flush = progress_clear,
                        .after_flush = progress_show, .warn = warn};
    if (preset->ticks == NOT_GIVEN && !run->sim->plan.generation_ticks)
        cli_message("no stop is given, so this runs to tick %d (see --ticks)", FALLBACK_TICKS);
    bool ran = (run->folder || run_record_on_stdout(run, error)) && run_loop(run, &loop, error);
    progress_clear();
    if (run->folder)
        *folder = directory_location(&run->folder->directory);
    return ran && run_finish_recording(run, error) && report_outcome(run->sim, error);
}

bool command_run(const Options *options, Error *error)
{
    if (!options->request.source)
        return error_input(
            error,
            "run needs a SOURCE, as in 'ecotone run boids' ('ecotone list' shows the presets)");
    signals_catch();
    Run run;
    Path folder = {""};
    bool done = run_start(&run, &options->request, error) &&
                (!run.sim || run_to_stop(&run, &folder, error));
    run_close(&run);
    return done && (!*folder.text || signals_received() ||
                    cli_plot_finished_run(&options->request, folder.text, error));
}
