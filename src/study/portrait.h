/* A picture of a world, as a gnuplot script that carries its own data. */
#pragma once

#include "run/sim.h"

#define PORTRAIT_NAME "world"

typedef struct {
    const World *world;
    View view;
    Mark *marks; /* for the caller to free */
} Portrait;

bool portrait_take(Portrait *portrait, Sim *sim, Error *error);
void portrait_write(FILE *script, const Portrait *portrait, const char *title);
