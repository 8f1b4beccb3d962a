/* `ecotone verify` and `ecotone bench`, which both cover one world or all of them. */
#include "cli/commands.h"
#include "config/catalogue.h"
#include "study/bench.h"
#include "study/verify.h"
#include "worlds/registry.h"

typedef bool WorldsFn(const World *const *worlds, const Hardware *limits, FILE *table,
                      Error *error);

static bool apply_to_worlds(WorldsFn *function, const Request *request, Error *error)
{
    if (!request->source)
        return function(worlds, &request->hardware, stdout, error);
    const World *chosen[] = {catalogue_find_world(request->source, error), NULL};
    return chosen[0] && function(chosen, &request->hardware, stdout, error);
}

bool command_verify(const Options *options, Error *error)
{
    return apply_to_worlds(verify_worlds, &options->request, error);
}

bool command_bench(const Options *options, Error *error)
{
    return apply_to_worlds(bench_worlds, &options->request, error);
}
