/* Ants search for piles of food. One that finds some carries it straight home and leaves a scent,
 * which spreads and fades. Searching ants turn toward the scent, so trails form. With lay = 0 there
 * is no scent, which is the control. */
#include <ecotone.h>

WORLD("Ants that forage along trails of pheromone", PLANE, WALLS, 80)

PARAMS((float, lay, 10, 0, 100, "scent that a laden ant leaves in a tick"),
       (float, spread, 0.1, 0, 1, "share of a cell's scent that spreads in a tick"),
       (float, fade, 0.05, 0, 1, "share of the scent that fades in a tick"),
       (float, wiggle, 0.3, 0, 3, "spread of a searching ant's turns, in radians"),
       (int, colony, 150, 0, 1000000, "ants"),
       (int, pile, 50, 0, 100000, "food in each cell of a pile"))

AGENTS(ants, p->colony, "x", WHITE,
       (float, angle, "its heading, in radians"),
       (bool, laden, "whether it carries food"),
       (int, loads, "food that it has brought home"))
CELLS((int, food, 0, 100000, "food that lies here"), (float, scent, "pheromone"))

SHOW(cells, trail, ".", MAGENTA, me->scent > 0.1 ? me->scent / 5 : 0)
SHOW(cells, piles, "#", GREEN, me->food > 0)
SHOW(ants, carriers, "X", YELLOW, me->laden)
SUM(ants, home, "food brought home", me->loads)

Vec nest(void) { return vec(world->width / 2, world->height / 2); }
Vec toward(float angle) { return vec(cos(angle), sin(angle)); }

float scent_at(const ants *me, float turn)
{
    return cell_at(add(position(me), times(toward(me->angle + turn), 2)))->scent;
}

START(ants)
{
    move_to(me, nest());
    me->angle = 2 * PI * uniform();
}

/* Three piles lie at different distances from the nest. */
START(cells)
{
    for (int i = 0; i < 3; i++) {
        Vec centre = add(nest(), times(toward(2 * PI * i / 3), 22 + 5 * i));
        if (length(subtract(position(me), centre)) < 3)
            me->food = p->pile;
    }
}

RULE(ants, walk)
{
    Vec home = subtract(nest(), position(me));
    float left = scent_at(me, -PI / 4), ahead = scent_at(me, 0), right = scent_at(me, PI / 4);
    if (me->laden && length(home) < 2) {
        me->laden = false;
        me->loads++;
        me->angle += PI;
    } else if (me->laden) {
        me->angle = atan2(home.y, home.x);
    } else if (max(left, right) > max(ahead, 0.05)) {
        me->angle += left > right ? -PI / 4 : PI / 4;
    } else {
        me->angle += p->wiggle * normal();
    }
    Vec next = add(position(me), toward(me->angle));
    if (next.x < 0 || next.y < 0 || next.x >= world->width || next.y >= world->height)
        me->angle += PI;
    else
        move_to(me, next);
}

PAIR(ants, cells, pick_up, 0, !me->laden && other->food > 0)
{
    other->food--;
    me->laden = true;
}

/* A cell gathers scent from the ants on it, and trades some with the cells around it. */
RULE(cells, diffuse)
{
    float flow = 0;
    NEAR(cells, other, 1)
        flow += (other->scent - me->scent) / 8;
    float laid = p->lay * COUNT_NEAR(ants, ant, 0, ant->laden);
    float scent = (me->scent + p->spread * flow + laid) * (1 - p->fade);
    me->scent = scent > 0.001 ? scent : 0;
}
