/* `ecotone duel`: plays a duel, prints its score matrix, and saves and plots it. */
#include "cli/commands.h"
#include "cli/plot.h"
#include "study/duel_plot.h"
#include "study/duel_results.h"

enum { DEFAULT_REPLICATES = 3 };

static bool save_into(const Duel *duel, const Directory *folder, const Options *options,
                      Error *error)
{
    const char *path = folder->path.text;
    unsigned kept_as = 0;
    if (!duel_save(duel, folder, &kept_as, error))
        return false;
    if (kept_as > 0)
        cli_message("the previous duel is kept as %s/%s.csv", path, duel_name(kept_as).text);
    if (options->request.no_plots)
        return true;
    PlotFolder plots;
    bool drawn = plot_folder_open(&plots, folder, &(Request){0}, options->format, error) &&
                 duel_add_plots(&plots, folder, duel->matrix.world, false, error) &&
                 plot_folder_draw(&plots, error);
    if (drawn)
        cli_message(
            "the matrix is in %s/duel.csv, its settings in duel.ini, and its heat map in %s", path,
            plots.directory.path.text);
    return cli_finish_plots(&plots, drawn, path, error);
}

static bool store(const Duel *duel, const Directory *source, const Options *options, Error *error)
{
    const char *out = options->request.out;
    if (!out && directory_forbids_writing(source, ".")) {
        cli_message("%s is read-only, so the duel is not saved (see --out)", source->path.text);
        return true;
    }
    Directory folder = {0};
    bool stored = (!out || directory_make(&folder, &working_directory, out, error)) &&
                  save_into(duel, out ? &folder : source, options, error);
    directory_close(&folder);
    return stored;
}

bool command_duel(const Options *options, Error *error)
{
    const Request *request = &options->request;
    if (!request->source)
        return error_input(error,
                           "duel needs a run folder, which 'ecotone run boids --out DIR' makes");
    uint64_t replicates =
        options->sweep.replicates == NOT_GIVEN ? DEFAULT_REPLICATES : options->sweep.replicates;
    Directory folder;
    Duel duel = {0};
    bool played = folder_open(&folder, request->source, error) &&
                  duel_play(&duel, &folder, request, (size_t)options->samples, replicates, error);
    if (played)
        duel_write_csv(&duel.matrix, stdout);
    played = played && cli_flush_output(error) && store(&duel, &folder, options, error);
    preset_free(&duel.preset);
    directory_close(&folder);
    return played;
}
