/* A blob's brain: 14 binary inputs, 7 binary outputs, and a weight of -1, 0 or +1 between each. */
#pragma once

#include "core/random.h"

/* Inputs 0 to 8 are the grass in the 3x3 block, from the top left, row by row. */
enum { INPUT_ENERGY = 9, ENERGY_LEVELS = 4, INPUT_EGG = 13, INPUTS = 14 };

enum { GO_LEFT, GO_RIGHT, GO_UP, GO_DOWN, DO_EAT, DO_LAY, DO_FERTILISE, OUTPUTS };

/* For each output, bit masks of the inputs with weight +1 and with weight -1. */
typedef struct {
    uint16_t excite[OUTPUTS], inhibit[OUTPUTS];
} Brain;

RULE int brain_weight(const Brain *brain, int output, int input)
{
    return (brain->excite[output] >> input & 1) - (brain->inhibit[output] >> input & 1);
}

/* Returns a bit for each output whose weighted sum is above 0. */
RULE uint32_t brain_think(const Brain *brain, uint32_t inputs)
{
    uint32_t outputs = 0;
    for (int i = 0; i < OUTPUTS; i++)
        outputs |= (uint32_t)(count_bits(brain->excite[i] & inputs) >
                              count_bits(brain->inhibit[i] & inputs))
                   << i;
    return outputs;
}

/* Each output takes four draws of four words. The first 14 words decide its weights' mutations, and
 * the last word says which weights come from the father. */
enum { ROW_DRAWS = 4, BRAIN_DRAWS = 32 /* 28, rounded up to whole vectors */ };

/* Packs the draw for four weights. Bits 0-3 say which are redrawn, bits 4-7 which become +1, and
 * bits 8-11 which become -1. Bits 16-31 come from the draw's last word. */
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

/* `child` starts as a copy of the mother's brain. Each weight comes from either parent, and is then
 * redrawn with chance `redraw`. With CERTAIN, the whole brain is random. */
RULE void brain_inherit(Brain *child, const Brain *father, Tick tick, uint32_t purpose,
                        uint32_t cell, Chance redraw)
{
    uint32_t drawn[BRAIN_DRAWS];
    for (uint32_t part = 0; part < BRAIN_DRAWS; part++)
        drawn[part] = brain_draw(tick, purpose, cell, part, redraw);
    for (int output = 0; output < OUTPUTS; output++) {
        uint32_t row[3] = {0, 0, 0}; /* the weights that are redrawn, become +1, and become -1 */
        for (int i = 0; i < 3 * ROW_DRAWS; i++)
            row[i % 3] |= (drawn[ROW_DRAWS * output + i / 3] >> 4 * (i % 3) & 15) << 4 * (i / 3);
        const uint32_t all = (1U << INPUTS) - 1;
        uint32_t his = drawn[ROW_DRAWS * output + ROW_DRAWS - 1] >> 16 & ~row[0];
        uint32_t hers = ~(his | row[0]);
        uint32_t excite = (child->excite[output] & hers) | (father->excite[output] & his);
        uint32_t inhibit = (child->inhibit[output] & hers) | (father->inhibit[output] & his);
        child->excite[output] = (uint16_t)((excite | row[1]) & all);
        child->inhibit[output] = (uint16_t)((inhibit | row[2]) & all);
    }
}
