/* The state and rules of blobs, eggs and grass on a walled grid. A phase's items are the cells. */
#pragma once

#include "core/death_watch.h"
#include "worlds/blobs/brain.h"
#include "worlds/blobs/params.h"

enum { DRAW_FIRST_CELL, DRAW_FIRST_BRAIN, DRAW_CHILD_BRAIN, DRAW_MOVE, DRAW_GRASS };

/* The record of a blob or an egg. It is all zero in a cell that has none. */
typedef struct {
    Brain brain;
    uint32_t generation;
    uint64_t id; /* an egg has its mother's */
} Creature;

typedef enum { NO_EGG, EGG_LAID, EGG_FERTILE } EggState;

/* Running totals. The energy in blobs and eggs is always in - spent - lost. */
typedef struct {
    int64_t births, deaths;
    int64_t energy_in;    /* eaten, or given at the start or by paint */
    int64_t energy_spent; /* on living and acting */
    int64_t energy_lost;  /* over the cap, in spoiled eggs, or erased by paint */
} BlobLedger;

typedef struct {
    BLOBS_PARAMS(PARAM_MEMBER)
    Chance redraw; /* the mutation rate, or CERTAIN without heredity */
} BlobRules;

/* An intent records what a cell's blob did in think_and_act: a direction from 0 to 8, and flags. */
enum { STAY = 4, DIRECTION_MASK = 15, WAS_HERE = 16, ATE = 32 };

typedef struct {
    BlobRules rules;

    uint8_t *grass;
    uint16_t *energy; /* 0 where there is no blob */
    Creature *blob;
    uint8_t *egg_state;
    uint16_t *egg_age;
    Creature *egg;
    BlobLedger *ledger;
    uint64_t *last_death; /* the tick count after the latest death */

    uint8_t *intent; /* scratch */
    DeathWatch death_watch;
} Blobs;

enum { BLOBS_BLOBS, BLOBS_EGGS, BLOBS_GRASS, BLOBS_SPECIES };

enum { DEATH_STARVED, DEATH_HATCHED, DEATH_SPOILED };

/* The death watch identifies a blob by its id, and an egg by this plus its cell. */
#define EGG_IN_CELL ((uint64_t)1 << 63)

/* No two blobs appear in the same cell at the same tick count, so that pair makes a unique id. */
RULE uint64_t blob_id(const Blobs *world, uint64_t ticks, size_t cell)
{
    return ticks * world->rules.width * world->rules.height + cell + 1;
}

/* Returns the tick count at which the blob appeared. */
RULE uint64_t blob_birth(const Blobs *world, const Creature *blob)
{
    return (blob->id - 1) / ((uint64_t)world->rules.width * world->rules.height);
}

RULE void add_random_blob(const Blobs *world, Tick next, BlobLedger *ledger, size_t cell)
{
    Creature *blob = &world->blob[cell];
    brain_inherit(&blob->brain, &blob->brain, next, DRAW_FIRST_BRAIN, (uint32_t)cell, CERTAIN);
    blob->id = blob_id(world, next.number, cell);
    world->energy[cell] = (uint16_t)world->rules.start_energy;
    ledger->energy_in += world->rules.start_energy;
}

RULE void start_cell(const Blobs *world, Tick tick, BlobLedger *ledger, size_t cell)
{
    RandomDraw draw = random_draw(tick, DRAW_FIRST_CELL, (uint32_t)cell, 0);
    world->grass[cell] = random_happens(draw.word[0], world->rules.grass_density);
    if (random_happens(draw.word[1], world->rules.blob_density))
        add_random_blob(world, tick, ledger, cell);
}

RULE void remove_blob(const Blobs *world, size_t cell)
{
    world->blob[cell] = LITERAL(Creature, {{0}, {0}}, 0, 0);
    world->energy[cell] = 0;
}

RULE void remove_egg(const Blobs *world, size_t cell)
{
    world->egg[cell] = LITERAL(Creature, {{0}, {0}}, 0, 0);
    world->egg_state[cell] = NO_EGG;
    world->egg_age[cell] = 0;
}

