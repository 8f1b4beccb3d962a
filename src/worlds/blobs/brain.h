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

/* Each row takes four draws of four words: one word for each weight, and in the last draw one that
 * says which come from the father. */
enum { ROW_DRAWS = 4, BRAIN_DRAWS = 32 /* enough for every row, in whole vectors */ };

/* Four bits of weights that are redrawn, of those that become +1 and of those that become -1; and
 * from bit 16, the last word. */
RULE uint32_t brain_draw(Tick tick, uint32_t purpose, uint32_t cell, uint32_t part, Chance redraw)
{
    RandomDraw draw = random_draw(tick, purpose, cell, part);
    uint32_t bits = draw.word[3] << 16;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t weight = draw.word[i] % 3;
        uint32_t bits_if_redrawn = 1U | (weight & 1) << 4 | (weight >> 1) << 8;
        bits |= (random_happens(draw.word[i], redraw) ? bits_if_redrawn : 0) << i;
    }
    return bits;
}

/* `child` starts as a copy of the mother's brain. Each weight is hers or the father's, and then may
 * be redrawn: with a `redraw` of certainty, the brain is wholly random. */
RULE void brain_inherit(Brain *child, const Brain *father, Tick tick, uint32_t purpose,
                        uint32_t cell, Chance redraw)
{
    uint32_t drawn[BRAIN_DRAWS];
    for (uint32_t part = 0; part < BRAIN_DRAWS; part++)
        drawn[part] = brain_draw(tick, purpose, cell, part, redraw);
    for (int output = 0; output < OUTPUTS; output++) {
        uint32_t row[3] = {0, 0, 0};
        for (int i = 0; i < 3 * ROW_DRAWS; i++)
            row[i % 3] |= (drawn[ROW_DRAWS * output + i / 3] >> 4 * (i % 3) & 15) << 4 * (i / 3);
        const uint32_t all = (1U << INPUTS) - 1;
        uint32_t his = drawn[ROW_DRAWS * output + ROW_DRAWS - 1] >> 16 & ~row[0];
        uint32_t hers = ~(his | row[0]);
        child->excite[output] =
            (uint16_t)(((child->excite[output] & hers) | (father->excite[output] & his) | row[1]) &
                       all);
        child->inhibit[output] = (uint16_t)(((child->inhibit[output] & hers) |
                                             (father->inhibit[output] & his) | row[2]) &
                                            all);
    }
}
