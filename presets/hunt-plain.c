/* The built-in hunt, written plainly, for changing its rules. In each generation the prey flock,
 * and are then hunted. The surviving prey breed, and so do the predators with the most kills. */
#include <ecotone.h>

WORLD("Predators hunt flocking prey in 3D, and both evolve", CUBE, TORUS, p->world_size)
GENERATIONS(p->settle_ticks + p->hunt_ticks, p->generations)

PARAMS((float, flee_weight, 2, 0, 10, "how hard prey steer away from predators"),
       (float, capture_radius, 40, 0, 1000, "a predator kills a prey nearer than this"),
       (int, handling_ticks, 0, 0, 10000, "how long a predator is harmless after a kill"),
       (float, predator_speed_ratio, 1.5, 0, 10, "a predator's speed, relative to the prey's"),
       (float, prey_speed, 6, 0.01, 100, "the speed that prey steer toward"),
       (float, steering_force, 0.2, 0, 10, "the most that one urge changes a velocity"),
       (float, separation_radius, 60, 0, 5000, "prey steer away from those nearer than this"),
       (float, mutation_rate, 0.08, 0, 1, "chance that a child's gene mutates"),
       (float, mutation_size, 0.1, 0, 1, "spread of a mutation, as a share of the range"),
       (int, tournament, 3, 1, 100, "a predator's parent is the best killer among this many"),
       (int, prey, 1000, 0, 10000000, "prey in each generation"),
       (int, predators, 50, 0, 1000000, "predators in each generation"),
       (float, world_size, 1400, 10, 1000000, "side of the cube"),
       (int, generations, 100, 1, 1000000, "where a headless run stops"),
       (int, settle_ticks, 100, 0, 1000000, "how long the prey flock before the hunt"),
       (int, hunt_ticks, 450, 1, 1000000, "how long each hunt lasts"))

AGENTS(prey, p->prey, "o", CYAN,
       (gene float, separation, 0, 3, "the urge to keep clear of close neighbours"),
       (gene float, alignment, 0, 3, "the urge to fly the same way as neighbours"),
       (gene float, cohesion, 0, 3, "the urge to fly toward neighbours"),
       (gene float, prey_vision, 30, 600, "how far it sees"),
       (Vec, velocity, "its step in a tick"),
       (float, spacing, "distance to the nearest other prey, just before the hunt"),
       (int, generation, "counted from 0"))
AGENTS(predators, p->predators, "X", RED,
       (gene float, predator_turn, 0.01, 0.2, "how fast it turns, in radians a tick"),
       (gene float, predator_vision, 50, 1200, "how far it sees"),
       (Vec, heading, "where it flies"),
       (int, kills, "prey that it has killed"),
       (int, busy, "ticks until it can strike again"),
       (int, generation, "counted from 0"))

int generation(void) { return world->tick / (p->settle_ticks + p->hunt_ticks); }
int age(void) { return world->tick % (p->settle_ticks + p->hunt_ticks); }
bool is_hunting(void) { return age() >= p->settle_ticks; }

VALUE(survival, "share of this generation's prey still alive", world->prey / p->prey)
MEAN(prey, nearest_neighbour, "mean spacing of the living, just before the hunt", me->spacing)
MEAN(prey, separation, "mean of this gene over the living", me->separation)
MEAN(prey, alignment, "mean of this gene over the living", me->alignment)
MEAN(prey, cohesion, "mean of this gene over the living", me->cohesion)
SD(prey, cohesion_sd, "its standard deviation", me->cohesion)
MEAN(prey, prey_vision, "mean of this gene over the living", me->prey_vision)
SD(prey, prey_vision_sd, "its standard deviation", me->prey_vision)
MEAN(predators, predator_turn, "mean of this gene", me->predator_turn)
MEAN(predators, predator_vision, "mean of this gene", me->predator_vision)

float around(float value) { return value * (1 + 0.2 * normal()); }

START(prey)
{
    me->separation = around(1.5);
    me->alignment = around(1);
    me->cohesion = around(1);
    me->prey_vision = around(170);
    me->velocity = times(random_direction(), p->prey_speed);
}

START(predators)
{
    me->predator_turn = around(0.05);
    me->predator_vision = around(300);
    me->heading = random_direction();
}

/* A child's gene lies between its parents', and may mutate. Its field's range then limits it. */
float inherit(float first, float second, float range)
{
    float gene = first + uniform() * (second - first);
    return chance(p->mutation_rate) ? gene + p->mutation_size * range * normal() : gene;
}

