/* A cell is born with three living neighbours, and lives on with two or three. */
#include <ecotone.h>

WORLD("Conway's Game of Life", GRID, TORUS, p->side)

PARAMS((int, side, 100, 3, 30000, "cells along each edge"),
       (float, density, 0.3, 0, 1, "chance that a cell starts alive"))

CELLS((bool, live, "whether the cell is alive"))
SHOW(cells, alive, "#", GREEN, me->live)

START(cells) { me->live = chance(p->density); }

RULE(cells, step)
{
    int neighbours = COUNT_NEAR(cells, other, 1, other->live);
    me->live = neighbours == 3 || (me->live && neighbours == 2);
}
