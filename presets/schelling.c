/* Two groups live on a grid. Anyone with too few neighbours of their own group moves to a random
 * empty cell. A mild preference is enough to separate the groups. */
#include <ecotone.h>

WORLD("Schelling's model of segregation", GRID, WALLS, 100 * p->scale)

PARAMS((int, scale, 1, 1, 300, "multiplies the side, at the same density"),
       (int, reach, 2, 1, 10, "how far a neighbourhood reaches, in cells"),
       (int, wanted, 8, 0, 440, "like neighbours that make someone happy"))

STATES(Group, nobody, red, blue)
CELLS((Group, group, "who lives here"), (int, like, "neighbours of the same group"))
SHOW(cells, reds, "#", RED, me->group == red)
SHOW(cells, blues, "#", BLUE, me->group == blue)
MEAN(cells, happy, "share of the people who are happy", me->like >= p->wanted, me->group)
MEAN(cells, like, "mean number of like neighbours", me->like, me->group)

int like(const cells *me) { return COUNT_NEAR(cells, other, p->reach, other->group == me->group); }

/* Exactly four cells in five are lived in, half of them by each group. */
START(cells)
{
    int rank = shuffled(me->y * world->width + me->x, world->width * world->height);
    me->group = rank % 5 == 4 ? nobody : rank % 2 ? blue : red;
}
START(cells) { me->like = me->group ? like(me) : 0; }

PAIR(cells, cells, move_house, ANYWHERE, me->group && me->like < p->wanted && !other->group)
{
    other->group = me->group;
    me->group = nobody;
}
RULE(cells, look_around) { me->like = me->group ? like(me) : 0; }
