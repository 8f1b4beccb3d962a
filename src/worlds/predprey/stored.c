#include "worlds/predprey/stored.h"

#include "worlds/predprey/observe.h"

const char *predprey_find_fault(const void *state, uint64_t ticks)
{
    const Predprey *grid = state;
    size_t stride = grid->words + 1;
    for (size_t at = 0; at < (size_t)predprey_tally_items(grid) * TALLY_WORDS; at++) {
        bool in_row =
            at >= row_start(grid, 0) && at < row_start(grid, grid->height) && at % stride > 0;
        uint32_t inside = in_row ? inside_walls(grid, (uint32_t)(at % stride) - 1) : 0;
        if (grid->prey[at] & ~inside)
            return "prey";
        if (grid->predators[at] & (~inside | grid->prey[at]))
            return "predators";
    }
    return MAX(grid->last_seen[0], grid->last_seen[1]) > ticks + 1 ? "last_seen" : NULL;
}

bool predprey_dump(const void *state, uint64_t ticks UNUSED, FILE *csv, Error *error UNUSED)
{
    const Predprey *grid = state;
    fputs("species,x,y\n", csv);
    for (uint32_t y = 0; y < grid->height; y++) {
        for (uint32_t x = 0; x < grid->width; x++) {
            size_t at = row_start(grid, y) + x / WORD_CELLS;
            uint32_t cell = 1U << x % WORD_CELLS;
            if ((grid->prey[at] | grid->predators[at]) & cell)
                fprintf(csv, "%s,%u,%u\n", grid->prey[at] & cell ? "prey" : "predator", x, y);
        }
    }
    return true;
}
