/* The statistics, picture and death watch of the predprey world. */
#pragma once

#include "core/view.h"
#include "worlds/predprey/rules.h"

typedef struct {
    int64_t count[PREDPREY_SPECIES];
    int64_t last_seen[PREDPREY_SPECIES];
} PredpreySums;

/* A tally's items are runs of this many words. The guard words are zero, so they may be counted. */
enum { TALLY_WORDS = 16 };

static inline uint32_t predprey_tally_items(const Predprey *grid)
{
    uint32_t words = (grid->rules.height + 2 * GUARD_ROWS) * (grid->words + 1) + 1;
    return (words + TALLY_WORDS - 1) / TALLY_WORDS;
}

RULE void tally_cells(const Predprey *grid, Tick tick UNUSED, PredpreySums *sums, size_t item)
{
    for (size_t at = item * TALLY_WORDS; at < (item + 1) * TALLY_WORDS; at++) {
        sums->count[PREDPREY_PREY] += count_bits(grid->prey[at]);
        sums->count[PREDPREY_PREDATORS] += count_bits(grid->predators[at]);
    }
    if (item == 0) {
        sums->last_seen[PREDPREY_PREY] += (int64_t)grid->last_seen[PREDPREY_PREY];
        sums->last_seen[PREDPREY_PREDATORS] += (int64_t)grid->last_seen[PREDPREY_PREDATORS];
    }
}

RULE uint32_t count_in_rect(const Predprey *grid, const uint32_t *plane, CellRect rect)
{
    uint32_t first = rect.left / WORD_CELLS;
    uint32_t last = (rect.right - 1) / WORD_CELLS;
    uint32_t count = 0;
    for (uint32_t row = rect.top; row < rect.bottom; row++) {
        for (uint32_t word = first; word <= last; word++) {
            uint32_t cells = plane[row_start(grid, row) + word];
            if (word == first)
                cells &= ~0U << rect.left % WORD_CELLS;
            if (word == last)
                cells &= ~0U >> (WORD_CELLS - 1 - (rect.right - 1) % WORD_CELLS);
            count += count_bits(cells);
        }
    }
    return count;
}

RULE void sample_cells(const Predprey *grid, const View *view, uint32_t *words, size_t sample)
{
    CellRect rect = view_sample_cells(view, sample, grid->rules.width, grid->rules.height);
    for (uint32_t kind = 0; kind < PREDPREY_SPECIES && rect.left < rect.right; kind++) {
        uint32_t count = count_in_rect(grid, kind ? grid->predators : grid->prey, rect);
        if (count > 0)
            view_add(view, words, sample, sprite_of(kind, kind ? 150 : 190, 0), count);
    }
}

/* An animal never moves, so its watch id is one of these plus its cell's index. */
#define FIRST_PREY_ID ((uint64_t)1)
#define FIRST_PREDATOR_ID ((uint64_t)1 << 40)

enum { DEATH_CHANCE, DEATH_EATEN, DEATH_STARVED };

/* Runs after a tick, once for each watch, and infers the cause of death from the scratch planes. */
RULE void record_watched_deaths(const Predprey *grid, Tick tick, size_t item)
{
    WatchedAgent watch = grid->death_watch.watch[item];
    bool is_prey = watch.id < FIRST_PREDATOR_ID;
    uint64_t number = watch.id - (is_prey ? FIRST_PREY_ID : FIRST_PREDATOR_ID);
    if (number / grid->rules.width >= grid->rules.height)
        return;
    uint32_t x = (uint32_t)(number % grid->rules.width);
    size_t at = row_start(grid, number / grid->rules.width) + x / WORD_CELLS;
    uint32_t cell = 1U << x % WORD_CELLS;
    uint32_t fed = would_feed(grid->quarry + at, grid->hunters + at, reads_leftward(tick) ? -1 : 1,
                              reads_down(grid, tick));
    if (is_prey && !(grid->prey[at] & cell))
        death_watch_record_one(watch, &grid->death_watch.death[item], tick,
                               grid->quarry[at] & cell ? DEATH_EATEN : DEATH_CHANCE);
    if (!is_prey && grid->hunters[at] & ~grid->predators[at] & cell)
        death_watch_record_one(watch, &grid->death_watch.death[item], tick,
                               fed & cell ? DEATH_CHANCE : DEATH_STARVED);
}
