/* ecotone duel */
#include "study/duel.h"
#include "cli/commands.h"

enum { USUAL_BOUTS = 3 };

bool command_duel(const Options *options, Error *error)
{
    const char *folder = options->request.source;
    if (!folder)
        return error_input(error,
                           "duel needs a run folder, which 'ecotone run boids --out DIR' makes");
    static Matrix matrix;
    uint64_t bouts =
        options->design.replicates == NOT_GIVEN ? USUAL_BOUTS : options->design.replicates;
    if (!duel_play(&matrix, &options->request, (size_t)options->samples, bouts, error))
        return false;
    duel_write_csv(&matrix, stdout);
    if (!duel_save(&matrix, folder, error))
        return false;
    if (duel_draw(folder, options->format, error))
        cli_say("the matrix is in %s/duel.csv, and its heat map in %s/plots", folder, folder);
    else
        cli_say("%s", error->text);
    return true;
}
