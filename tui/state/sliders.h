/* A slider for each row of a world's parameter table. */
#pragma once

#include "core/world.h"

typedef struct {
    const World *world;
    Params shown;
    Params restart; /* the values at the start, with every move made since */
    size_t chosen;
} Sliders;

Sliders sliders_open(const World *world, const Params *start);

void sliders_choose(Sliders *sliders, int down);

/* These are of the chosen slider. */
const Param *sliders_param(const Sliders *sliders);
ShortText sliders_range(const Sliders *sliders); /* with its unit */

/* Its value after one step up or down, of so many times the finest. */
double sliders_stepped(const Sliders *sliders, int steps);

/* Returns false if that is its value already, or with a cause if it would not go with the others.
 */
bool sliders_set(Sliders *sliders, double value, Error *cause);

/* Takes up the running values, which a schedule may have changed. */
void sliders_follow(Sliders *sliders, const Params *running);
