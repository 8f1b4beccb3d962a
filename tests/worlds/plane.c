/* Uses as much of the language as one world can, with births that outgrow the arrays mid-tick. */
#include <ecotone.h>

#define GENES 3

LANGUAGE(1)
WORLD("Every feature, on a plane over cells", PLANE, TORUS, p->width, 7.5)

STATES(Mood, calm, angry, asleep)
PARAMS((float, width, 12.25, 1, 100, "the width"),
       (int, bugs, 30, 0, 10000, "bugs at the start"),
       (float, fertility, 0.9, 0, 1, "chance that a pair has young"),
       (bool, hunting, true, "whether the birds hunt"),
       (Mood, first_mood, angry, "how the bugs begin"))

AGENTS(bugs, p->bugs, "b", GREEN,
       (gene float, genes[GENES], -1, 1, "inherited"),
       (Mood, mood, "how it feels"),
       (Vec, velocity, "its step"),
       (int, age, 1, 1000, "ticks"),
       (float, crowding, "a sum over its neighbours"))
AGENTS(birds, 5, "V", RED, (int, meals, "bugs eaten"), (bool, is_full, "it has just eaten"))
AGENTS(eggs, 0, ".", YELLOW, (int, age, "ticks"))
CELLS((float, warmth, "from the bugs on it"), (Mood, mood, "of the last bug to claim it"))
GLOBALS((float, climate, "follows the warmth"), (int, history[2], "counts of bugs"))

SHOW(cells, warm, "#", BLUE, me->warmth)
SHOW(bugs, sleepers, "z", CYAN, me->mood == asleep)
COUNT(birds, full, "birds that have just eaten", me->is_full)
SUM(cells, heat, "total warmth", me->warmth)
MEAN(bugs, gene, "mean of the first gene", me->genes[0])
SD(bugs, gene_sd, "its spread", me->genes[0])
LEAST(bugs, lowest, "among the calm", me->genes[1], me->mood == calm)
MOST(bugs, oldest, "age", me->age)
VALUE(ratio, "bugs for each bird", world->bugs / world->birds)

const float weights[GENES] = {0.5, -1, 2};

float wobble(float x) { return x + 0.1 * normal() - 0.1 * uniform(); }

START(bugs)
{
    for (int i = 0; i < GENES; i++)
        me->genes[i] = wobble(0);
    me->mood = p->first_mood;
    me->velocity = random_direction();
}

RULE(bugs, wander)
{
    me->crowding = 0;
    NEAR(bugs, other, 1.5)
        me->crowding += exp(-distance_to(other)) * other->genes[2] + log(1 + other->age);
    K_NEAREST(birds, bird, 4, 2)
        me->velocity = subtract(me->velocity, times(offset_to(bird), 0.1));
    float angle = atan2(me->velocity.y, me->velocity.x) + weights[pick(GENES)] * (uniform() - uniform());
    me->velocity = times(vec(cos(angle), sin(angle)), pow(1.1, world->gene));
    me->mood = cell_at(position(me))->warmth > world->climate ? asleep : pick(2);
    me->age++;
    move(me, me->velocity);
}

RULE(birds, fly)
{
    const bugs *prey = chance(0.5) ? NEAREST(bugs, other, 5, other->mood != angry) : RANDOM_NEAR(bugs, other, 5);
    move_to(me, prey ? position(prey) : random_position());
    me->is_full = false;
}

PAIR(bugs, bugs, mate, 2, me->age > 1 && world->bugs < 400 && other->age > 1 && chance(0.9))
{
    for (int i = chance(p->fertility) ? 1 + pick(3) : 0; i > 0; i--) {
        bugs *child = give_birth(bugs, me);
        child->genes[0] = wobble(other->genes[0] + 0.01 * COUNT_NEAR(birds, bird, 3));
        child->age = 0;
    }
    other->mood = calm;
}

PAIR(birds, bugs, eat, 1, p->hunting, tanh(other->age))
{
    die(other, "eaten");
    me->meals++;
    me->is_full = true;
}

PAIR(bugs, cells, claim, ANYWHERE, me->mood == angry && other->warmth < 1)
{
    other->mood = me->mood;
    move_to(me, position(other));
}

RULE(cells, warm_up)
{
    me->warmth = 0.5 * me->warmth + 0.1 * COUNT_NEAR(bugs, bug, 1);
    if (chance(0.1))
        move_to(give_birth(eggs), position(me));
}

RULE(eggs, rot)
{
    if (++me->age > 3 && ANY(birds, bird, bird->is_full))
        die(me, "rotted");
}

RULE(bugs, grow_old)
{
    if (me->age > 6)
        die(me, "old");
}

RULE(world, weather)
{
    me->climate = world->heat / (world->width * world->height);
    me->history[world->tick % 2] = world->bugs;
}
