#include "study/plot.h"

#include "run/origin.h"
#include "study/duel_plot.h"
#include "study/figure.h"
#include "study/portrait.h"

#include <inttypes.h>
#include <stdlib.h>

/* A figure, or with none the portrait. */
typedef struct {
    const Preset *preset;
    PlotData data;
    Portrait portrait;
    uint64_t tick;
    const Figure *figure;
} Sheet;

static bool write_sheet(const void *what, FILE *script)
{
    const Sheet *sheet = what;
    const Preset *preset = sheet->preset;
    char title[1024];
    int used = snprintf(title, sizeof title, "%s, seed %" PRIu64, preset->world->name,
                        preset_seed_at(preset, sheet->tick));
    if (!sheet->figure)
        snprintf(title + used, sizeof title - (size_t)used, ", at tick %" PRIu64, sheet->tick);
    else if (preset->description && strlen(preset->description) <= 70)
        snprintf(title + used, sizeof title - (size_t)used, ": %s", preset->description);
    if (sheet->figure)
        figure_write(script, sheet->figure, preset, title, &sheet->data);
    else
        portrait_write(script, &sheet->portrait, title);
    return true;
}

/* A portrait in text would show nothing. */
static bool add_scripts(PlotFolder *plots, Sheet *sheet, Error *error)
{
    const World *world = sheet->preset->world;
    if (!plot_folder_save(plots, PLOT_DATA_FILE, file_put_text, sheet->data.csv, error) ||
        (!plot_folder_draws_text(plots) &&
         !plot_folder_add_script(plots, PORTRAIT_NAME, write_sheet, sheet, error)))
        return false;
    for (size_t i = 0; i < world->figures.count; i++) {
        sheet->figure = &world->figures.row[i];
        if (figure_has_data(sheet->figure, world, &sheet->data) &&
            !plot_folder_add_script(plots, sheet->figure->name, write_sheet, sheet, error))
            return false;
    }
    return true;
}

/* The portrait is of the newest checkpoint, since a replay from there could take hours. */
bool plot_run(PlotFolder *plots, const Directory *folder, const Request *request, Error *error)
{
    Request on_cpu = *request;
    on_cpu.hardware.backend = BACKEND_CPU;
    Origin origin;
    Sim *sim = origin_load_folder(&origin, &on_cpu, folder, NOT_GIVEN, error)
                   ? origin_start(&origin, &on_cpu, error)
                   : NULL;
    origin_free(&origin);
    if (!sim)
        return false;

    const World *world = sim->preset.world;
    Sheet sheet = {.preset = &sim->preset, .tick = sim->tick};
    bool added = plot_data_read(&sheet.data, folder, world, sim->tick, error) &&
                 portrait_take(&sheet.portrait, sim, error) && add_scripts(plots, &sheet, error) &&
                 duel_add_plots(plots, folder, world, true, error);
    if (added && sheet.data.last_tick > sim->tick && !plot_folder_draws_text(plots))
        request_tell(request,
                     "the picture of the world is from tick %" PRIu64
                     ", and the curves go on to tick %" PRIu64,
                     sim->tick, sheet.data.last_tick);
    free(sheet.data.csv);
    free(sheet.portrait.marks);
    sim_close(sim);
    return added && plot_folder_draw(plots, error);
}
