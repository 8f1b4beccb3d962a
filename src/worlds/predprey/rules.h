/* The predator/prey automaton, on 32 cells at a time.
 *
 * A plane has one bit for each cell. Bit 0 of a word is its leftmost cell. A zero word lies between
 * rows and two zero rows lie above and below, so that no rule needs to test for a wall. */
#pragma once

#include "core/death_watch.h"
#include "worlds/predprey/params.h"

enum { PREDPREY_PREY, PREDPREY_PREDATORS, PREDPREY_SPECIES };

enum { DRAW_FIRST_CELLS, DRAW_LOTS };

enum { WORD_CELLS = 32, GUARD_ROWS = 2 };

/* A cell draws one number a tick, its lot, and dies if that is below a threshold.
 *
 * A prey that lives through its own turn and is then eaten needs a second chance of death, as a
 * new predator. Its lot is known to be above `prey`, and is still uniform up there, so `recruit`
 * is set the fraction `predator` of the way from there to 1. That halves the random bits. */
typedef struct {
    PREDPREY_PARAMS(PARAM_MEMBER)
    Chance recruit_death;
} PredpreyRules;

typedef struct {
    PredpreyRules rules;
    uint32_t words;     /* in a row */
    uint32_t last_word; /* the cells of a row's last word that are inside the walls */

    uint32_t *prey, *predators;
    uint64_t *last_seen; /* for each species, 1 + the last tick after which there were any */

    /* Between the two turns of a tick. */
    uint32_t *quarry;  /* the prey */
    uint32_t *hunters; /* the predators */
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

/* For each cell of the word at `at`, the cell `dx` to its right, for dx from -2 to 2. */
RULE uint32_t beside(const uint32_t *at, int dx)
{
    if (dx == 0)
        return at[0];
    return dx > 0 ? at[0] >> dx | at[1] << (WORD_CELLS - dx)
                  : at[0] << -dx | at[-1] >> (WORD_CELLS + dx);
}

/* The cells that are set in a plane, or have a neighbour that is. */
RULE uint32_t spread(const uint32_t *at, ptrdiff_t down)
{
    uint32_t tall[3] = {at[-down - 1] | at[-1] | at[down - 1], at[-down] | at[0] | at[down],
                        at[-down + 1] | at[1] | at[down + 1]};
    return beside(tall + 1, -1) | tall[1] | beside(tall + 1, 1);
}

/* Lots are 32-bit numbers, drawn and compared a binary digit at a time from the top, for a whole
 * word at once. Each digit decides half of the cells, so the later ones are seldom needed. */
typedef struct {
    uint32_t below; /* cells whose lot is below their threshold */
    uint32_t open;  /* cells whose lot has equalled it so far */
} Comparison;

enum { DIGITS_PER_DRAW = 4, LOT_DRAWS = 32 / DIGITS_PER_DRAW };

/* All ones if a threshold has this digit set. Digit 0 is the units: it is set only in 1. */
RULE uint32_t threshold_digit(Chance threshold, uint32_t digit)
{
    return 0U - (uint32_t)(threshold >> (32 - digit) & 1);
}

RULE Comparison compare_digit(Comparison comparison, uint32_t lot, uint32_t threshold)
{
    comparison.below |= comparison.open & threshold & ~lot;
    comparison.open &= ~(threshold ^ lot);
    return comparison;
}

/* The deaths of one word, as they are being decided. */
typedef struct {
    uint32_t predators; /* at the start of the tick */
    uint32_t prey;      /* after spreading */
    Comparison as_prey, as_predator;
} WordDeaths;

RULE WordDeaths deaths_compare(WordDeaths deaths, const PredpreyRules *rules, uint32_t digit,
                               uint32_t lot)
{
    uint32_t as_predator = (deaths.predators & threshold_digit(rules->predator_death, digit)) |
                           (~deaths.predators & threshold_digit(rules->recruit_death, digit));
    deaths.as_prey = compare_digit(deaths.as_prey, lot, threshold_digit(rules->prey_death, digit));
    deaths.as_predator = compare_digit(deaths.as_predator, lot, as_predator);
    return deaths;
}

/* Prey fill their empty neighbours. */
RULE WordDeaths deaths_begin(const Predprey *grid, size_t at, uint32_t inside)
{
    ptrdiff_t down = grid->words + 1;
    WordDeaths deaths;
    deaths.predators = grid->predators[at];
    deaths.prey = spread(grid->prey + at, down) & ~deaths.predators & inside;
    deaths.as_prey.open = deaths.prey;
    deaths.as_predator.open = deaths.predators | (deaths.prey & spread(grid->predators + at, down));
    deaths.as_prey.below = deaths.as_predator.below = 0;
    return deaths_compare(deaths, &grid->rules, 0, 0);
}

/* Draws the next four digits of the lots. Once no cell is open, that changes nothing. */
RULE WordDeaths deaths_draw(WordDeaths deaths, const PredpreyRules *rules, Tick tick, uint32_t at,
                            uint32_t part)
{
    RandomDraw draw = random_draw(tick, DRAW_LOTS, at, part);
    uint32_t digit = part * DIGITS_PER_DRAW;
    deaths = deaths_compare(deaths, rules, digit + 1, draw.word[0]);
    deaths = deaths_compare(deaths, rules, digit + 2, draw.word[1]);
    deaths = deaths_compare(deaths, rules, digit + 3, draw.word[2]);
    return deaths_compare(deaths, rules, digit + 4, draw.word[3]);
}

RULE uint32_t deaths_undecided(WordDeaths deaths)
{
    return deaths.as_prey.open | deaths.as_predator.open;
}

RULE void deaths_store(const Predprey *grid, size_t at, WordDeaths deaths)
{
    grid->quarry[at] = deaths.prey & ~deaths.as_prey.below;
    grid->hunters[at] = deaths.predators;
    grid->doomed[at] = deaths.as_predator.below;
}

RULE void prey_turn(const Predprey *grid, Tick tick, size_t at, uint32_t inside)
{
    WordDeaths deaths = deaths_begin(grid, at, inside);
    for (uint32_t part = 0; part < LOT_DRAWS && deaths_undecided(deaths); part++)
        deaths = deaths_draw(deaths, &grid->rules, tick, (uint32_t)at, part);
    deaths_store(grid, at, deaths);
}

/* The cells where a predator would get a meal. Each prey feeds only the first predator among its
 * neighbours in reading order, which runs `right` (1 or -1) along a row and then `down`. So a prey
 * counts unless it also touches a rival: a predator that comes before this cell. */
RULE uint32_t would_feed(const uint32_t *prey, const uint32_t *rivals, int right, ptrdiff_t down)
{
    /* Rivals in this row, by the column of the prey that they reach: left, middle or right. */
    uint32_t row_middle = beside(rivals, -right);
    uint32_t row_left = row_middle | beside(rivals, -2 * right);

    /* Those in the row above, and in the two rows above. */
    const uint32_t *up = rivals - down;
    uint32_t one_left = beside(up, -2 * right) | beside(up, -right) | up[0];
    uint32_t one_right = beside(up, 2 * right) | beside(up, right) | up[0];
    uint32_t both[3] = {up[-1] | up[-down - 1], up[0] | up[-down], up[1] | up[-down + 1]};
    uint32_t two_left = beside(both + 1, -right) | both[1];
    uint32_t two_right = beside(both + 1, right) | both[1];
    uint32_t two_middle = two_left | two_right;
    two_left |= beside(both + 1, -2 * right);
    two_right |= beside(both + 1, 2 * right);

    const uint32_t *above = prey - down;
    const uint32_t *below = prey + down;
    return (beside(above, -right) & ~(two_left | row_left)) |
           (above[0] & ~(two_middle | row_middle)) | (beside(above, right) & ~two_right) |
           (beside(prey, -right) & ~(one_left | row_left)) | (beside(prey, right) & ~one_right) |
           (beside(below, -right) & ~row_left) | (below[0] & ~row_middle) | beside(below, right);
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
    uint32_t eaten = quarry & spread(grid->hunters + at, down);
    uint32_t fed =
        grid->hunters[at] & would_feed(grid->quarry + at, grid->hunters + at, right, down);
    grid->prey[at] = quarry & ~eaten;
    grid->predators[at] = (fed | eaten) & ~grid->doomed[at];
}

/* Records that some cells hold a species once `ticks` have run. */
RULE void note_seen(const Predprey *grid, int species, uint32_t cells, uint64_t ticks)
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
    uint32_t word = (uint32_t)item % grid->words;
    uint32_t prey = 0;
    uint32_t predators = 0;
    for (uint32_t cell = 0; cell < WORD_CELLS; cell++) {
        uint32_t lot = random_draw(tick, DRAW_FIRST_CELLS, word * WORD_CELLS + cell,
                                   (uint32_t)item / grid->words)
                           .word[0];
        prey |= (uint32_t)random_happens(lot, grid->rules.prey_density) << cell;
        predators |= (uint32_t)random_happens(~lot, grid->rules.predator_density) << cell;
    }
    size_t at = word_at(grid, (uint32_t)item);
    grid->predators[at] = predators & inside_walls(grid, word);
    grid->prey[at] = prey & ~predators & inside_walls(grid, word);
    note_seen(grid, PREDPREY_PREY, grid->prey[at], 0);
    note_seen(grid, PREDPREY_PREDATORS, grid->predators[at], 0);
}

RULE void prey_spread(const Predprey *grid, Tick tick, size_t item)
{
    prey_turn(grid, tick, word_at(grid, (uint32_t)item),
              inside_walls(grid, (uint32_t)item % grid->words));
}

RULE void predators_eat(const Predprey *grid, Tick tick, size_t item)
{
    size_t at = word_at(grid, (uint32_t)item);
    predators_turn(grid, at, reads_leftward(tick) ? -1 : 1, reads_down(grid, tick));
    note_seen(grid, PREDPREY_PREY, grid->prey[at], tick.number + 1);
    note_seen(grid, PREDPREY_PREDATORS, grid->predators[at], tick.number + 1);
}
