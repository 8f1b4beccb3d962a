/* Pairs up organisms that touch, and computes the outcomes. These phases change no organism. */
#pragma once

#include "worlds/selection/state.h"

/* The hash was built before the move, so the search is widened by the longest possible step. */
RULE Search search_after_move(const Selection *world, const Organism *self, float distance)
{
    return search_near(world, &world->hash, self, distance + longest_step(&world->rules));
}

RULE bool is_available(const Organism *self)
{
    return self->energy > 0 && self->cooldown == 0;
}

/* Both organisms of a pair get the same draw. */
RULE RandomDraw pair_draw(const Selection *world, Tick tick, size_t a, size_t b)
{
    return draw_for_tag(tick, DRAW_PAIR, world->tag[a] + world->tag[b]);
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
            /* One branch for both tests: `self` is always near, and others rarely are. */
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
    if (is_active(world, slot))
        world->proposals[slot] = is_available(&world->organisms[slot])
                                     ? choose_partner(world, tick, (uint32_t)slot)
                                     : NOBODY;
}

/* Power with teammates' help. It is summed in 2^-16 fixed point, so their order has no effect. */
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
            if (each != slot && is_near_teammate(rules, self, other))
                power +=
                    (int64_t)(power_of(rules, other) * (double)spirit_share(rules, other) * 0x1p16);
        }
    }
    return power;
}

/* Each organism of a pair computes the outcome for itself, from the same draw. */
typedef struct {
    size_t self, other;
    float roll;     /* uniform in [0, 1); decides teaming up or the chase */
    bool wins_ties; /* true for exactly one of the two */
} Meeting;

/* If the two team up, the one with less leadership joins the other's team, without its old
 * teammates. A leader with no team founds one. */
RULE uint64_t team_after(const Selection *world, Meeting meeting)
{
    const Organism *self = &world->organisms[meeting.self];
    const Organism *other = &world->organisms[meeting.other];
    if (2 * meeting.roll >= spirit_share(&world->rules, self) + spirit_share(&world->rules, other))
        return self->team;
    float lead = self->gene[LEADERSHIP] - other->gene[LEADERSHIP];
    size_t leader = lead > 0 || (lead == 0 && meeting.wins_ties) ? meeting.self : meeting.other;
    return world->organisms[leader].team ? world->organisms[leader].team : world->tag[leader];
}

RULE bool catches(const SelectionRules *rules, const Organism *fighter, const Organism *runner,
                  float roll)
{
    if (rules->faster_escapes)
        return fighter->gene[SPEED] > runner->gene[SPEED];
    return roll * (fighter->gene[SPEED] + runner->gene[SPEED]) < fighter->gene[SPEED];
}

RULE Outcome outcome_of(const Selection *world, Meeting meeting)
{
    const SelectionRules *rules = &world->rules;
    const Organism *self = &world->organisms[meeting.self];
    const Organism *other = &world->organisms[meeting.other];
    bool self_fights = is_fighter(rules, self);
    bool other_fights = is_fighter(rules, other);
    Outcome outcome = {0, self->team, true, false};
    if (!self_fights && !other_fights) {
        outcome.team = team_after(world, meeting);
        return outcome;
    }
    if (self_fights != other_fights &&
        !catches(rules, self_fights ? self : other, self_fights ? other : self, meeting.roll))
        return outcome;

    int64_t margin = effective_power(world, meeting.self) - effective_power(world, meeting.other);
    bool wins = margin > 0 || (margin == 0 && meeting.wins_ties);
    if (rules->anyone_kills || (wins ? self_fights : other_fights)) {
        outcome.energy_gain = wins ? other->energy : 0;
        outcome.killed = !wins;
    }
    return outcome;
}

RULE void meet(const Selection *world, Tick tick, size_t slot)
{
    if (!is_active(world, slot))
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
