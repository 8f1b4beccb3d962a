/* The brushes of the predprey world. */
#include "core/brush.h"
#include "worlds/predprey/stats_and_drawing.h"

/* A brush and the species that it paints have the same number. */
static bool paint_cell(const Painter *painter, uint32_t x, uint32_t y)
{
    const Predprey *grid = painter->state;
    uint32_t cell = 1U << x % WORD_CELLS;
    bool changed = false;
    for (int kind = 0; kind < PREDPREY_SPECIES; kind++) {
        uint32_t *word = (kind == PREDPREY_PREY ? grid->prey : grid->predators) +
                         row_start(grid, y) + x / WORD_CELLS;
        uint32_t painted = kind == painter->stroke->brush ? cell : 0;
        changed |= (*word & cell) != painted;
        *word = (*word & ~cell) | painted;
        record_seen(grid, kind, painted, painter->tick.number);
    }
    return changed;
}

const Brushes predprey_brushes = {{"prey", "predators", "empty"}, .paint_cell = paint_cell};
