#include "worlds/blobs/touch.h"

#include "worlds/blobs/rules.h"

#include <inttypes.h>

const Wiring blobs_wiring = {
    L"↖↑↗←·→↙↓↘1234•",
    "\\^/<.>/v\\1234e",
    " grass around it   energy  e",
    {"left", "right", "up", "down", "eat", "lay", "fertilise"},
};

static bool erase(const Blobs *field, Tick next, size_t cell)
{
    bool changed = field->grass[cell] || field->energy[cell] || field->egg_state[cell];
    if (field->energy[cell] > 0)
        *field->last_death = next.number;
    field->ledger->energy_lost +=
        field->energy[cell] + (field->egg_state[cell] ? field->rules.egg_energy : 0);
    field->grass[cell] = false;
    remove_blob(field, cell);
    remove_egg(field, cell);
    return changed;
}

static bool paint_cell(const Blobs *field, Tick next, int brush, size_t cell)
{
    if (brush == PAINT_EMPTY)
        return erase(field, next, cell);
    if (brush == PAINT_BLOBS) {
        bool vacant = field->energy[cell] == 0;
        if (vacant)
            add_random_blob(field, next, field->ledger, cell);
        return vacant;
    }
    bool before = field->grass[cell];
    field->grass[cell] = brush == PAINT_TOGGLE ? !before : brush == PAINT_GRASS;
    return field->grass[cell] != before;
}

bool blobs_paint(void *state, Tick next, const Stroke *stroke)
{
    const Blobs *field = state;
    Patch patch = stroke_patch(stroke, field->width, field->height);
    bool changed = false;
    for (uint32_t y = patch.top; y < patch.bottom; y++) {
        for (uint32_t x = patch.left; x < patch.right; x++) {
            if (stroke_covers(stroke, x, y))
                changed |= paint_cell(field, next, stroke->brush, cell_of(field, (Square){x, y}));
        }
    }
    return changed;
}

static Place middle_of(Square square)
{
    return (Place){square.x + 0.5, square.y + 0.5, 0};
}

void blobs_pick(const void *state, Picker *picker)
{
    const Blobs *field = state;
    Patch patch = picker_patch(picker, field->width, field->height);
    for (Square square = {0, patch.top}; square.y < patch.bottom; square.y++) {
        for (square.x = patch.left; square.x < patch.right; square.x++) {
            size_t cell = cell_of(field, square);
            if (field->energy[cell] > 0)
                picker_offer(picker, field->blob[cell].id, middle_of(square));
            if (field->egg_state[cell] != NO_EGG)
                picker_offer(picker, EGG_IN_CELL + cell, middle_of(square));
        }
    }
}

static void describe_brain(const Creature *creature, Dossier *dossier)
{
    dossier_say(dossier, "generation", "%u", creature->generation);
    dossier->has_brain = true;
    for (int output = 0; output < OUTPUTS; output++) {
        for (int input = 0; input < INPUTS; input++)
            dossier->weight[output][input] = (int8_t)brain_weight(&creature->brain, output, input);
    }
}

static void describe_egg(const Blobs *field, size_t cell, Dossier *dossier)
{
    dossier_name(dossier, "%s of blob %" PRIu64,
                 field->egg_state[cell] == EGG_FERTILE ? "fertile egg" : "egg",
                 field->egg[cell].id);
    dossier_gauge(dossier, "energy", field->rules.egg_energy, 0, field->rules.energy_cap);
    dossier_gauge(dossier, "age", field->egg_age[cell], 0, field->rules.egg_life);
    describe_brain(&field->egg[cell], dossier);
}

static void describe_blob(const Blobs *field, size_t cell, uint64_t ticks, Dossier *dossier)
{
    const Creature *blob = &field->blob[cell];
    dossier_name(dossier, "blob %" PRIu64, blob->id);
    dossier_gauge(dossier, "energy", field->energy[cell], 0, field->rules.energy_cap);
    dossier_say(dossier, "age", "%" PRIu64, ticks - blob_birth(field, blob));
    describe_brain(blob, dossier);
    dossier->inputs_lit = sense(field, cell);
    dossier->outputs_lit = brain_think(&blob->brain, dossier->inputs_lit);
}

bool blobs_inspect(const void *state, uint64_t ticks, Dossier *dossier)
{
    const Blobs *field = state;
    size_t cells = (size_t)field->width * field->height;
    bool is_egg = dossier->id >= EGG_IN_CELL;
    size_t cell = is_egg ? dossier->id - EGG_IN_CELL : 0;
    while (!is_egg && cell < cells && field->blob[cell].id != dossier->id)
        cell++;
    if (cell >= cells || (is_egg && field->egg_state[cell] == NO_EGG))
        return false;
    dossier->at = middle_of(square_of(field, cell));
    if (is_egg)
        describe_egg(field, cell, dossier);
    else
        describe_blob(field, cell, ticks, dossier);
    return true;
}
