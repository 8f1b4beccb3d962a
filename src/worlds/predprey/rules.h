/* The state and rules of the predator/prey automaton, which work on 32 cells at a time.
 *
 * A plane has one bit for each cell. Bit 0 of a word is its leftmost cell. A zero guard word lies
 * between rows, and two zero rows lie above and below, so that no rule needs to test for a wall. */
#pragma once

#include "core/death_watch.h"
#include "worlds/predprey/params.h"

enum { PREDPREY_PREY, PREDPREY_PREDATORS, PREDPREY_SPECIES };

enum { DRAW_FIRST_CELLS, DRAW_ROLLS };

enum { WORD_CELLS = 32, GUARD_ROWS = 2 };

/* Each cell draws one random number a tick, its roll, and dies if that is below a threshold.
 *
 * A prey that survives its turn and is then eaten faces death again, as a new predator. Its roll is
 * known to be above `prey_death`, and is still uniform there. So the roll is reused, against a
 * threshold that lies `predator_death` of the way from there to 1. That halves the random bits. */
typedef struct {
    PREDPREY_PARAMS(PARAM_MEMBER)
    Chance new_predator_death;
} PredpreyRules;

typedef struct {
    PredpreyRules rules;
    uint32_t words;     /* in a row */
    uint32_t last_word; /* mask of the cells in a row's last word that are inside the walls */

    uint32_t *prey, *predators;
    uint64_t *last_seen; /* for each species, 1 + the last tick after which there were any */

    /* Scratch, passed from the prey's turn to the predators' turn. */
    uint32_t *quarry;  /* the prey after their turn */
    uint32_t *hunters; /* the predators at the start of the tick */
    uint32_t *doomed;  /* cells where a predator would not live to the next tick */

    DeathWatch death_watch;
} Predprey;

RULE size_t row_start(const Predprey *grid, size_t row)
{
    return (row + GUARD_ROWS) * (grid->words + 1) + 1;
}

RULE uint32_t inside_walls(const Predprey *grid, uint32_t word)
{
    return word + 1 == grid->words ? grid->last_word : ~0U;
}

/* Gives each cell of the word at `at` the value of the cell `dx` to its right, for dx in -2..2. */
RULE uint32_t shifted(const uint32_t *at, int dx)
{
    if (dx == 0)
        return at[0];
    return dx > 0 ? at[0] >> dx | at[1] << (WORD_CELLS - dx)
                  : at[0] << -dx | at[-1] >> (WORD_CELLS + dx);
}

/* Returns the cells that are set in a plane, or that have a neighbour that is. */
RULE uint32_t dilate(const uint32_t *at, ptrdiff_t down)
{
    uint32_t columns[3] = {at[-down - 1] | at[-1] | at[down - 1], at[-down] | at[0] | at[down],
                           at[-down + 1] | at[1] | at[down + 1]};
    return shifted(columns + 1, -1) | columns[1] | shifted(columns + 1, 1);
}

/* Rolls are 32-bit numbers, drawn and compared one binary digit at a time from the top, for a whole
 * word of cells. Each digit decides half of the remaining cells, so few digits are needed. */
typedef struct {
    uint32_t below; /* cells whose roll is below their threshold */
    uint32_t tied;  /* cells whose roll equals it so far */
} Comparison;

enum { DIGITS_PER_DRAW = 4, ROLL_DRAWS = 32 / DIGITS_PER_DRAW };

/* Returns all ones if a threshold has this binary digit set. Digit 0 is set only in CERTAIN. */
RULE uint32_t threshold_digit(Chance threshold, uint32_t digit)
{
    return 0U - (uint32_t)(threshold >> (32 - digit) & 1);
}

RULE Comparison compare_digit(Comparison comparison, uint32_t roll, uint32_t threshold)
{
    comparison.below |= comparison.tied & threshold & ~roll;
    comparison.tied &= ~(threshold ^ roll);
    return comparison;
}