typedef struct {
    uint32_t x, y;
} GridCell;

RULE GridCell grid_cell_of(const Blobs *world, size_t cell)
{
    return LITERAL(GridCell, (uint32_t)cell % world->rules.width,
                   (uint32_t)cell / world->rules.width);
}

/* Directions 0 to 8 are the cells of the 3x3 block, from the top left. */
RULE GridCell step_toward(GridCell from, uint32_t direction)
{
    return LITERAL(GridCell, from.x + direction % 3 - 1, from.y + direction / 3 - 1);
}

RULE bool is_inside(const Blobs *world, GridCell at)
{
    return at.x < world->rules.width && at.y < world->rules.height;
}

RULE size_t index_of(const Blobs *world, GridCell at)
{
    return (size_t)at.y * world->rules.width + at.x;
}

/* Most cells touch no wall, and so can skip the bounds checks. */
RULE bool is_interior(const Blobs *world, GridCell at)
{
    return (at.x > 0) & (at.x + 1 < world->rules.width) & (at.y > 0) &
           (at.y + 1 < world->rules.height);
}

/* Returns a bit for each direction where `(array[cell] & mask) == wanted + slope * direction`. */
RULE uint32_t neighbours_with(const Blobs *world, GridCell here, const uint8_t *array, int mask,
                              int wanted, int slope)
{
    uint32_t found = 0;
    if (is_interior(world, here)) {
        const uint8_t *middle = array + index_of(world, here);
        for (int dir = 0; dir < 9; dir++) {
            ptrdiff_t offset = (dir / 3 - 1) * (ptrdiff_t)world->rules.width + dir % 3 - 1;
            found |= (uint32_t)((middle[offset] & mask) == wanted + slope * dir) << dir;
        }
        return found;
    }
    for (int dir = 0; dir < 9; dir++) {
        GridCell at = step_toward(here, (uint32_t)dir);
        if (is_inside(world, at))
            found |= (uint32_t)((array[index_of(world, at)] & mask) == wanted + slope * dir) << dir;
    }
    return found;
}

/* The energy level is energy * ENERGY_LEVELS / (energy_cap + 1), found by comparisons. */
RULE uint32_t sense_self(const Blobs *world, size_t cell)
{
    uint16_t level = 1 << INPUT_ENERGY;
    for (int32_t next = 1; next < ENERGY_LEVELS; next++) {
        uint16_t below = (uint16_t)((next * (world->rules.energy_cap + 1) - 1) / ENERGY_LEVELS);
        level = (uint16_t)(world->energy[cell] > below ? 1 << (INPUT_ENERGY + next) : level);
    }
    return level | (world->egg_state[cell] != NO_EGG ? 1U << INPUT_EGG : 0);
}

RULE uint32_t sense(const Blobs *world, size_t cell)
{
    return neighbours_with(world, grid_cell_of(world, cell), world->grass, 1, 1, 0) |
           sense_self(world, cell);
}

RULE bool fired(uint32_t outputs, int output)
{
    return (outputs & 1U << output) != 0;
}

RULE uint32_t direction_of(uint32_t outputs)
{
    return (uint32_t)(STAY + fired(outputs, GO_RIGHT) - fired(outputs, GO_LEFT) +
                      3 * (fired(outputs, GO_DOWN) - fired(outputs, GO_UP)));
}

/* A part of the ledger, in 32 bits so that it can be summed in vectors. */
typedef struct {
    int32_t eaten, spent, lost;
} EnergyFlow;

RULE void ledger_add_flow(BlobLedger *ledger, EnergyFlow flow)
{
    ledger->energy_in += flow.eaten;
    ledger->energy_spent += flow.spent;
    ledger->energy_lost += flow.lost;
}

