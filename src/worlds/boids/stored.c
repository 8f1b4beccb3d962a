#include "worlds/boids/stored.h"

#include "worlds/boids/state.h"

#include <stdlib.h>

static bool genes_fit(const BoidRules *rules, const float *genes, int first, int count)
{
    for (int i = 0; i < count; i++) {
        if (!is_between(genes[i], rules->range[first + i].min, rules->range[first + i].max))
            return false;
    }
    return true;
}

const char *boids_find_fault(const void *state, uint64_t ticks)
{
    const Boids *boids = state;
    if (!state_ids_are_whole(boids->prey.id, boids->prey_count))
        return "prey.id";
    for (size_t i = 0; i < boids->prey_count; i++) {
        if (!is_between(vec3_length(flock_velocity(&boids->prey, i)), 0, 2 * FASTEST_PREY))
            return "prey.vx";
        if (boids->alive[i] > 1)
            return "alive";
        if (!genes_fit(&boids->rules, boids->prey_genes[i].gene, 0, PREY_GENES))
            return "prey_genes";
    }
    for (size_t i = 0; i < boids->predator_count; i++) {
        if (!is_between(vec3_length(boids->predators[i].heading), 0, 1.01F))
            return "predators";
        if (!genes_fit(&boids->rules, boids->hunter_genes[i].gene, PREY_GENES, PREDATOR_GENES))
            return "hunter_genes";
    }
    const Ledger *ledger = boids->ledger;
    bool sound = ledger->hunting <= (boids->predator_count > 0) && ledger->last_kill <= ticks;
    for (int i = 0; i < SPACINGS; i++)
        sound &= is_total(ledger->spacing[i].sum) && is_total(ledger->spacing[i].count);
    return sound ? NULL : "ledger";
}

static void dump_motion(const BoidRules *rules, FILE *csv, Point at, Vec3 velocity)
{
    double unit = (double)rules->length_unit;
    fprintf(csv, ",%.9g,%.9g,%.9g,%.9g,%.9g,%.9g", at.x * unit, at.y * unit, at.z * unit,
            (double)velocity.x, (double)velocity.y, (double)velocity.z);
}

static void dump_genes(FILE *csv, const float *genes, int count)
{
    for (int i = 0; i < count; i++)
        fprintf(csv, ",%.9g", (double)genes[i]);
}

bool boids_dump(const void *state, uint64_t ticks UNUSED, FILE *csv, Error *error)
{
    const Boids *boids = state;
    uint32_t *row_of = calloc((size_t)boids->prey_count + 1, sizeof *row_of);
    if (!row_of)
        return error_no_memory(error);
    for (uint32_t row = 0; row < boids->prey_count; row++)
        row_of[boids->prey.id[row]] = row;

    fputs("species,id,alive,x,y,z,vx,vy,vz,separation,alignment,cohesion,prey_vision,predator_turn,"
          "predator_vision,kills\n",
          csv);
    for (uint32_t id = 0; id < boids->prey_count; id++) {
        fprintf(csv, "prey,%u,%d", id, boids->alive[row_of[id]]);
        dump_motion(&boids->rules, csv, flock_point(&boids->prey, row_of[id]),
                    flock_velocity(&boids->prey, row_of[id]));
        dump_genes(csv, boids->prey_genes[id].gene, PREY_GENES);
        fputs(",,,\n", csv);
    }
    free(row_of);

    for (uint32_t id = 0; id < boids->predator_count; id++) {
        const Predator *predator = &boids->predators[id];
        fprintf(csv, "predator,%u,%d", id, !boids->ledger->hunting || is_in_flight(boids, id));
        if (boids->ledger->hunting)
            dump_motion(&boids->rules, csv, predator->at,
                        vec3_scale(predator->heading, boids->rules.predator_speed));
        fputs(boids->ledger->hunting ? ",,,," : ",,,,,,,,,,", csv);
        dump_genes(csv, boids->hunter_genes[id].gene, PREDATOR_GENES);
        fprintf(csv, ",%u\n", boids->ledger->hunting ? predator->kills : 0);
    }
    return true;
}
