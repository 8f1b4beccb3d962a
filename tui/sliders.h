/* A slider for each row of a world's parameter table. */
#pragma once

#include "tui/canvas.h"

typedef struct {
    const World *world;
    Params shown;
    Params restart; /* the values at the start, with every move made since */
    size_t chosen;
} Sliders;

Sliders sliders_open(const World *world, const Params *start);

void sliders_choose(Sliders *sliders, int down);

/* Moves the chosen slider one step up or down. Returns false if it is at its end, or with a
 * cause if the value would not go with the others. */
bool sliders_move(Sliders *sliders, int direction, Error *cause);

/* Takes up the running values, which a schedule may have changed. */
void sliders_follow(Sliders *sliders, const Params *running);

/* `running` tells which of them wait for a restart. */
void sliders_draw(Canvas *canvas, Rect area, const Sliders *sliders, const Params *running);

/* One line about the chosen slider. */
void sliders_draw_hint(Canvas *canvas, Rect line, const Sliders *sliders, const Params *running);
