#include "worlds/blobs/paint.h"

#include "worlds/blobs/rules.h"

#include <inttypes.h>

const Wiring blobs_wiring = {
    L"↖↑↗←·→↙↓↘1234•",
    "\\^/<.>/v\\1234e",
    " grass around it   energy  e",
    {"left", "right", "up", "down", "eat", "lay", "fertilise"},
};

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
    CellRect patch = stroke_patch(stroke, world->width, world->height);
    bool changed = false;
    for (uint32_t y = patch.top; y < patch.bottom; y++) {
        for (uint32_t x = patch.left; x < patch.right; x++) {
            if (stroke_covers(stroke, x, y))
                changed |= paint_cell(world, next, stroke->brush, cell_of(world, (GridCell){x, y}));
        }
    }
    return changed;
}

static Position middle_of(GridCell square)
{
    return (Position){square.x + 0.5, square.y + 0.5, 0};
}

void blobs_pick(const void *state, Picker *picker)
{
    const Blobs *world = state;
    CellRect patch = picker_patch(picker, world->width, world->height);
    for (GridCell square = {0, patch.top}; square.y < patch.bottom; square.y++) {
        for (square.x = patch.left; square.x < patch.right; square.x++) {
            size_t cell = cell_of(world, square);
            if (world->energy[cell] > 0)
                picker_offer(picker, world->blob[cell].id, middle_of(square));
            if (world->egg_state[cell] != NO_EGG)
                picker_offer(picker, EGG_IN_CELL + cell, middle_of(square));
        }
    }
}

static void describe_brain(const Creature *creature, AgentInfo *info)
{
    agent_info_add_text(info, "generation", "%u", creature->generation);
    info->has_brain = true;
    for (int output = 0; output < OUTPUTS; output++) {
        for (int input = 0; input < INPUTS; input++)
            info->weight[output][input] = (int8_t)brain_weight(&creature->brain, output, input);
    }
}

static void describe_egg(const Blobs *world, size_t cell, AgentInfo *info)
{
    agent_info_set_title(info, "%s of blob %" PRIu64,
                         world->egg_state[cell] == EGG_FERTILE ? "fertile egg" : "egg",
                         world->egg[cell].id);
    agent_info_add_gauge(info, "energy", world->rules.egg_energy, 0, world->rules.energy_cap);
    agent_info_add_gauge(info, "age", world->egg_age[cell], 0, world->rules.egg_life);
    describe_brain(&world->egg[cell], info);
}

static void describe_blob(const Blobs *world, size_t cell, uint64_t ticks, AgentInfo *info)
{
    const Creature *blob = &world->blob[cell];
    agent_info_set_title(info, "blob %" PRIu64, blob->id);
    agent_info_add_gauge(info, "energy", world->energy[cell], 0, world->rules.energy_cap);
    agent_info_add_text(info, "age", "%" PRIu64, ticks - blob_birth(world, blob));
    describe_brain(blob, info);
    info->inputs_lit = sense(world, cell);
    info->outputs_lit = brain_think(&blob->brain, info->inputs_lit);
}

bool blobs_inspect(const void *state, uint64_t ticks, AgentInfo *info)
{
    const Blobs *world = state;
    size_t cells = (size_t)world->width * world->height;
    bool is_egg = info->id >= EGG_IN_CELL;
    size_t cell = is_egg ? info->id - EGG_IN_CELL : 0;
    while (!is_egg && cell < cells && world->blob[cell].id != info->id)
        cell++;
    if (cell >= cells || (is_egg && world->egg_state[cell] == NO_EGG))
        return false;
    info->at = middle_of(square_of(world, cell));
    if (is_egg)
        describe_egg(world, cell, info);
    else
        describe_blob(world, cell, ticks, info);
    return true;
}
