/* A blob's brain: 14 binary inputs, 7 binary outputs, and a weight of -1, 0 or +1 between each. */
#pragma once

#include "core/random.h"

/* Inputs 0 to 8 are the grass in the 3x3 block, from the top left, row by row. */
enum { INPUT_ENERGY = 9, ENERGY_LEVELS = 4, INPUT_EGG = 13, INPUTS = 14 };

enum { GO_LEFT, GO_RIGHT, GO_UP, GO_DOWN, DO_EAT, DO_LAY, DO_FERTILISE, OUTPUTS };

/* For each output, the inputs that weigh +1 and those that weigh -1. */
typedef struct {
    uint16_t excite[OUTPUTS], inhibit[OUTPUTS];
} Brain;

RULE int brain_weight(const Brain *brain, int output, int input)
{
    return (brain->excite[output] >> input & 1) - (brain->inhibit[output] >> input & 1);
}

/* One bit for each output whose sum is above 0. */
RULE uint32_t brain_think(const Brain *brain, uint32_t inputs)
{
    uint32_t outputs = 0;
    for (int i = 0; i < OUTPUTS; i++)
        outputs |= (uint32_t)(count_bits(brain->excite[i] & inputs) >
                              count_bits(brain->inhibit[i] & inputs))
                   << i;
    return outputs;
}

/* Makes one output's row. Each weight is the mother's or the father's, and then may be redrawn:
 * with a `redraw` of certainty, the row is wholly random. */
RULE void brain_inherit_row(Brain *child, const Brain *father, int output, Tick tick,
                            uint32_t purpose, uint32_t cell, Chance redraw)
{
    uint32_t redrawn = 0;
    uint32_t excite = 0;
    uint32_t inhibit = 0;
    uint32_t from_father = 0;
    for (int part = 0; part < 4; part++) {
        Draw draw = random_draw(tick, purpose, cell, (uint32_t)(4 * output + part));
        from_father = draw.word[3]; /* the last draw has two words to spare */
        for (int i = 0; i < 4; i++) {
            uint32_t weight = (uint32_t)random_happens(draw.word[i], redraw) << (4 * part + i);
            redrawn |= weight;
            excite |= draw.word[i] % 3 == 1 ? weight : 0;
            inhibit |= draw.word[i] % 3 == 2 ? weight : 0;
        }
    }
    const uint32_t all = (1U << INPUTS) - 1;
    uint32_t mother = ~from_father & ~redrawn;
    from_father &= ~redrawn;
    child->excite[output] = (uint16_t)(((child->excite[output] & mother) |
                                        (father->excite[output] & from_father) | excite) &
                                       all);
    child->inhibit[output] = (uint16_t)(((child->inhibit[output] & mother) |
                                         (father->inhibit[output] & from_father) | inhibit) &
                                        all);
}

/* `child` starts as a copy of the mother's brain. */
RULE void brain_inherit(Brain *child, const Brain *father, Tick tick, uint32_t purpose,
                        uint32_t cell, Chance redraw)
{
    for (int output = 0; output < OUTPUTS; output++)
        brain_inherit_row(child, father, output, tick, purpose, cell, redraw);
}