/* Returns the blob's energy once it has eaten and paid, which is 0 if that kills it. */
RULE int32_t eat_and_pay(const BlobRules *rules, int32_t energy, uint32_t outputs, bool ate,
                         EnergyFlow *flow)
{
    int32_t meal = ate ? rules->grass_energy : 0;
    int32_t actions =
        fired(outputs, DO_EAT) + fired(outputs, DO_LAY) + fired(outputs, DO_FERTILISE);
    int32_t cost = rules->living_cost + (direction_of(outputs) != STAY ? rules->move_cost : 0) +
                   actions * rules->action_cost;
    int32_t paid = MIN(cost, energy + meal);
    int32_t left = energy + meal - paid;
    flow->eaten += meal;
    flow->spent += paid;
    flow->lost += MAX(left - rules->energy_cap, 0);
    return MIN(left, rules->energy_cap);
}

RULE void fertilise(const Blobs *world, Tick tick, size_t cell)
{
    Creature *egg = &world->egg[cell];
    const Creature *father = &world->blob[cell];
    if (world->egg_state[cell] != EGG_LAID || egg->id == father->id)
        return;
    brain_inherit(&egg->brain, &father->brain, tick, DRAW_CHILD_BRAIN, (uint32_t)cell,
                  world->rules.redraw);
    egg->generation = MAX(egg->generation, father->generation) + 1;
    world->egg_state[cell] = EGG_FERTILE;
    life_log_add(&world->death_watch.log,
                 LITERAL(LifeEvent, LIFE_FERTILISED, BLOBS_EGGS, tick.number + 1,
                         EGG_IN_CELL + cell, 0, father->id));
}

/* Returns the energy put into the egg, or 0 if none is laid. */
RULE int32_t lay(const Blobs *world, Tick tick, size_t cell, int32_t energy)
{
    if (world->egg_state[cell] != NO_EGG || energy <= world->rules.egg_energy)
        return 0;
    world->egg[cell] = world->blob[cell];
    world->egg_state[cell] = EGG_LAID;
    life_log_add(&world->death_watch.log, LITERAL(LifeEvent, LIFE_LAID, BLOBS_EGGS, tick.number + 1,
                                                  EGG_IN_CELL + cell, world->blob[cell].id));
    return world->rules.egg_energy;
}

/* Sets a cell's intent and its new energy. An empty cell has no outputs. Neighbours still read the
 * grass during this phase, so grow_grass removes what was eaten. */
RULE void feed(const Blobs *world, EnergyFlow *flow, size_t cell, uint32_t outputs)
{
    int32_t before = world->energy[cell];
    bool ate = fired(outputs, DO_EAT) & (world->grass[cell] != 0);
    int32_t energy = eat_and_pay(&world->rules, before, outputs, ate, flow);
    world->intent[cell] = (uint8_t)((before > 0 ? WAS_HERE : 0) | (ate ? ATE : 0) |
                                    (energy > 0 ? direction_of(outputs) : (uint32_t)STAY));
    world->energy[cell] = (uint16_t)energy;
}

/* After feed, a blob starves, or it may fertilise and lay. */
RULE void act(const Blobs *world, Tick tick, BlobLedger *ledger, size_t cell, uint32_t outputs)
{
    int32_t energy = world->energy[cell];
    if (energy == 0) {
        death_watch_record(&world->death_watch, world->blob[cell].id, tick, DEATH_STARVED);
        remove_blob(world, cell);
        ledger->deaths++;
        shared_max64(world->last_death, tick.number + 1);
        return;
    }
    if (fired(outputs, DO_FERTILISE))
        fertilise(world, tick, cell);
    if (fired(outputs, DO_LAY))
        world->energy[cell] = (uint16_t)(energy - lay(world, tick, cell, energy));
}

RULE void think_and_act(const Blobs *world, Tick tick, BlobLedger *ledger, size_t cell)
{
    if (world->energy[cell] == 0) {
        world->intent[cell] = STAY;
        return;
    }
    uint32_t outputs = brain_think(&world->blob[cell].brain, sense(world, cell));
    EnergyFlow flow = {0, 0, 0};
    feed(world, &flow, cell, outputs);
    ledger_add_flow(ledger, flow);
    act(world, tick, ledger, cell, outputs);
}

