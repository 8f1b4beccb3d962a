/* The first three phases of a tick for a batch of cells, with the results of the rules in rules.h.
 *
 * Work on the small arrays is done for every cell, in vectors. Work that needs the record of a blob
 * or an egg is done for a list of cells, so that the records can be prefetched. */
#pragma once

#include "core/cpu_backend.h"
#include "core/sparse.h"
#include "worlds/blobs/rules.h"

/* How far ahead in a list records are prefetched. */
enum { AHEAD = 48 };

/* A record may lie across two cache lines. */
RULE void prefetch(const Creature *record)
{
    __builtin_prefetch(record);
    __builtin_prefetch(&record->id);
}

typedef uint16_t Masks __attribute__((vector_size(16)));
typedef uint8_t Flags __attribute__((vector_size(8)));

RULE Masks count_bits_of_each(Masks masks)
{
    masks -= masks >> 1 & 0x5555;
    masks = (masks & 0x3333) + (masks >> 2 & 0x3333);
    return ((masks + (masks >> 4)) & 0x0f0f) * 0x0101 >> 8;
}

/* brain_think for all outputs at once. The eighth lane reads the next member, and is dropped. */
RULE uint32_t think_in_lanes(const Creature *blob, uint32_t inputs)
{
    Masks excite, inhibit;
    memcpy(&excite, (const char *)blob + offsetof(Creature, brain.excite), sizeof excite);
    memcpy(&inhibit, (const char *)blob + offsetof(Creature, brain.inhibit), sizeof inhibit);
    Masks margin = count_bits_of_each(inhibit & (uint16_t)inputs) -
                   count_bits_of_each(excite & (uint16_t)inputs);
    Flags fires = __builtin_convertvector(margin >> 15, Flags);
    return (uint32_t)bits_of_flags(&fires) & ((1 << OUTPUTS) - 1);
}

/* The cells of a batch, counted from its first, whose 3x3 blocks lie within the arrays. For a cell
 * beside the left or right wall, the block wraps into other rows. */
typedef struct {
    size_t first, end;
} Span;

RULE Span span_with_neighbours(const Blobs *world, uint32_t first, uint32_t cells)
{
    int64_t margin = world->rules.width + 1;
    int64_t low = CLAMP(margin - first, 0, cells);
    return (Span){(size_t)low, (size_t)CLAMP(blobs_cells(world) - margin - first, low, cells)};
}

RULE ptrdiff_t offset_toward(const Blobs *world, int direction)
{
    return (direction / 3 - 1) * (ptrdiff_t)world->rules.width + direction % 3 - 1;
}

/* Lists the cells of a batch that touch a wall, and returns the count. */
RULE uint32_t list_walls(const Blobs *world, uint32_t first, uint32_t cells, uint32_t *list)
{
    const uint32_t width = world->rules.width;
    uint32_t count = 0;
    for (GridCell at = grid_cell_of(world, first); index_of(world, at) < first + cells;) {
        if (!is_interior(world, at))
            list[count++] = (uint32_t)index_of(world, at);
        at.x = is_interior(world, at) ? width - 1 : at.x + 1;
        at = at.x == width ? (GridCell){0, at.y + 1} : at;
    }
    return count;
}

RULE void sense_batch(const Blobs *world, uint32_t first, uint32_t cells, uint16_t *inputs)
{
    Span span = span_with_neighbours(world, first, cells);
    for (size_t i = span.first; i < span.end; i++) {
        const uint8_t *grass = world->grass + first + i;
        uint8_t seen = 0;
        for (int dir = 7; dir >= 0; dir--)
            seen = (uint8_t)(2 * seen + grass[offset_toward(world, dir)]);
        inputs[i] = (uint16_t)(seen | (uint32_t)grass[offset_toward(world, 8)] << 8 |
                               sense_self(world, first + i));
    }
    uint32_t walls[SPARSE_BATCH];
    for (uint32_t i = 0, count = list_walls(world, first, cells, walls); i < count; i++)
        inputs[walls[i] - first] = (uint16_t)sense(world, walls[i]);
}

/* Runs `feed` for every cell, and flags the blobs for which `act` may have something to do. */
RULE void feed_batch(const Blobs *world, BlobLedger *ledger, uint32_t first, uint32_t cells,
                     const uint8_t *outputs, uint8_t *acts)
{
    EnergyFlow total = {0};
    INDEPENDENT
    for (size_t i = 0; i < cells; i++) {
        bool has_blob = world->energy[first + i] > 0;
        feed(world, &total, first + i, outputs[i]);
        uint16_t energy = world->energy[first + i];
        uint8_t egg = world->egg_state[first + i];
        acts[i] = (uint8_t)((int)(has_blob & (energy == 0)) |
                            (int)(fired(outputs[i], DO_FERTILISE) & (egg == EGG_LAID)) |
                            (int)(fired(outputs[i], DO_LAY) & (egg == NO_EGG) &
                                  (energy > world->rules.egg_energy)));
    }
    ledger_add_flow(ledger, total);
}

