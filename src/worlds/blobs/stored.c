#include "worlds/blobs/stored.h"

#include "worlds/blobs/rules.h"
#include "worlds/blobs/touch.h"

#include <inttypes.h>

const char *blobs_find_fault(const void *state, uint64_t ticks)
{
    const Blobs *field = state;
    for (size_t cell = 0; cell < (size_t)blobs_tufts(field) * TUFT; cell++) {
        if (field->grass[cell] > 1)
            return "grass";
        if (field->energy[cell] > field->rules.energy_cap)
            return "energy";
        if (field->egg_state[cell] > EGG_FERTILE)
            return "egg_state";
    }
    const BlobLedger *ledger = field->ledger;
    if (!is_total(ledger->births) || !is_total(ledger->deaths) || !is_total(ledger->energy_in) ||
        !is_total(ledger->energy_spent) || !is_total(ledger->energy_lost))
        return "ledger";
    return *field->last_death > ticks ? "last_death" : NULL;
}

static void dump_header(FILE *csv)
{
    fputs("kind,x,y,id,energy,age,generation", csv);
    for (int weight = 0; weight < OUTPUTS * INPUTS; weight++)
        fprintf(csv, ",%s_%d", blobs_wiring.outputs[weight / INPUTS], weight % INPUTS + 1);
    fputc('\n', csv);
}

static void dump_creature(FILE *csv, const char *kind, Square at, const Creature *creature,
                          int energy, uint64_t age)
{
    fprintf(csv, "%s,%u,%u,%" PRIu64 ",%d,%" PRIu64 ",%u", kind, at.x, at.y, creature->id, energy,
            age, creature->generation);
    for (int weight = 0; weight < OUTPUTS * INPUTS; weight++)
        fprintf(csv, ",%d", brain_weight(&creature->brain, weight / INPUTS, weight % INPUTS));
    fputc('\n', csv);
}

bool blobs_dump(const void *state, uint64_t ticks, FILE *csv, Error *error UNUSED)
{
    const Blobs *field = state;
    size_t cells = (size_t)field->width * field->height;
    dump_header(csv);
    for (size_t cell = 0; cell < cells; cell++) {
        Square at = square_of(field, cell);
        if (field->energy[cell])
            dump_creature(csv, "blob", at, &field->blob[cell], field->energy[cell],
                          ticks - blob_birth(field, &field->blob[cell]));
        if (field->egg_state[cell])
            dump_creature(csv, field->egg_state[cell] == EGG_FERTILE ? "fertile_egg" : "egg", at,
                          &field->egg[cell], field->rules.egg_energy, field->egg_age[cell]);
        if (!field->grass[cell])
            continue;
        fprintf(csv, "grass,%u,%u,,%d,,", at.x, at.y, field->rules.grass_energy);
        for (int weight = 0; weight < OUTPUTS * INPUTS; weight++)
            fputc(',', csv);
        fputc('\n', csv);
    }
    return true;
}
