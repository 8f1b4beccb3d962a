/* ecotone plot */
#include "study/plot.h"
#include "cli/commands.h"

static bool plot(const Request *request, const char *format, Error *error)
{
    bool no_gnuplot = false;
    if (plot_run(request, format, &no_gnuplot, error))
        return true;
    if (no_gnuplot)
        error_failed(error,
                     "the plots need gnuplot (install gnuplot-nox, and run 'ecotone plot %s')",
                     request->source);
    return false;
}

void cli_plot_finished(const Request *request, const char *folder)
{
    Error error;
    Request of_folder = *request;
    of_folder.source = folder;
    if (!plot(&of_folder, "png", &error))
        cli_say("%s", error.text);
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