/* The deaths of one word, as they are being decided. */
typedef struct {
    uint32_t predators; /* at the start of the tick */
    uint32_t prey;      /* after spreading */
    Comparison as_prey, as_predator;
} WordDeaths;

RULE WordDeaths deaths_compare(WordDeaths deaths, const PredpreyRules *rules, uint32_t digit,
                               uint32_t roll)
{
    uint32_t as_predator = (deaths.predators & threshold_digit(rules->predator_death, digit)) |
                           (~deaths.predators & threshold_digit(rules->new_predator_death, digit));
    deaths.as_prey = compare_digit(deaths.as_prey, roll, threshold_digit(rules->prey_death, digit));
    deaths.as_predator = compare_digit(deaths.as_predator, roll, as_predator);
    return deaths;
}

/* Prey fill their empty neighbours. */
RULE WordDeaths deaths_begin(const Predprey *grid, size_t at, uint32_t inside)
{
    ptrdiff_t down = grid->words + 1;
    WordDeaths deaths;
    deaths.predators = grid->predators[at];
    deaths.prey = dilate(grid->prey + at, down) & ~deaths.predators & inside;
    deaths.as_prey.tied = deaths.prey;
    deaths.as_predator.tied = deaths.predators | (deaths.prey & dilate(grid->predators + at, down));
    deaths.as_prey.below = deaths.as_predator.below = 0;
    return deaths_compare(deaths, &grid->rules, 0, 0);
}

/* Draws the next four digits of the rolls. This changes nothing once every cell is decided. */
RULE WordDeaths deaths_draw(WordDeaths deaths, const PredpreyRules *rules, Tick tick, uint32_t at,
                            uint32_t part)
{
    RandomDraw draw = random_draw(tick, DRAW_ROLLS, at, part);
    uint32_t digit = part * DIGITS_PER_DRAW;
    deaths = deaths_compare(deaths, rules, digit + 1, draw.word[0]);
    deaths = deaths_compare(deaths, rules, digit + 2, draw.word[1]);
    deaths = deaths_compare(deaths, rules, digit + 3, draw.word[2]);
    return deaths_compare(deaths, rules, digit + 4, draw.word[3]);
}

RULE uint32_t deaths_undecided(WordDeaths deaths)
{
    return deaths.as_prey.tied | deaths.as_predator.tied;
}

RULE void deaths_store(const Predprey *grid, size_t at, WordDeaths deaths)
{
    grid->quarry[at] = deaths.prey & ~deaths.as_prey.below;
    grid->hunters[at] = deaths.predators;
    grid->doomed[at] = deaths.as_predator.below;
}

/* Returns the cells where a predator would get a meal. Each prey feeds only the first predator
 * among its neighbours in reading order, which runs `right` (1 or -1) along a row and then `down`.
 * So a prey counts unless it also touches a rival: a predator that comes before this cell. */
RULE uint32_t would_feed(const uint32_t *prey, const uint32_t *rivals, int right, ptrdiff_t down)
{
    /* Rivals in this row, by the column of the prey that they reach: left, middle or right. */
    uint32_t row_middle = shifted(rivals, -right);
    uint32_t row_left = row_middle | shifted(rivals, -2 * right);

    /* Rivals in the row above, and in the two rows above. */
    const uint32_t *up = rivals - down;
    uint32_t one_left = shifted(up, -2 * right) | shifted(up, -right) | up[0];
    uint32_t one_right = shifted(up, 2 * right) | shifted(up, right) | up[0];
    uint32_t both[3] = {up[-1] | up[-down - 1], up[0] | up[-down], up[1] | up[-down + 1]};
    uint32_t two_left = shifted(both + 1, -right) | both[1];
    uint32_t two_right = shifted(both + 1, right) | both[1];
    uint32_t two_middle = two_left | two_right;
    two_left |= shifted(both + 1, -2 * right);
    two_right |= shifted(both + 1, 2 * right);

    const uint32_t *above = prey - down;
    const uint32_t *below = prey + down;
    return (shifted(above, -right) & ~(two_left | row_left)) |
           (above[0] & ~(two_middle | row_middle)) | (shifted(above, right) & ~two_right) |
           (shifted(prey, -right) & ~(one_left | row_left)) | (shifted(prey, right) & ~one_right) |
           (shifted(below, -right) & ~row_left) | (below[0] & ~row_middle) | shifted(below, right);
}

