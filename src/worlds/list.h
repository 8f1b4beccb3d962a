/* Every world, in menu order. Each defines NAME_world in its folder and NAME_gpu in gpu/NAME.cu. */
#pragma once

#define EACH_WORLD(WORLD) \
    WORLD(boids)          \
    WORLD(predprey)       \
    WORLD(blobs)          \
    WORLD(selection)
