#include "worlds/predprey/paint.h"

#include "worlds/predprey/observe.h"

/* A brush and the species that it paints have the same number. */
bool predprey_paint(void *state, Tick next, const Stroke *stroke)
{
    const Predprey *grid = state;
    CellRect rect =
        cells_around(stroke->x, stroke->y, stroke->radius, grid->rules.width, grid->rules.height);
    bool changed = false;
    for (uint32_t y = rect.top; y < rect.bottom; y++) {
        for (uint32_t x = rect.left; x < rect.right; x++) {
            uint32_t cell = stroke_covers(stroke, x, y) ? 1U << x % WORD_CELLS : 0;
            for (int kind = 0; kind < PREDPREY_SPECIES; kind++) {
                uint32_t *word = (kind == PREDPREY_PREY ? grid->prey : grid->predators) +
                                 row_start(grid, y) + x / WORD_CELLS;
                uint32_t painted = kind == stroke->brush ? cell : 0;
                changed |= (*word & cell) != painted;
                *word = (*word & ~cell) | painted;
                record_seen(grid, kind, painted, next.number);
            }
        }
    }
    return changed;
}