RULE uint64_t move_bid(Tick tick, size_t cell)
{
    return random_bid(random_draw(tick, DRAW_MOVE, (uint32_t)cell, 0).word[0], (uint32_t)cell);
}

/* The highest bid wins. A rival in direction d from the target has asked for direction 8 - d. */
RULE bool wins_cell(const Blobs *world, Tick tick, size_t cell, GridCell wanted, uint32_t direction)
{
    uint32_t rivals = neighbours_with(world, wanted, world->intent, DIRECTION_MASK, 8, -1) &
                      ~(1U << STAY | 1U << (8 - direction));
    uint64_t own = rivals ? move_bid(tick, cell) : 0;
    for (; rivals; rivals &= rivals - 1) {
        uint32_t dir = count_bits(~rivals & (rivals - 1));
        if (move_bid(tick, index_of(world, step_toward(wanted, dir))) > own)
            return false;
    }
    return true;
}

RULE void move_blob(const Blobs *world, size_t cell, size_t target)
{
    world->blob[target] = world->blob[cell];
    world->energy[target] = world->energy[cell];
    remove_blob(world, cell);
}

/* A blob enters only a cell that was empty when the tick began, so moves can be made in place. */
RULE void resolve_move(const Blobs *world, Tick tick, size_t cell)
{
    uint32_t direction = world->intent[cell] & DIRECTION_MASK;
    if (direction == STAY)
        return;
    GridCell wanted = step_toward(grid_cell_of(world, cell), direction);
    size_t target = index_of(world, wanted);
    if (is_inside(world, wanted) && !(world->intent[target] & WAS_HERE) &&
        wins_cell(world, tick, cell, wanted, direction))
        move_blob(world, cell, target);
}

RULE void hatch_egg(const Blobs *world, Tick tick, BlobLedger *ledger, size_t cell)
{
    if (world->egg_state[cell] == NO_EGG)
        return;
    if (world->egg_state[cell] == EGG_FERTILE && world->energy[cell] == 0) {
        world->blob[cell] = world->egg[cell];
        world->blob[cell].id = blob_id(world, tick.number + 1, cell);
        world->energy[cell] = (uint16_t)world->rules.egg_energy;
        ledger->births++;
        life_log_add(&world->death_watch.log,
                     LITERAL(LifeEvent, LIFE_BORN, BLOBS_BLOBS, tick.number + 1,
                             world->blob[cell].id, EGG_IN_CELL + cell, 0, cell));
        death_watch_record(&world->death_watch, EGG_IN_CELL + cell, tick, DEATH_HATCHED);
        remove_egg(world, cell);
    } else if (++world->egg_age[cell] >= world->rules.egg_life) {
        ledger->energy_lost += world->rules.egg_energy;
        death_watch_record(&world->death_watch, EGG_IN_CELL + cell, tick, DEATH_SPOILED);
        remove_egg(world, cell);
    }
}

/* One draw serves four cells, so the items of grow_grass are groups of four. The arrays are padded
 * to a whole group, and no grass grows in the padding. */
enum { GRASS_GROUP = 4 };

static inline uint32_t blobs_cells(const Blobs *world)
{
    return world->rules.width * world->rules.height;
}

static inline uint32_t blobs_grass_groups(const Blobs *world)
{
    return (blobs_cells(world) + GRASS_GROUP - 1) / GRASS_GROUP;
}

RULE void grow_grass(const Blobs *world, Tick tick, size_t group)
{
    RandomDraw draw = random_draw(tick, DRAW_GRASS, (uint32_t)group, 0);
    for (uint32_t i = 0; i < GRASS_GROUP; i++) {
        size_t cell = group * GRASS_GROUP + i;
        bool left = world->grass[cell] > (world->intent[cell] & ATE);
        bool grows = random_happens(draw.word[i], world->rules.sun) &
                     ((uint32_t)cell < world->rules.width * world->rules.height);
        world->grass[cell] = left | grows;
    }
}