RULE void think_batch(const Blobs *world, Tick tick, BlobLedger *ledger, uint32_t first,
                      uint32_t cells)
{
    uint8_t flags[SPARSE_BATCH] = {0};
    for (size_t i = 0; i < cells; i++)
        flags[i] = world->energy[first + i] > 0;
    uint32_t list[SPARSE_BATCH + AHEAD];
    uint32_t count = list_flagged(flags, first, list);
    for (uint32_t i = 0; i < AHEAD; i++) {
        list[count + i] = first;
        prefetch(&world->blob[list[i]]);
    }
    uint16_t inputs[SPARSE_BATCH];
    sense_batch(world, first, cells, inputs);

    uint8_t outputs[SPARSE_BATCH] = {0};
    for (uint32_t i = 0; i < count; i++) {
        prefetch(&world->blob[list[i + AHEAD]]);
        outputs[list[i] - first] =
            (uint8_t)think_in_lanes(&world->blob[list[i]], inputs[list[i] - first]);
    }
    feed_batch(world, ledger, first, cells, outputs, flags);
    count = list_flagged(flags, first, list);
    for (uint32_t i = 0; i < AHEAD; i++) {
        list[count + i] = first;
        prefetch(&world->egg[list[i]]);
    }
    for (uint32_t i = 0; i < count; i++) {
        prefetch(&world->egg[list[i + AHEAD]]);
        act(world, tick, ledger, list[i], outputs[list[i] - first]);
    }
}

RULE void resolve_requests(const Blobs *world, Tick tick, uint32_t target)
{
    GridCell at = grid_cell_of(world, target);
    uint32_t requests =
        neighbours_with(world, at, world->intent, DIRECTION_MASK, 8, -1) & ~(1U << STAY);
    for (; requests; requests &= requests - 1)
        resolve_move(world, tick,
                     index_of(world, step_toward(at, (uint32_t)__builtin_ctz(requests))));
}

/* Makes the moves that end in the batch. Each request for a cell adds REQUEST and the direction
 * that it comes from, so a sum below 2 * REQUEST names the only blob that wants the cell. */
RULE void move_batch(const Blobs *world, Tick tick, BlobLedger *ledger UNUSED, uint32_t first,
                     uint32_t cells)
{
    enum { REQUEST = 16, CONTESTED = 2 * REQUEST };
    uint8_t sums[SPARSE_BATCH];
    uint8_t flags[SPARSE_BATCH] = {0};
    Span span = span_with_neighbours(world, first, cells);
    for (size_t i = span.first; i < span.end; i++) {
        const uint8_t *intent = world->intent + first + i;
        uint8_t sum = 0;
        for (int dir = 0; dir < 9; dir++) {
            bool requests =
                dir != STAY && (intent[offset_toward(world, dir)] & DIRECTION_MASK) == 8 - dir;
            sum = (uint8_t)(sum + (requests ? REQUEST + dir : 0));
        }
        sums[i] = sum;
        flags[i] = (sum != 0) & !(*intent & WAS_HERE);
    }
    uint32_t list[SPARSE_BATCH];
    for (uint32_t i = 0, count = list_walls(world, first, cells, list); i < count; i++) {
        size_t cell = list[i] - first;
        sums[cell] = CONTESTED;
        flags[cell] |= cell < span.first || cell >= span.end;
    }
    uint32_t count = list_flagged(flags, first, list);
    for (uint32_t i = 0; i < count; i++)
        prefetch(&world->blob[list[i]]);
    for (uint32_t i = 0; i < count; i++) {
        int sum = sums[list[i] - first];
        if (sum < CONTESTED)
            move_blob(world, (size_t)(list[i] + offset_toward(world, sum - REQUEST)), list[i]);
        else
            resolve_requests(world, tick, list[i]);
    }
}

RULE void hatch_batch(const Blobs *world, Tick tick, BlobLedger *ledger, uint32_t first,
                      uint32_t cells)
{
    uint8_t flags[SPARSE_BATCH] = {0};
    const uint16_t last_age = (uint16_t)(world->rules.egg_life - 1);
    INDEPENDENT
    for (size_t i = 0; i < cells; i++) {
        uint8_t state = world->egg_state[first + i];
        uint16_t age = world->egg_age[first + i];
        bool ends = ((state == EGG_FERTILE) & (world->energy[first + i] == 0)) |
                    ((state != NO_EGG) & (age >= last_age));
        flags[i] = ends;
        world->egg_age[first + i] = (uint16_t)(age + ((state != NO_EGG) & !ends));
    }
    uint32_t list[SPARSE_BATCH];
    uint32_t count = list_flagged(flags, first, list);
    for (uint32_t i = 0; i < count; i++) {
        prefetch(&world->egg[list[i]]);
        prefetch(&world->blob[list[i]]);
    }
    for (uint32_t i = 0; i < count; i++)
        hatch_egg(world, tick, ledger, list[i]);
}