RULE(world, breed_prey)
{
    for (int i = 0; age() == 0 && generation() > 0 && i < p->prey; i++) {
        const prey *mother = ANY(prey, any), *father = ANY(prey, any);
        if (!mother)
            return;
        prey *child = give_birth(prey, mother);
        child->separation = inherit(mother->separation, father->separation, 3);
        child->alignment = inherit(mother->alignment, father->alignment, 3);
        child->cohesion = inherit(mother->cohesion, father->cohesion, 3);
        child->prey_vision = inherit(mother->prey_vision, father->prey_vision, 570);
        child->velocity = times(random_direction(), p->prey_speed);
        child->generation = generation();
        move_to(child, random_position());
    }
}

const predators *best_killer(void)
{
    const predators *best = ANY(predators, any);
    for (int i = 1; best && i < p->tournament; i++) {
        const predators *rival = ANY(predators, any);
        best = rival->kills > best->kills ? rival : best;
    }
    return best;
}

RULE(world, breed_predators)
{
    for (int i = 0; age() == 0 && generation() > 0 && i < p->predators; i++) {
        const predators *mother = best_killer(), *father = best_killer();
        if (!mother)
            return;
        predators *child = give_birth(predators, mother);
        child->predator_turn = inherit(mother->predator_turn, father->predator_turn, 0.19);
        child->predator_vision = inherit(mother->predator_vision, father->predator_vision, 1150);
        child->heading = random_direction();
        child->kills = child->busy = 0;
        child->generation = generation();
        move_to(child, random_position());
    }
}

RULE(prey, make_way)
{
    if (me->generation < generation())
        die(me, "replaced");
}

RULE(predators, make_way)
{
    if (me->generation < generation())
        die(me, "replaced");
}

RULE(prey, measure_spacing)
{
    const prey *nearest = age() == p->settle_ticks ? NEAREST(prey, other, p->world_size) : NULL;
    if (nearest)
        me->spacing = distance_to(nearest);
}

/* The change of velocity that follows an urge, limited to the steering force. */
Vec steer(const prey *me, Vec urge, float weight)
{
    if (dot(urge, urge) == 0)
        return urge;
    Vec change = subtract(times(unit(urge), p->prey_speed), me->velocity);
    return times(unit(change), weight * min(length(change), p->steering_force));
}

RULE(prey, flock)
{
    Vec apart = vec(0, 0), along = vec(0, 0), together = vec(0, 0), away = vec(0, 0);
    NEAR(prey, other, me->prey_vision) {
        Vec offset = offset_to(other);
        float square = max(dot(offset, offset), 0.01f);
        if (square < p->separation_radius * p->separation_radius)
            apart = subtract(apart, times(offset, 1 / square));
        along = add(along, other->velocity);
        together = add(together, offset);
    }
    NEAR(predators, other, is_hunting() ? me->prey_vision : -1) {
        float distance = max(distance_to(other), 1.0f);
        away = subtract(away, times(offset_to(other), 1 / (distance * distance * distance)));
    }
    Vec change = add(add(steer(me, apart, me->separation), steer(me, along, me->alignment)),
                     add(steer(me, together, me->cohesion), steer(me, away, p->flee_weight)));
    Vec velocity = add(me->velocity, change);
    me->velocity = times(unit(velocity), clamp(length(velocity), p->prey_speed / 2, p->prey_speed));
    move(me, me->velocity);
}

RULE(predators, chase)
{
    if (!is_hunting())
        return;
    const prey *target = me->busy ? NULL : NEAREST(prey, other, me->predator_vision);
    if (target) {
        Vec wanted = unit(offset_to(target));
        float cosine = dot(wanted, me->heading), turn = me->predator_turn;
        Vec sideways = unit(subtract(wanted, times(me->heading, cosine)));
        Vec turned = add(times(me->heading, cos(turn)), times(sideways, sin(turn)));
        me->heading = unit(cosine > cos(turn) ? wanted : turned);
    }
    me->busy -= me->busy > 0;
    move(me, times(me->heading, p->predator_speed_ratio * p->prey_speed));
}

PAIR(predators, prey, strike, p->capture_radius, is_hunting() && !me->busy)
{
    die(other, "eaten");
    me->kills++;
    me->busy = p->handling_ticks;
}
