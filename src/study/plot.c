#include "study/plot.h"

#include "run/origin.h"
#include "study/figure.h"
#include "study/gnuplot.h"
#include "study/portrait.h"

#include <inttypes.h>
#include <stdlib.h>

/* A figure, or with none the portrait. */
typedef struct {
    const Preset *preset;
    Survey survey;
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
        figure_write(script, sheet->figure, preset, title, &sheet->survey);
    else
        portrait_write(script, &sheet->portrait, title);
    return true;
}

/* `names` gets those that are to be drawn. A portrait in text would show nothing. */
static bool save_sheets(const char *folder, Sheet *sheet, bool in_text, const char **names,
                        Error *error)
{
    const World *world = sheet->preset->world;
    if (!path_make_folder(folder, error) ||
        !gnuplot_save(folder, PORTRAIT_NAME, write_sheet, sheet, error))
        return false;
    if (!in_text)
        *names++ = PORTRAIT_NAME;
    for (size_t i = 0; i < world->figures.count; i++) {
        sheet->figure = &world->figures.row[i];
        if (!figure_has_data(sheet->figure, world, &sheet->survey))
            continue;
        if (!gnuplot_save(folder, sheet->figure->name, write_sheet, sheet, error))
            return false;
        *names++ = sheet->figure->name;
    }
    return true;
}

bool plot_run(const Request *request, const char *format, Error *error)
{
    Request on_cpu = *request;
    on_cpu.hardware.backend = BACKEND_CPU;
    Origin origin;
    Sim *sim = origin_load_folder(&origin, &on_cpu, NOT_GIVEN, error)
                   ? origin_start(&origin, &on_cpu, error)
                   : NULL;
    origin_free(&origin);
    if (!sim)
        return false;

    Sheet sheet = {.preset = &sim->preset, .tick = sim->tick};
    Path folder = path_in(request->source, "plots");
    const char *names[MAX_COLUMNS + 2] = {0};
    bool saved = figure_survey(request->source, sim->preset.world, &sheet.survey, error) &&
                 portrait_take(&sheet.portrait, sim, error) &&
                 save_sheets(folder.text, &sheet, strcmp(format, "terminal") == 0, names, error);
    free(sheet.portrait.marks);
    sim_close(sim);
    return saved && gnuplot_run(folder.text, names, format, error);
}
