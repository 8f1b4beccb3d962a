/* Sheep and wolves wander, spend energy, eat and breed. Grass that is eaten grows back. */
#include <ecotone.h>

WORLD("Wolves eat sheep, and sheep eat grass", GRID, TORUS, 100 * p->scale)

PARAMS((int, regrow, 10, 1, 1000, "ticks until grass grows back"),
       (int, sheep_gain, 5, 1, 100, "energy in a cell of grass"),
       (int, wolf_gain, 13, 1, 100, "energy in a sheep"),
       (float, sheep_breed, 0.4, 0, 1, "chance that a sheep breeds in a tick"),
       (float, wolf_breed, 0.2, 0, 1, "chance that a wolf breeds in a tick"),
       (int, scale, 1, 1, 300, "multiplies the side, at the same density"))

AGENTS(sheep, 1000 * p->scale * p->scale, "o", WHITE, (float, energy, "what it lives on"))
AGENTS(wolves, 500 * p->scale * p->scale, "W", RED, (float, energy, "what it lives on"))
CELLS((int, wait, "ticks until there is grass"))
SHOW(cells, grass, "#", GREEN, me->wait == 0 ? 0.3 : 0)

START(sheep) { me->energy = 1 + pick(2 * p->sheep_gain); }
START(wolves) { me->energy = 1 + pick(2 * p->wolf_gain); }
START(cells) { me->wait = chance(0.5) ? 0 : 1 + pick(p->regrow); }

/* In each tick the rules run in this order, each for all of its kind at once. */
RULE(sheep, roam)
{
    move(me, random_direction());
    me->energy -= 1;
}

/* A radius of 0 means the same cell. Of several sheep there, one gets the grass. */
PAIR(sheep, cells, graze, 0, other->wait == 0)
{
    other->wait = p->regrow;
    me->energy += p->sheep_gain;
}

RULE(sheep, live)
{
    if (me->energy < 1) {
        die(me, "starved");
    } else if (chance(p->sheep_breed)) {
        me->energy /= 2;
        give_birth(sheep, me);
    }
}

RULE(wolves, roam)
{
    move(me, random_direction());
    me->energy -= 1;
}

PAIR(wolves, sheep, hunt, 0)
{
    die(other, "eaten");
    me->energy += p->wolf_gain;
}

RULE(wolves, live)
{
    if (me->energy < 0) {
        die(me, "starved");
    } else if (chance(p->wolf_breed)) {
        me->energy /= 2;
        give_birth(wolves, me);
    }
}

RULE(cells, grow) { me->wait -= me->wait > 0; }
