#include "worlds/blobs/paint.h"

#include "worlds/blobs/rules.h"

static bool erase(const Blobs *world, Tick next, size_t cell)
{
    bool changed = world->grass[cell] || world->energy[cell] || world->egg_state[cell];
    if (world->energy[cell] > 0)
        *world->last_death = next.number;
    world->ledger->energy_lost +=
        world->energy[cell] + (world->egg_state[cell] ? world->rules.egg_energy : 0);
    world->grass[cell] = false;
    remove_blob(world, cell);
    remove_egg(world, cell);
    return changed;
}

static bool paint_cell(const Blobs *world, Tick next, int brush, size_t cell)
{
    if (brush == PAINT_EMPTY)
        return erase(world, next, cell);
    if (brush == PAINT_BLOBS) {
        bool vacant = world->energy[cell] == 0;
        if (vacant)
            add_random_blob(world, next, world->ledger, cell);
        return vacant;
    }
    bool before = world->grass[cell];
    world->grass[cell] = brush == PAINT_TOGGLE ? !before : brush == PAINT_GRASS;
    return world->grass[cell] != before;
}

bool blobs_paint(void *state, Tick next, const Stroke *stroke)
{
    const Blobs *world = state;
    CellRect rect =
        cells_around(stroke->x, stroke->y, stroke->radius, world->rules.width, world->rules.height);
    bool changed = false;
    for (uint32_t y = rect.top; y < rect.bottom; y++) {
        for (uint32_t x = rect.left; x < rect.right; x++) {
            if (stroke_covers(stroke, x, y))
                changed |=
                    paint_cell(world, next, stroke->brush, index_of(world, (GridCell){x, y}));
        }
    }
    return changed;
}
