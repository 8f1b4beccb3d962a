/* Blobs, eggs and grass on a walled field. Each phase's items are the cells, in reading order. */
#pragma once

#include "core/vigil.h"
#include "worlds/blobs/brain.h"

enum { DRAW_FIRST_CELL, DRAW_FIRST_BRAIN, DRAW_CHILD_BRAIN, DRAW_MOVE, DRAW_GRASS };

/* What a blob is, and what an egg will be. All zero where there is none. */
typedef struct {
    Brain brain;
    uint32_t generation;
    uint64_t id; /* an egg has its layer's */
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
    int32_t grass_energy, living_cost, move_cost, action_cost, energy_cap, egg_energy, start_energy;
    uint32_t egg_life;
    Chance sun, redraw, first_grass, first_blobs;
} BlobRules;

/* What a cell's blob did in the first phase: the direction that it asks for, and these. */
enum { STAY = 4, DIRECTION = 15, WAS_HERE = 16, ATE = 32 };

typedef struct {
    BlobRules rules;
    uint32_t width, height;

    uint8_t *grass;
    uint16_t *energy; /* 0 where there is no blob */
    Creature *blob;
    uint8_t *egg_state;
    uint16_t *egg_age;
    Creature *egg;
    BlobLedger *ledger;
    uint64_t *last_death; /* the tick that it ended */

    uint8_t *intent; /* within a tick */
    Vigil vigil;
} Blobs;

enum { FATE_STARVED, FATE_HATCHED, FATE_SPOILED };

/* A vigil knows a blob by its id, and an egg by this plus its cell. */
#define EGG_IN_CELL ((uint64_t)1 << 63)

/* No two blobs appear in one cell after the same number of ticks, so that names them. */
RULE uint64_t blob_id(const Blobs *field, uint64_t ticks, size_t cell)
{
    return ticks * field->width * field->height + cell + 1;
}

/* The ticks that had run when it appeared. */
RULE uint64_t blob_birth(const Blobs *field, const Creature *blob)
{
    return (blob->id - 1) / ((uint64_t)field->width * field->height);
}

RULE void add_random_blob(const Blobs *field, Tick next, BlobLedger *ledger, size_t cell)
{
    Creature *blob = &field->blob[cell];
    brain_inherit(&blob->brain, &blob->brain, next, DRAW_FIRST_BRAIN, (uint32_t)cell, CERTAIN);
    blob->id = blob_id(field, next.number, cell);
    field->energy[cell] = (uint16_t)field->rules.start_energy;
    ledger->energy_in += field->rules.start_energy;
}

RULE void remove_blob(const Blobs *field, size_t cell)
{
    Creature nobody = {{{0}, {0}}, 0, 0};
    field->blob[cell] = nobody;
    field->energy[cell] = 0;
}

RULE void remove_egg(const Blobs *field, size_t cell)
{
    Creature nobody = {{{0}, {0}}, 0, 0};
    field->egg[cell] = nobody;
    field->egg_state[cell] = NO_EGG;
    field->egg_age[cell] = 0;
}

/* Directions 0 to 8 are the cells of the 3x3 block, from the top left. */
typedef struct {
    uint32_t x, y;
} Square;

RULE Square square_of(const Blobs *field, size_t cell)
{
    Square square = {(uint32_t)cell % field->width, (uint32_t)cell / field->width};
    return square;
}

RULE Square square_toward(Square from, uint32_t direction)
{
    Square square = {from.x + direction % 3 - 1, from.y + direction / 3 - 1};
    return square;
}

RULE bool is_inside(const Blobs *field, Square square)
{
    return square.x < field->width && square.y < field->height;
}

RULE size_t cell_of(const Blobs *field, Square square)
{
    return (size_t)square.y * field->width + square.x;
}

/* Most squares are, and are then spared the tests for walls. */
RULE bool is_inland(const Blobs *field, Square square)
{
    return (square.x > 0) & (square.x + 1 < field->width) & (square.y > 0) &
           (square.y + 1 < field->height);
}

