#include "plot/run_plots.h"

#include "plot/curve_plot.h"
#include "plot/world_picture.h"
#include "store/run_source.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const Preset *preset;
    PlotData data;
    WorldPicture picture;
    uint64_t tick;
    const Figure *figure; /* NULL for the picture of the world */
} RunPlot;

static bool write_plot(const void *context, FILE *script)
{
    const RunPlot *plot = context;
    const Preset *preset = plot->preset;
    char title[1024];
    int used = snprintf(title, sizeof title, "%s, seed %" PRIu64, preset->world->name,
                        preset_seed_at(preset, plot->tick));
    if (!plot->figure)
        snprintf(title + used, sizeof title - (size_t)used, ", at tick %" PRIu64, plot->tick);
    else if (preset->description && strlen(preset->description) <= 70)
        snprintf(title + used, sizeof title - (size_t)used, ": %s", preset->description);
    if (plot->figure)
        figure_write(script, plot->figure, preset, title, &plot->data);
    else
        world_picture_write(script, &plot->picture, title);
    return true;
}

/* Text output omits the picture of the world, which would be unreadable. */
static bool add_scripts(PlotFolder *plots, RunPlot *plot, Error *error)
{
    const World *world = plot->preset->world;
    if (!plot_folder_save(plots, PLOT_DATA_FILE, file_put_text, plot->data.csv, error) ||
        (!plot_folder_draws_text(plots) &&
         !plot_folder_add_script(plots, WORLD_PICTURE_NAME, write_plot, plot, error)))
        return false;
    for (size_t i = 0; i < world->figures.count; i++) {
        plot->figure = &world->figures.row[i];
        if (figure_has_data(plot->figure, world, &plot->data) &&
            !plot_folder_add_script(plots, plot->figure->name, write_plot, plot, error))
            return false;
    }
    return true;
}

/* The world picture shows the newest checkpoint, since replaying to the end could take hours. */
bool run_add_plots(PlotFolder *plots, const Directory *folder, const Request *request, Error *error)
{
    Request on_cpu = *request;
    on_cpu.hardware.backend = BACKEND_CPU;
    RunSource source;
    Sim *sim = run_source_load_folder(&source, &on_cpu, folder, NOT_GIVEN, error)
                   ? run_source_start(&source, &on_cpu, error)
                   : NULL;
    run_source_free(&source);
    if (!sim)
        return false;

    const World *world = sim->preset.world;
    RunPlot plot = {.preset = &sim->preset, .tick = sim->tick};
    bool ok = plot_data_read(&plot.data, folder, world, sim->tick, error) &&
              world_picture_take(&plot.picture, sim, error) && add_scripts(plots, &plot, error);
    if (ok && plot.data.last_tick > sim->tick && !plot_folder_draws_text(plots))
        request_notify(request,
                       "the picture of the world is from tick %" PRIu64
                       ", and the curves go on to tick %" PRIu64,
                       sim->tick, plot.data.last_tick);
    free(plot.data.csv);
    free(plot.picture.sprites);
    sim_close(sim);
    return ok;
}
