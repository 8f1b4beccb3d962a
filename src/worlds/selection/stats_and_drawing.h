/* The statistics and picture of the selection world. Both need the organisms freshly sorted. */
#pragma once

#include "core/view.h"
#include "worlds/selection/state.h"

/* KIND_ANY is the whole population, and has no glyph. */
enum { KIND_ANY, KIND_FOOD, KIND_LONER, KIND_COOPERATOR, KIND_FIGHTER };

typedef struct {
    int64_t population, food, fighters, loners, cooperators;
    int64_t trait[TRAITS]; /* in fixed point; see TraitRange.scale */
    int64_t cooperators_power;
    SelectionTotals totals;
    int64_t last_death;
} SelectionSums;

RULE float trait_of(const SelectionRules *rules, const Organism *self, uint32_t trait)
{
    if (trait < GENES)
        return self->gene[trait];
    if (trait == POWER)
        return (float)power_of(rules, self);
    return (float)(trait == CONSUMPTION ? consumption_of(rules, self) : self->energy);
}

RULE bool has_teammate_near(const Selection *world, size_t slot)
{
    const Organism *self = &world->sorted[slot];
    if (self->team == 0)
        return false;
    Search search = search_near(world, &world->hash, self, world->rules.team_radius);
    for (SlotRange slots; search_next(&search, &world->hash, &slots);) {
        for (uint32_t each = slots.first; each < slots.end; each++) {
            if (each != slot && is_near_teammate(&world->rules, self, &world->sorted[each]))
                return true;
        }
    }
    return false;
}

RULE void tally_organism(const Selection *world, SelectionSums *sums, size_t slot)
{
    const SelectionRules *rules = &world->rules;
    const Organism *self = &world->sorted[slot];
    bool fighter = is_fighter(rules, self);
    bool cooperator = has_teammate_near(world, slot);
    sums->population++;
    sums->fighters += fighter;
    sums->cooperators += cooperator;
    sums->loners += !fighter && !cooperator;
    for (uint32_t trait = 0; trait < ENERGY; trait++) {
        int32_t scaled = (int32_t)(trait_of(rules, self, trait) * rules->range[trait].scale);
        sums->trait[trait] += scaled;
        sums->cooperators_power += trait == POWER && cooperator ? scaled : 0;
    }
    sums->trait[ENERGY] += self->energy;
}

/* The inspected organism's team, which includes itself, and its teammates that are near it. */
typedef struct {
    int64_t members, near;
} TeamCount;

RULE void count_team(const Selection *world, Tick tick UNUSED, TeamCount *team, size_t row)
{
    const Organism *self = &world->organisms[world->inspected_row];
    const Organism *other = &world->organisms[row];
    bool is_member = row < world->extent->used && world->tag[row] && are_teammates(self, other);
    team->members += is_member;
    team->near += is_member && other != self && is_near_teammate(&world->rules, self, other);
}

RULE void tally_world(const Selection *world, Tick tick UNUSED, SelectionSums *sums, size_t item)
{
    if (item < spatial_active_count(&world->hash))
        tally_organism(world, sums, item);
    if (item < world->rules.food)
        sums->food += world->food[item].wait == 0;
    if (item == 0) {
        sums->totals = *world->totals;
        sums->last_death = (int64_t)world->calendar->last_death;
    }
}

/* Avoids the hues of food, loners and fighters. */
RULE Hue team_hue(uint64_t team)
{
    uint32_t choice = (uint32_t)(team >> 32) % 3;
    return choice == 0 ? HUE_YELLOW : choice == 1 ? HUE_CYAN : HUE_MAGENTA;
}

/* The glyph shows kind and size. The hue shows the view's trait, or else the organism's team. */
RULE Sprite organism_sprite(const Selection *world, const View *view, size_t row)
{
    size_t slot = spatial_slot(&world->hash, row);
    const SelectionRules *rules = &world->rules;
    const Organism *self = &world->sorted[slot];
    uint32_t kind = is_fighter(rules, self)          ? KIND_FIGHTER
                    : has_teammate_near(world, slot) ? KIND_COOPERATOR
                                                     : KIND_LONER;
    TraitRange radii = rules->range[RADIUS];
    float third = (radii.max - radii.min) / 3;
    uint32_t glyph = (uint32_t)(self->gene[RADIUS] < radii.max - third) +
                     (uint32_t)(self->gene[RADIUS] < radii.min + third);
    Sprite sprite = sprite_of(kind, 210, glyph);
    if (view->trait)
        return view_colour_by_trait(view, sprite,
                                    view->source.values
                                        ? view_stored_trait(view, row, 0)
                                        : trait_of(rules, self, (uint32_t)view->source.part));
    return self->team ? sprite_tinted(sprite, team_hue(self->team)) : sprite;
}

RULE void sample_world(const Selection *world, const View *view, uint32_t *words, size_t item)
{
    double unit = (double)world->rules.length_unit;
    if (item < world->extent->used && world->tag[item])
        view_plot(view, words, world->organisms[item].x * unit, world->organisms[item].y * unit,
                  organism_sprite(world, view, item));
    if (item < world->rules.food && world->food[item].wait == 0)
        view_plot(view, words, world->food[item].x * unit, world->food[item].y * unit,
                  sprite_of(KIND_FOOD, BRIGHTEST / 2, 0));
}
