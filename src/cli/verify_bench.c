/* ecotone verify, and ecotone bench */
#include "cli/commands.h"
#include "config/catalogue.h"
#include "study/bench.h"
#include "study/verify.h"
#include "worlds/registry.h"

typedef bool Survey(const World *const *worlds, const Hardware *most, FILE *table, Error *error);

static bool survey_worlds(Survey *survey, const Request *request, Error *error)
{
    if (!request->source)
        return survey(worlds, &request->hardware, stdout, error);
    const World *just_one[] = {catalogue_find_world(request->source, error), NULL};
    return just_one[0] && survey(just_one, &request->hardware, stdout, error);
}

bool command_verify(const Options *options, Error *error)
{
    return survey_worlds(verify_worlds, &options->request, error);
}

bool command_bench(const Options *options, Error *error)
{
    return survey_worlds(bench_worlds, &options->request, error);
}
