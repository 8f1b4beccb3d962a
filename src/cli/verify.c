/* ecotone verify */
#include "study/verify.h"
#include "cli/commands.h"
#include "worlds/registry.h"

bool command_verify(const Options *options, Error *error)
{
    if (!options->request.source)
        return verify_worlds(worlds, &options->request.hardware, stdout, error);
    const World *just_one[] = {registry_find(options->request.source, error), NULL};
    return just_one[0] && verify_worlds(just_one, &options->request.hardware, stdout, error);
}