/* A bit for each direction in which `(array[cell] & mask) == wanted + slope * direction`. */
RULE uint32_t neighbours_with(const Blobs *field, Square here, const uint8_t *array, int mask,
                              int wanted, int slope)
{
    uint32_t found = 0;
    if (is_inland(field, here)) {
        const uint8_t *middle = array + cell_of(field, here);
        for (int way = 0; way < 9; way++)
            found |= (uint32_t)((middle[(way / 3 - 1) * (ptrdiff_t)field->width + way % 3 - 1] &
                                 mask) == wanted + slope * way)
                     << way;
        return found;
    }
    for (int way = 0; way < 9; way++) {
        Square square = square_toward(here, (uint32_t)way);
        if (is_inside(field, square))
            found |= (uint32_t)((array[cell_of(field, square)] & mask) == wanted + slope * way)
                     << way;
    }
    return found;
}

RULE uint32_t sense(const Blobs *field, size_t cell)
{
    uint32_t inputs = neighbours_with(field, square_of(field, cell), field->grass, 1, 1, 0);
    int32_t level = field->energy[cell] * ENERGY_LEVELS / (field->rules.energy_cap + 1);
    return inputs | 1U << (INPUT_ENERGY + level) |
           (uint32_t)(field->egg_state[cell] != NO_EGG) << INPUT_EGG;
}

RULE bool fired(uint32_t outputs, int output)
{
    return (outputs >> output & 1) != 0;
}

RULE uint32_t direction_of(uint32_t outputs)
{
    return (uint32_t)(STAY + fired(outputs, GO_RIGHT) - fired(outputs, GO_LEFT) +
                      3 * (fired(outputs, GO_DOWN) - fired(outputs, GO_UP)));
}

/* Returns the blob's energy once it has eaten and paid, which is 0 if that kills it. */
RULE int32_t eat_and_pay(const BlobRules *rules, int32_t energy, uint32_t outputs, bool ate,
                         BlobLedger *ledger)
{
    int32_t meal = ate ? rules->grass_energy : 0;
    int32_t cost = rules->living_cost + (direction_of(outputs) != STAY ? rules->move_cost : 0) +
                   (int32_t)count_bits(outputs >> DO_EAT) * rules->action_cost;
    int32_t paid = MIN(cost, energy + meal);
    int32_t left = energy + meal - paid;
    ledger->energy_in += meal;
    ledger->energy_spent += paid;
    ledger->energy_lost += MAX(left - rules->energy_cap, 0);
    return MIN(left, rules->energy_cap);
}

RULE void fertilise(const Blobs *field, Tick tick, size_t cell)
{
    Creature *egg = &field->egg[cell];
    const Creature *father = &field->blob[cell];
    if (field->egg_state[cell] != EGG_LAID || egg->id == father->id)
        return;
    brain_inherit(&egg->brain, &father->brain, tick, DRAW_CHILD_BRAIN, (uint32_t)cell,
                  field->rules.redraw);
    egg->generation = MAX(egg->generation, father->generation) + 1;
    field->egg_state[cell] = EGG_FERTILE;
}

/* Returns the energy that it took. */
RULE int32_t lay(const Blobs *field, size_t cell, int32_t energy)
{
    if (field->egg_state[cell] != NO_EGG || energy <= field->rules.egg_energy)
        return 0;
    field->egg[cell] = field->blob[cell];
    field->egg_state[cell] = EGG_LAID;
    return field->rules.egg_energy;
}

