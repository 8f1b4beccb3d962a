/* Builds and loads a one-file world for a GPU, as ecotone does when it finds a card. */
#include "config/world_source.h"

#include <stdlib.h>

enum { ARCHITECTURE = 90 };

int main(int argc, char **argv)
{
    Error error = {STATUS_BAD_INPUT, "usage: build-for-cuda FILE.c"};
    const World *world = argc == 2 ? world_source_build(argv[1], &error) : NULL;
    if (world && world->load(world, argv[1], ARCHITECTURE, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error.text);
    return EXIT_FAILURE;
}
