/* The state of the sliders: one for each row of a world's parameter table. */
#pragma once

#include "core/world.h"

typedef struct {
    const World *world;
    Params shown;
    Params restart; /* for a restart: the starting values, with the user's changes since */
    size_t chosen;
} Sliders;

Sliders sliders_open(const World *world, const Params *start);

void sliders_choose(Sliders *sliders, int down);

/* The next four functions apply to the chosen slider. */
const Param *sliders_param(const Sliders *sliders);
ShortText sliders_range(const Sliders *sliders); /* includes the unit */

/* Returns the value one step away. `steps` gives the direction, and the size in fine steps. */
double sliders_stepped(const Sliders *sliders, int steps);

/* Returns false if the value is unchanged, or if it conflicts with others, which sets `cause`. */
bool sliders_set(Sliders *sliders, double value, Error *cause);

/* Copies the simulation's live parameters, which a schedule may have changed. */
void sliders_sync(Sliders *sliders, const Params *running);
