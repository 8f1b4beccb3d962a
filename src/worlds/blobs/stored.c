#include "worlds/blobs/stored.h"

#include "worlds/blobs/paint.h"
#include "worlds/blobs/rules.h"

#include <inttypes.h>

const char *blobs_find_fault(const void *state, uint64_t ticks)
{
    const Blobs *world = state;
    for (size_t cell = 0; cell < (size_t)blobs_tufts(world) * TUFT; cell++) {
        if (world->grass[cell] > 1)
            return "grass";
        if (world->energy[cell] > world->rules.energy_cap)
            return "energy";
        if (world->egg_state[cell] > EGG_FERTILE)
            return "egg_state";
    }
    const BlobLedger *ledger = world->ledger;
    if (!is_total(ledger->births) || !is_total(ledger->deaths) || !is_total(ledger->energy_in) ||
        !is_total(ledger->energy_spent) || !is_total(ledger->energy_lost))
        return "ledger";
    return *world->last_death > ticks ? "last_death" : NULL;
}

static void dump_header(FILE *csv)
{
    fputs("kind,x,y,id,energy,age,generation", csv);
    for (int weight = 0; weight < OUTPUTS * INPUTS; weight++)
        fprintf(csv, ",%s_%d", blobs_wiring.outputs[weight / INPUTS], weight % INPUTS + 1);
    fputc('\n', csv);
}

static void dump_creature(FILE *csv, const char *kind, GridCell at, const Creature *creature,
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
    const Blobs *world = state;
    size_t cells = (size_t)world->width * world->height;
    dump_header(csv);
    for (size_t cell = 0; cell < cells; cell++) {
        GridCell at = square_of(world, cell);
        if (world->energy[cell])
            dump_creature(csv, "blob", at, &world->blob[cell], world->energy[cell],
                          ticks - blob_birth(world, &world->blob[cell]));
        if (world->egg_state[cell])
            dump_creature(csv, world->egg_state[cell] == EGG_FERTILE ? "fertile_egg" : "egg", at,
                          &world->egg[cell], world->rules.egg_energy, world->egg_age[cell]);
        if (!world->grass[cell])
            continue;
        fprintf(csv, "grass,%u,%u,,%d,,", at.x, at.y, world->rules.grass_energy);
        for (int weight = 0; weight < OUTPUTS * INPUTS; weight++)
            fputc(',', csv);
        fputc('\n', csv);
    }
    return true;
}
