/* `ecotone plot`: draws the plots of a run folder or a sweep folder. */
#include "cli/plot.h"

#include "cli/commands.h"
#include "plot/overlay_plot.h"
#include "plot/run_plots.h"
#include "study/duel_plot.h"
#include "sweep/figures/plot.h"
#include "sweep/plan_file.h"

/* Close the plot folder even on failure. */
static bool draw_plots(PlotFolder *plots, const Options *options, Error *error)
{
    const Request *request = &options->request;
    const char *format = options->format;
    *plots = (PlotFolder){0};
    bool is_sweep = folder_holds_sweep(request->source);
    if (options->operand_count > 1 || options->against || (options->sweep.columns && !is_sweep)) {
        const Overlay overlay = {options->operands, options->operand_count, options->sweep.columns,
                                 options->against};
        return overlay_plot(plots, &overlay, request, format, error);
    }
    if (is_sweep) {
        Sweep sweep;
        bool drawn = sweep_load(&sweep, request->source, error) &&
                     plot_folder_open(plots, &sweep.directory, request, format, error) &&
                     sweep_plot(plots, &sweep, options->sweep.columns, error);
        sweep_free(&sweep);
        return drawn;
    }
    Directory folder;
    Preset preset = {0};
    bool drawn = folder_open(&folder, request->source, error) &&
                 plot_folder_open(plots, &folder, request, format, error) &&
                 run_add_plots(plots, &folder, request, error) &&
                 folder_read_preset(&folder, &preset, error) &&
                 duel_add_plots(plots, &folder, preset.world, true, error) &&
                 plot_folder_draw(plots, error);
    preset_free(&preset);
    directory_close(&folder);
    return drawn;
}

bool cli_finish_plots(PlotFolder *plots, bool drawn, const char *source, Error *error)
{
    plot_folder_close(plots);
    if (drawn)
        return true;
    Error cause = *error;
    error_failed(error, "%.600s; the results are saved, and 'ecotone plot %.300s' tries again",
                 cause.text, path_for_shell(source).text);
    if (!plots->write_failed)
        cli_message("%s", cause.status == STATUS_BAD_INPUT ? cause.text : error->text);
    return !plots->write_failed;
}

bool cli_plot_finished_run(const Request *request, const char *folder, Error *error)
{
    if (request->no_plots)
        return true;
    Options for_folder = {*request, .format = plot_formats[0]};
    for_folder.request.source = folder;
    for_folder.request.out = NULL;
    PlotFolder plots;
    return cli_finish_plots(&plots, draw_plots(&plots, &for_folder, error), folder, error);
}

bool command_plot(const Options *options, Error *error)
{
    if (!options->request.source)
        return error_input(error,
                           "plot needs a run folder, which 'ecotone run SOURCE --out DIR' makes");
    PlotFolder plots;
    bool drawn = draw_plots(&plots, options, error);
    if (drawn && !plot_folder_draws_text(&plots))
        cli_message("the plots are in %s", plots.directory.path.text);
    plot_folder_close(&plots);
    return drawn;
}
