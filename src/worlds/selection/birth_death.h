/* The rules for the birth and death of organisms. */
#pragma once

#include "worlds/selection/state.h"

/* With no parent, the gene is uniform over its range. */
RULE float child_gene(const SelectionRules *rules, Tick tick, uint64_t tag, const Organism *parent,
                      uint32_t gene)
{
    TraitRange range = rules->range[gene];
    RandomDraw draw = draw_for_tag(tick, DRAW_GENE + gene, tag);
    float share = random_unit(draw.word[0]);
    float value = parent ? parent->gene[gene] : range.min + share * (range.max - range.min);
    if (parent && random_happens(draw.word[1], rules->mutation_rate))
        value += (2 * share - 1) * rules->mutation_size * (range.max - range.min);
    return CLAMP(value, range.min, range.max);
}

/* The new organism has a random position and heading, and no team. */
RULE void add_organism(const Selection *world, Tick tick, size_t row, uint64_t tag,
                       const Organism *parent, int64_t energy, uint64_t born)
{
    const SelectionRules *rules = &world->rules;
    RandomDraw draw = draw_for_tag(tick, DRAW_POSITION, tag);
    Organism child = {
        draw.word[0], draw.word[1], exact_direction(draw.word[2]), energy, 0, born, {0}, 0};
    for (uint32_t gene = 0; gene < GENES; gene++)
        child.gene[gene] = child_gene(rules, tick, tag, parent, gene);
    if (!rules->spirit_gene)
        child.gene[TEAM_SPIRIT] = rules->range[AGGRESSIVENESS].max - child.gene[AGGRESSIVENESS];
    world->tag[row] = tag;
    world->organisms[row] = child;
}

RULE void start_organism(const Selection *world, Tick tick, size_t row)
{
    add_organism(world, tick, row, draw_nonzero64(tick, DRAW_FIRST_TAG, row), NULL,
                 world->rules.energy, 0);
    if (row == 0)
        world->extent->used = world->rules.population;
}

/* `birth` numbers the births of this tick. It depends on thread timing, but only sets the row. */
RULE void split(const Selection *world, Tick tick, size_t slot, uint32_t birth)
{
    Organism *self = &world->organisms[slot];
    int64_t half = self->energy / 2;
    self->energy -= half;
    size_t row = (size_t)spatial_active_count(&world->hash) + birth;
    add_organism(world, tick, row, draw_nonzero64(tick, DRAW_CHILD_TAG, world->tag[slot]),
                 world->rules.heredity ? self : NULL, half, tick.number + 1);
    life_log_add(&world->death_watch.log, LITERAL(LifeEvent, LIFE_BORN, 0, tick.number + 1,
                                                  world->tag[row], world->tag[slot], 0, row));
}

/* Applies the outcome of a meeting, and death. Returns whether the organism is to split. */
RULE bool settle(const Selection *world, Tick tick, SelectionTotals *totals, size_t slot)
{
    Organism *self = &world->organisms[slot];
    const Outcome *outcome = &world->outcomes[slot];
    bool killed = outcome->met && outcome->killed;
    if (outcome->met) {
        self->energy += outcome->energy_gain;
        self->team = outcome->team;
        self->cooldown = world->rules.cooldown_ticks;
        self->heading = exact_direction(draw_for_tag(tick, DRAW_TURN, world->tag[slot]).word[0]);
    }
    if (killed || self->energy <= 0) {
        totals->killed += killed;
        totals->starved += !killed;
        death_watch_record(&world->death_watch, world->tag[slot], tick,
                           killed ? DEATH_KILLED : DEATH_STARVED);
        world->tag[slot] = 0;
        shared_max64(&world->calendar->last_death, tick.number + 1);
        return false;
    }
    bool splits = self->energy >= world->rules.split_energy;
    totals->births += splits;
    return splits;
}

RULE void split_or_die(const Selection *world, Tick tick, SelectionTotals *totals, size_t slot)
{
    if (is_active(world, slot) && settle(world, tick, totals, slot))
        split(world, tick, slot, shared_increment(&world->extent->added));
}

/* This phase has a single item. */
RULE void finish_tick(const Selection *world, Tick tick, size_t item UNUSED)
{
    if (!has_room(world))
        return;
    world->extent->used = spatial_active_count(&world->hash) + world->extent->added;
    world->extent->added = 0;
    world->calendar->ticks = tick.number + 1;
}
