/* Who meets whom, and what comes of it. These phases only read the organisms. */
#pragma once

#include "worlds/selection/state.h"

/* The hash is from before the move, so a search must reach one stride farther. */
RULE Search search_after_move(const Selection *world, const Organism *self, float distance)
{
    const SelectionRules *rules = &world->rules;
    return search_near(world, &world->hash, self,
                       distance + 1.01F * rules->stride * rules->range[SPEED].max);
}

RULE bool is_available(const Organism *self)
{
    return self->energy > 0 && self->cooldown == 0;
}

/* The same for both of a pair. */
RULE RandomDraw pair_draw(const Selection *world, Tick tick, size_t a, size_t b)
{
    return draw_for(tick, DRAW_PAIR, world->tag[a] + world->tag[b]);
}

RULE uint32_t choose_partner(const Selection *world, Tick tick, uint32_t slot)
{
    const SelectionRules *rules = &world->rules;
    const Organism *self = &world->organisms[slot];
    uint32_t best = NOBODY;
    uint32_t highest = 0;
    Search search = search_after_move(world, self, self->gene[RADIUS] + rules->range[RADIUS].max);
    for (SlotRange slots; search_next(&search, &world->hash, &slots);) {
        for (uint32_t each = slots.first; each < slots.end; each++) {
            const Organism *other = &world->organisms[each];
            /* One branch for both, since it is rarely another that is near, and always itself. */
            if ((each == slot) |
                !is_near(rules, self, other, self->gene[RADIUS] + other->gene[RADIUS]))
                continue;
            if (!is_available(other) || are_teammates(self, other))
                continue;
            uint32_t draw = pair_draw(world, tick, slot, each).word[0];
            if (best == NOBODY || draw > highest ||
                (draw == highest && world->tag[each] < world->tag[best])) {
                best = each;
                highest = draw;
            }
        }
    }
    return best;
}

RULE void propose(const Selection *world, Tick tick, size_t slot)
{
    if (takes_part(world, slot))
        world->proposals[slot] = is_available(&world->organisms[slot])
                                     ? choose_partner(world, tick, (uint32_t)slot)
                                     : NOBODY;
}

/* In units of 2^-16, so that the order of the teammates does not matter. */
RULE int64_t effective_power(const Selection *world, size_t slot)
{
    const SelectionRules *rules = &world->rules;
    const Organism *self = &world->organisms[slot];
    int64_t power = (int64_t)(power_of(rules, self) * 0x1p16);
    if (self->team == 0)
        return power;
    Search search = search_after_move(world, self, rules->team_radius);
    for (SlotRange slots; search_next(&search, &world->hash, &slots);) {
        for (uint32_t each = slots.first; each < slots.end; each++) {
            const Organism *other = &world->organisms[each];
            if (each != slot && are_teammates(self, other) &&
                is_near(rules, self, other, rules->team_radius))
                power +=
                    (int64_t)(power_of(rules, other) * (double)loyalty_of(rules, other) * 0x1p16);
        }
    }
    return power;
}

/* Each of a pair works the meeting out for itself, from the same draw. */
typedef struct {
    size_t self, other;
    float luck;   /* for teaming up, or for the chase */
    bool has_tie; /* true for just one of the two */
} Meeting;

/* The lesser leader alone joins the other's team, which is founded if need be. */
RULE uint64_t team_after(const Selection *world, Meeting meeting)
{
    const Organism *self = &world->organisms[meeting.self];
    const Organism *other = &world->organisms[meeting.other];
    if (2 * meeting.luck >= loyalty_of(&world->rules, self) + loyalty_of(&world->rules, other))
        return self->team;
    float lead = self->gene[LEADERSHIP] - other->gene[LEADERSHIP];
    size_t leader = lead > 0 || (lead == 0 && meeting.has_tie) ? meeting.self : meeting.other;
    return world->organisms[leader].team ? world->organisms[leader].team : world->tag[leader];
}

RULE bool catches(const SelectionRules *rules, const Organism *fighter, const Organism *runner,
                  float luck)
{
    if (rules->faster_escapes)
        return fighter->gene[SPEED] > runner->gene[SPEED];
    return luck * (fighter->gene[SPEED] + runner->gene[SPEED]) < fighter->gene[SPEED];
}

RULE Outcome outcome_of(const Selection *world, Meeting meeting)
{
    const SelectionRules *rules = &world->rules;
    const Organism *self = &world->organisms[meeting.self];
    const Organism *other = &world->organisms[meeting.other];
    bool fights = is_fighter(rules, self);
    bool is_fought = is_fighter(rules, other);
    Outcome outcome = {0, self->team, true, false};
    if (!fights && !is_fought) {
        outcome.team = team_after(world, meeting);
        return outcome;
    }
    if (fights != is_fought &&
        !catches(rules, fights ? self : other, fights ? other : self, meeting.luck))
        return outcome;

    int64_t edge = effective_power(world, meeting.self) - effective_power(world, meeting.other);
    bool wins = edge > 0 || (edge == 0 && meeting.has_tie);
    if (rules->anyone_kills || (wins ? fights : is_fought)) {
        outcome.spoils = wins ? other->energy : 0;
        outcome.killed = !wins;
    }
    return outcome;
}

RULE void meet(const Selection *world, Tick tick, size_t slot)
{
    if (!takes_part(world, slot))
        return;
    uint32_t partner = world->proposals[slot];
    if (partner == NOBODY || world->proposals[partner] != slot) {
        world->outcomes[slot].met = false;
        return;
    }
    RandomDraw draw = pair_draw(world, tick, slot, partner);
    Meeting meeting = {slot, partner, random_unit(draw.word[1]),
                       (world->tag[slot] < world->tag[partner]) == ((draw.word[2] & 1) != 0)};
    world->outcomes[slot] = outcome_of(world, meeting);
}
