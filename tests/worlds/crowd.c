/* A small walled grid so crowded that pairs take many rounds, in a world with no parameters. */
#include <ecotone.h>

WORLD("A crowd on a grid", GRID, WALLS, 5, 3)
GENERATIONS(4, 3)

AGENTS(dancers, 301, "d", WHITE, (int, partner, "id of the last"), (int, alone, "ticks with none"))
AGENTS(chairs, 40, "h", BLUE, (int, sitter, "id of the last"))
COUNT(dancers, wallflowers, "dancers with no partner", me->partner == 0)

RULE(dancers, step)
{
    me->alone += me->partner == 0;
    me->partner = 0;
    move(me, random_direction());
}

PAIR(dancers, dancers, dance, 9)
{
    me->partner = other->id;
    other->partner = me->id;
}

PAIR(dancers, chairs, sit, 0) { other->sitter = me->id; }