/* Reading order is mirrored in x every tick and in y every other, to favour no direction. */
RULE bool reads_leftward(Tick tick)
{
    return (tick.number & 1) != 0;
}

RULE ptrdiff_t reads_down(const Predprey *grid, Tick tick)
{
    ptrdiff_t down = grid->words + 1;
    return tick.number & 2 ? -down : down;
}

RULE void predators_turn(const Predprey *grid, size_t at, int right, ptrdiff_t down)
{
    uint32_t quarry = grid->quarry[at];
    uint32_t eaten = quarry & dilate(grid->hunters + at, down);
    uint32_t fed =
        grid->hunters[at] & would_feed(grid->quarry + at, grid->hunters + at, right, down);
    grid->prey[at] = quarry & ~eaten;
    grid->predators[at] = (fed | eaten) & ~grid->doomed[at];
}

/* Records that some cells hold a species once `ticks` have run. */
RULE void record_seen(const Predprey *grid, int species, uint32_t cells, uint64_t ticks)
{
    if (cells)
        shared_max64(&grid->last_seen[species], ticks + 1);
}

/* The items of a tick's phases are the words that hold cells, in reading order. */
static inline uint32_t word_count(const Predprey *grid)
{
    return grid->words * grid->rules.height;
}

RULE size_t word_at(const Predprey *grid, uint32_t item)
{
    return row_start(grid, item / grid->words) + item % grid->words;
}

RULE void start_word(const Predprey *grid, Tick tick, size_t item)
{
    uint32_t row = (uint32_t)item / grid->words;
    uint32_t word = (uint32_t)item % grid->words;
    uint32_t prey = 0;
    uint32_t predators = 0;
    for (uint32_t cell = 0; cell < WORD_CELLS; cell++) {
        uint32_t roll = random_draw(tick, DRAW_FIRST_CELLS, word * WORD_CELLS + cell, row).word[0];
        prey |= (uint32_t)random_happens(roll, grid->rules.prey_density) << cell;
        predators |= (uint32_t)random_happens(~roll, grid->rules.predator_density) << cell;
    }
    size_t at = word_at(grid, (uint32_t)item);
    grid->predators[at] = predators & inside_walls(grid, word);
    grid->prey[at] = prey & ~predators & inside_walls(grid, word);
    record_seen(grid, PREDPREY_PREY, grid->prey[at], 0);
    record_seen(grid, PREDPREY_PREDATORS, grid->predators[at], 0);
}

RULE void prey_spread(const Predprey *grid, Tick tick, size_t item)
{
    size_t at = word_at(grid, (uint32_t)item);
    WordDeaths deaths = deaths_begin(grid, at, inside_walls(grid, (uint32_t)item % grid->words));
    for (uint32_t part = 0; part < ROLL_DRAWS && deaths_undecided(deaths); part++)
        deaths = deaths_draw(deaths, &grid->rules, tick, (uint32_t)at, part);
    deaths_store(grid, at, deaths);
}

RULE void predators_eat(const Predprey *grid, Tick tick, size_t item)
{
    size_t at = word_at(grid, (uint32_t)item);
    predators_turn(grid, at, reads_leftward(tick) ? -1 : 1, reads_down(grid, tick));
    record_seen(grid, PREDPREY_PREY, grid->prey[at], tick.number + 1);
    record_seen(grid, PREDPREY_PREDATORS, grid->predators[at], tick.number + 1);
}
