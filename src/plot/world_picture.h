/* Draws a world at one tick, as a gnuplot script that contains its own data. */
#pragma once

#include "sim/sim.h"

#define WORLD_PICTURE_NAME "world"

typedef struct {
    const World *world;
    View view;
    Sprite *sprites; /* for the caller to free */
} WorldPicture;

bool world_picture_take(WorldPicture *picture, Sim *sim, Error *error);
void world_picture_write(FILE *script, const WorldPicture *picture, const char *title);
