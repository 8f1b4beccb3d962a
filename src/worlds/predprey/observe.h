/* The automaton's statistics and picture. */
#pragma once

#include "worlds/predprey/rules.h"

typedef struct {
    int64_t count[PREDPREY_SPECIES];
    int64_t last_seen[PREDPREY_SPECIES];
} PredpreySums;

/* A tally's items are runs of this many words. The guard words are zero, so they may be counted. */
enum { TALLY_WORDS = 16 };

static inline uint32_t predprey_tally_items(const Predprey *grid)
{
    uint32_t words = (grid->height + 2 * GUARD_ROWS) * (grid->words + 1) + 1;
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

RULE uint64_t count_patch(const Predprey *grid, const uint32_t *plane, Patch patch)
{
    uint32_t first = patch.left / WORD_CELLS;
    uint32_t last = (patch.right - 1) / WORD_CELLS;
    uint64_t count = 0;
    for (uint32_t row = patch.top; row < patch.bottom; row++) {
        for (uint32_t word = first; word <= last; word++) {
            uint32_t cells = plane[row_start(grid, row) + word];
            if (word == first)
                cells &= ~0U << patch.left % WORD_CELLS;
            if (word == last)
                cells &= ~0U >> (WORD_CELLS - 1 - (patch.right - 1) % WORD_CELLS);
            count += count_bits(cells);
        }
    }
    return count;
}

/* A character shows the commoner species of all the cells that it covers, brighter and heavier
 * the more of them that species holds. */
RULE void sample_cells(const Predprey *grid, const View *view, Mark *marks, size_t character)
{
    Patch patch = view_patch(view, character, grid->width, grid->height);
    uint64_t cells = (uint64_t)(patch.right - patch.left) * (patch.bottom - patch.top);
    if (cells == 0)
        return;
    uint64_t prey = count_patch(grid, grid->prey, patch);
    uint64_t predators = count_patch(grid, grid->predators, patch);
    uint64_t most = MAX(prey, predators);
    if (most == 0)
        return;
    uint32_t shade = (uint32_t)MIN(2 * most * BRIGHTEST / cells, (uint64_t)BRIGHTEST);
    marks[character] = mark_of(prey > predators ? PREDPREY_PREY : PREDPREY_PREDATORS, shade,
                               4 * most >= cells ? 0 : 1);
}
