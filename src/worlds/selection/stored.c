#include "worlds/selection/stored.h"

#include "worlds/selection/observe.h"

#include <inttypes.h>
#include <stdlib.h>

static bool is_sound(const SelectionRules *rules, const Organism *self)
{
    bool sound =
        is_between(self->heading.x, -1.01F, 1.01F) && is_between(self->heading.y, -1.01F, 1.01F);
    for (int gene = 0; gene < GENES; gene++)
        sound &= is_between(self->gene[gene], rules->range[gene].min, rules->range[gene].max);
    return sound && self->energy > 0;
}

const char *selection_find_fault(const void *state, uint64_t ticks)
{
    const Selection *world = state;
    if (world->extent->used > world->capacity || world->extent->born != 0)
        return "extent";
    int64_t energy = 0;
    for (size_t row = 0; row < world->capacity; row++) {
        if (world->tag[row] == 0)
            continue;
        if (row >= world->extent->used)
            return "tag";
        const Organism *self = &world->organisms[row];
        if (!is_sound(&world->rules, self) || !is_total(self->energy) ||
            !is_total(energy += self->energy))
            return "organisms";
    }
    if (!state_ids_are_whole(world->food_id, world->food_count))
        return "food_id";
    if (!is_total(world->totals->births) || !is_total(world->totals->starved) ||
        !is_total(world->totals->killed))
        return "totals";
    return world->calendar->ticks != ticks || world->calendar->last_death > ticks ? "calendar"
                                                                                  : NULL;
}

static int compare_tags(const void *a, const void *b, void *tags)
{
    uint64_t first = ((const uint64_t *)tags)[*(const uint32_t *)a];
    uint64_t second = ((const uint64_t *)tags)[*(const uint32_t *)b];
    return (first > second) - (first < second);
}

/* Tags have an x in front, or a spreadsheet would round them as numbers. */
static void dump_organism(const Selection *world, uint64_t ticks, FILE *csv, size_t row)
{
    const Organism *self = &world->organisms[row];
    double unit = (double)world->rules.length_unit;
    fprintf(csv, "%s,x%016" PRIx64 ",%.9g,%.9g,",
            is_fighter(&world->rules, self) ? "fighter" : "non_fighter", world->tag[row],
            self->x * unit, self->y * unit);
    if (self->team)
        fprintf(csv, "x%016" PRIx64, self->team);
    fprintf(csv, ",%" PRIu64 ",%" PRId64, ticks - self->born, self->energy);
    for (uint32_t trait = 0; trait < ENERGY; trait++)
        fprintf(csv, ",%.9g", (double)trait_of(&world->rules, self, trait));
    fputc('\n', csv);
}

bool selection_dump(const void *state, uint64_t ticks, FILE *csv, Error *error)
{
    const Selection *world = state;
    uint32_t used = world->extent->used;
    uint32_t *order = calloc((size_t)MAX(used, world->food_count) + 1, sizeof *order);
    if (!order)
        return error_no_memory(error);
    fputs("kind,id,x,y,team,age,energy,aggressiveness,strength,leadership,team_spirit,radius,speed,"
          "sense,power,consumption\n",
          csv);
    for (uint32_t row = 0; row < used; row++)
        order[row] = row;
    qsort_r(order, used, sizeof *order, compare_tags, world->tag);
    for (uint32_t i = 0; i < used; i++) {
        if (world->tag[order[i]])
            dump_organism(world, ticks, csv, order[i]);
    }

    for (uint32_t row = 0; row < world->food_count; row++)
        order[world->food_id[row]] = row;
    double unit = (double)world->rules.length_unit;
    for (uint32_t id = 0; id < world->food_count; id++) {
        Food food = world->food[order[id]];
        if (food.wait == 0)
            fprintf(csv, "food,%u,%.9g,%.9g,,,%" PRId64 ",,,,,,,,,\n", id, food.x * unit,
                    food.y * unit, world->rules.food_energy);
    }
    free(order);
    return true;
}
