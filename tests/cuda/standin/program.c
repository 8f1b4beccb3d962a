/* Linked into build/standin/ecotone. These variables of the environment set up its stand-in:
 * STANDIN_DEVICES, STANDIN_MULTIPROCESSORS, and STANDIN_MEMORY in bytes. */
#include "tests/cuda/standin/standin.h"

#include <stdio.h>
#include <stdlib.h>

static long setting(const char *name, long otherwise)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : otherwise;
}

/* Code from the real nvcc could not run here, so one-file worlds are built by its stand-in. */
__attribute__((constructor)) static void set_up(void)
{
    stand_in.devices = (int)setting("STANDIN_DEVICES", stand_in.devices);
    stand_in.multiprocessors = (int)setting("STANDIN_MULTIPROCESSORS", stand_in.multiprocessors);
    stand_in.memory = (size_t)setting("STANDIN_MEMORY", (long)stand_in.memory);
    setenv("NVCC", SOURCE_TREE "/tests/cuda/standin/nvcc", 1);
}

__attribute__((destructor)) static void print_counts(void)
{
    fprintf(stderr, "launches=%ld waits=%ld\n", stand_in.launches, stand_in.waits);
}
