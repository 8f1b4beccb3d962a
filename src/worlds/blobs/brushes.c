/* The brushes of the blobs world. */
#include "core/brush.h"
#include "worlds/blobs/rules.h"

enum { PAINT_GRASS, PAINT_BARE, PAINT_BLOBS, PAINT_EMPTY, PAINT_TOGGLE };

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

static bool paint_cell(const Painter *painter, uint32_t x, uint32_t y)
{
    const Blobs *world = painter->state;
    size_t cell = index_of(world, (GridCell){x, y});
    int brush = painter->stroke->brush;
    if (brush == PAINT_EMPTY)
        return erase(world, painter->tick, cell);
    if (brush == PAINT_BLOBS) {
        bool vacant = world->energy[cell] == 0;
        if (vacant)
            add_random_blob(world, painter->tick, world->ledger, cell);
        return vacant;
    }
    bool before = world->grass[cell];
    world->grass[cell] = brush == PAINT_TOGGLE ? !before : brush == PAINT_GRASS;
    return world->grass[cell] != before;
}

const Brushes blobs_brushes = {{"grass", "bare", "blobs", "empty", "toggle_grass"},
                               .paint_cell = paint_cell};
