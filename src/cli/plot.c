/* ecotone plot */
#include "study/plot.h"
#include "cli/commands.h"
#include "study/duel.h"
#include "study/sweep_folder.h"
#include "study/sweep_plot.h"

static bool plot(const Request *request, const char *format, Error *error)
{
    const char *folder = request->source;
    if (!folder_holds_sweep(folder))
        return plot_run(request, format, error) &&
               (!path_exists(path_in(folder, "plots/duel.gp").text) ||
                duel_draw(folder, format, error));
    Sweep sweep;
    bool drawn = sweep_load(&sweep, folder, error) && sweep_plot(&sweep, format, error);
    sweep_free(&sweep);
    return drawn;
}

void cli_plot_finished(const Request *request, const char *folder)
{
    Error error;
    Request of_folder = *request;
    of_folder.source = folder;
    if (!plot(&of_folder, "png", &error))
        cli_say("%s; 'ecotone plot %s' tries again", error.text, folder);
}

bool command_plot(const Options *options, Error *error)
{
    const char *folder = options->request.source;
    if (!folder)
        return error_input(error,
                           "plot needs a run folder, which 'ecotone run SOURCE --out DIR' makes");
    if (!plot(&options->request, options->format, error))
        return false;
    if (strcmp(options->format, "terminal") != 0)
        cli_say("the plots are in %s/plots", folder);
    return true;
}
