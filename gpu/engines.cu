/* Finds a world's kernels through the registry. */
#include "gpu/gpu.h"
#include "worlds/list.h"

#include <string.h>

#define DECLARE(name) extern const Engine name##_gpu;
#define MATCH(each)                      \
    if (strcmp(world->name, #each) == 0) \
        return &each##_gpu;

EACH_WORLD(DECLARE)

const Engine *gpu_engine(const World *world)
{
    EACH_WORLD(MATCH)
    return nullptr;
}