/* Neighbours are still looking at the grass, so what is eaten goes only in grow_grass. */
RULE void think_and_act(const Blobs *field, Tick tick, BlobLedger *ledger, size_t cell)
{
    if (field->energy[cell] == 0) {
        field->intent[cell] = STAY;
        return;
    }
    uint32_t outputs = brain_think(&field->blob[cell].brain, sense(field, cell));
    bool ate = fired(outputs, DO_EAT) && field->grass[cell];
    int32_t energy = eat_and_pay(&field->rules, field->energy[cell], outputs, ate, ledger);
    field->intent[cell] = (uint8_t)(WAS_HERE | (ate ? ATE : 0) |
                                    (energy > 0 ? direction_of(outputs) : (uint32_t)STAY));
    if (energy == 0) {
        vigil_note(&field->vigil, field->blob[cell].id, tick, FATE_STARVED);
        remove_blob(field, cell);
        ledger->deaths++;
        shared_max64(field->last_death, tick.number + 1);
        return;
    }
    if (fired(outputs, DO_FERTILISE))
        fertilise(field, tick, cell);
    if (fired(outputs, DO_LAY))
        energy -= lay(field, cell, energy);
    field->energy[cell] = (uint16_t)energy;
}

RULE uint64_t move_ticket(Tick tick, size_t cell)
{
    return random_ticket(random_draw(tick, DRAW_MOVE, (uint32_t)cell, 0).word[0], (uint32_t)cell);
}

/* Those that claim a square lie in the direction opposite to the one that they ask for. */
RULE bool wins_square(const Blobs *field, Tick tick, size_t cell, Square wanted, uint32_t direction)
{
    uint32_t rivals = neighbours_with(field, wanted, field->intent, DIRECTION, 8, -1) &
                      ~(1U << STAY | 1U << (8 - direction));
    uint64_t own = rivals ? move_ticket(tick, cell) : 0;
    for (; rivals; rivals &= rivals - 1) {
        uint32_t way = count_bits(~rivals & (rivals - 1));
        if (move_ticket(tick, cell_of(field, square_toward(wanted, way))) > own)
            return false;
    }
    return true;
}

/* A blob leaves a cell that was full for one that was empty, so moves can be made in place. */
RULE void settle_move(const Blobs *field, Tick tick, size_t cell)
{
    uint32_t direction = field->intent[cell] & DIRECTION;
    if (direction == STAY)
        return;
    Square wanted = square_toward(square_of(field, cell), direction);
    size_t target = cell_of(field, wanted);
    if (!is_inside(field, wanted) || field->intent[target] & WAS_HERE ||
        !wins_square(field, tick, cell, wanted, direction))
        return;
    field->blob[target] = field->blob[cell];
    field->energy[target] = field->energy[cell];
    remove_blob(field, cell);
}

RULE void hatch_egg(const Blobs *field, Tick tick, BlobLedger *ledger, size_t cell)
{
    if (field->egg_state[cell] == NO_EGG)
        return;
    if (field->egg_state[cell] == EGG_FERTILE && field->energy[cell] == 0) {
        field->blob[cell] = field->egg[cell];
        field->blob[cell].id = blob_id(field, tick.number + 1, cell);
        field->energy[cell] = (uint16_t)field->rules.egg_energy;
        ledger->births++;
        vigil_note(&field->vigil, EGG_IN_CELL + cell, tick, FATE_HATCHED);
        remove_egg(field, cell);
    } else if (++field->egg_age[cell] >= field->rules.egg_life) {
        ledger->energy_lost += field->rules.egg_energy;
        vigil_note(&field->vigil, EGG_IN_CELL + cell, tick, FATE_SPOILED);
        remove_egg(field, cell);
    }
}

/* One draw serves four cells, so this phase's items are those. The arrays have room for a whole
 * last item, and no grass grows past the last cell. */
enum { TUFT = 4 };

static inline uint32_t blobs_tufts(const Blobs *field)
{
    return (field->width * field->height + TUFT - 1) / TUFT;
}

RULE void grow_grass(const Blobs *field, Tick tick, size_t tuft)
{
    Draw draw = random_draw(tick, DRAW_GRASS, (uint32_t)tuft, 0);
    for (uint32_t i = 0; i < TUFT; i++) {
        size_t cell = tuft * TUFT + i;
        bool left = field->grass[cell] > (field->intent[cell] & ATE);
        bool grows = random_happens(draw.word[i], field->rules.sun) &
                     ((uint32_t)cell < field->width * field->height);
        field->grass[cell] = left | grows;
    }
}
