/* ecotone run */
#include "cli/commands.h"
#include "cli/progress.h"
#include "core/machine.h"
#include "run/interrupt.h"
#include "run/pacer.h"
#include "run/recorder.h"

#include <inttypes.h>
#include <unistd.h>

enum { FALLBACK_TICKS = 1000 };

#define BATCH_SECONDS 0.05
#define FLUSH_SECONDS 0.25

static uint64_t choose_stop(const Sim *sim)
{
    uint64_t stop = NOT_GIVEN;
    Error checked;
    preset_stop(&sim->preset, &stop, &checked);
    if (stop != NOT_GIVEN)
        return stop;
    if (sim->plan.generation_ticks)
        return sim->plan.generations * sim->plan.generation_ticks;
    cli_say("no stop is given, so this runs to tick %d (see --ticks)", FALLBACK_TICKS);
    return FALLBACK_TICKS;
}

static bool run_to(Sim *sim, Recorder *recorder, uint64_t stop, Error *error)
{
    Pacer pacer = pacer_start(BATCH_SECONDS);
    double flushed = 0;
    while (sim->tick < stop && !sim->ended && !interrupt_signal()) {
        double began = machine_seconds();
        uint64_t before = sim->tick;
        if (!recorder_advance(recorder, sim, MIN(pacer.batch, stop - before), error))
            return false;
        pacer_note(&pacer, sim->tick - before, began);
        if (began - flushed < FLUSH_SECONDS)
            continue;
        progress_clear();
        if (!recorder_flush(recorder, sim, error))
            return false;
        progress_show(sim->tick, stop, pacer.rate);
        flushed = began;
    }
    return true;
}

static bool tell_outcome(Sim *sim, Error *error)
{
    const World *world = sim->preset.world;
    Report report;
    if (!sim_report(sim, &report, error))
        return false;
    for (size_t i = 0; i < world->species.count; i++) {
        if (report.extinct[i])
            cli_say("%s extinct at tick %" PRIu64, world->species.row[i].name,
                    report.extinct_at[i]);
    }
    if (report.ended)
        cli_say("the run ended at tick %" PRIu64 ": %s", sim->tick, world->ending);
    else if (interrupt_signal())
        cli_say("stopped at tick %" PRIu64 " by SIG%s", sim->tick,
                sigabbrev_np(interrupt_signal()));
    return true;
}

static bool record(Sim *sim, const char *folder, bool seed_was_chosen, Error *error)
{
    Recorder recorder;
    if (folder && !recorder_open_folder(&recorder, folder, sim, error))
        return false;
    if (seed_was_chosen)
        cli_say("seed %" PRIu64, sim->preset.seed);
    if (!sim->gpu && sim->no_gpu.status != STATUS_DONE)
        cli_say("using the CPU: %s", sim->no_gpu.text);
    uint64_t stop = choose_stop(sim);
    if (!folder) {
        /* Rows then reach a terminal when they are flushed, and not through the progress line. */
        static char buffer[1 << 20];
        setvbuf(stdout, buffer, _IOFBF, isatty(STDOUT_FILENO) ? sizeof buffer : BUFSIZ);
        recorder_open_stream(&recorder, stdout, sim);
    }

    interrupt_catch();
    bool ran = run_to(sim, &recorder, stop, error);
    progress_clear();
    return recorder_close(&recorder, ran ? sim : NULL, error) && ran && tell_outcome(sim, error);
}

bool command_run(const Options *options, Error *error)
{
    if (!options->operand)
        return error_input(
            error,
            "run needs a SOURCE, as in 'ecotone run boids' ('ecotone list' shows the presets)");
    Preset preset;
    if (!options_load(options, &preset, error))
        return false;
    bool seed_was_chosen = !preset.has_seed && !options->has_seed;
    Sim *sim = options_apply(options, &preset, error) ? sim_open(&preset, &options->hardware, error)
                                                      : NULL;
    preset_free(&preset);
    bool done = sim && record(sim, options->out, seed_was_chosen, error);
    sim_close(sim);
    return done;
}
