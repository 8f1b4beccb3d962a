/* The phases from `steer` to `split_or_die` over ranges of slots, with the results of their rules.
 *
 * Only `forage` reads every organism. It leaves compact positions for the search for partners, and
 * flags the few organisms that eat, meet, split or die. */
#pragma once

#include "core/sparse.h"
#include "worlds/selection/birth_death.h"
#include "worlds/selection/groups.h"
#include "worlds/selection/meeting.h"

/* The positions after the move, by slot. The sort has finished with these arrays. */
#define MOVED_X(world) ((world)->hash.bin)
#define MOVED_Y(world) ((world)->hash.rank)

/* Each step runs over a batch of organisms that stays in the first-level cache. */
enum { BATCH = 128 };

typedef struct {
    uint32_t first, count;
    uint32_t x[BATCH + LANES], y[BATCH + LANES];
    float range[BATCH + LANES];
    uint32_t food[BATCH + LANES], square[BATCH + LANES];
    bool has_team[BATCH];
} Foragers;

RULE void gather_batch(const Selection *world, Foragers *batch)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        const Organism *self = organism_before_move(world, batch->first + i);
        batch->x[i] = self->x;
        batch->y[i] = self->y;
        batch->range[i] = food_range(&world->rules, self);
        batch->has_team[i] = self->team != 0;
        world->organisms[batch->first + i] = *self;
        world->tag[batch->first + i] = world->sorted_tag[batch->first + i];
        world->has_bid[batch->first + i] = false;
    }
}

/* The searches hide the time that the next batch takes to arrive. Rows move little in a sort. */
RULE void prefetch_group(const Selection *world, uint32_t first)
{
    const char *from = (const char *)organism_before_move(
        world, MIN(first, spatial_active_count(&world->hash) - 1));
    for (size_t offset = 0; offset < LANES * sizeof(Organism); offset += 64) {
        __builtin_prefetch(from + offset);
        __builtin_prefetch((const char *)&world->organisms[first] + offset, 1);
    }
}

/* A distance that differs from the group's was measured through a wall. */
RULE void steer_one(const Selection *world, Tick tick, uint32_t slot, uint32_t food,
                    uint32_t square)
{
    const SelectionRules *rules = &world->rules;
    Organism *self = &world->organisms[slot];
    if (food == UNDECIDED ||
        (food != NOBODY && bits_of_float(distance_squared(rules, self, world->sorted_food[food].x,
                                                          world->sorted_food[food].y)) != square))
        food = nearest_food(world, self, food_range(rules, self));
    Claim claim = steer_toward(world, tick, slot, self, food);
    if (claim.bid) {
        world->claims[slot] = claim;
        world->has_bid[slot] = true;
    }
}

RULE void steer_batch(const Selection *world, Tick tick, const Foragers *batch)
{
    uint8_t with_food[BATCH], with_team[BATCH];
    uint32_t eaters = 0;
    uint32_t followers = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        with_food[eaters] = with_team[followers] = (uint8_t)i;
        eaters += batch->food[i] != NOBODY;
        followers += (batch->food[i] == NOBODY) & batch->has_team[i];
    }
    for (const uint8_t *i = with_food; i < with_food + eaters; i++)
        steer_one(world, tick, batch->first + *i, batch->food[*i], batch->square[*i]);
    for (const uint8_t *i = with_team; i < with_team + followers; i++)
        steer_toward(world, tick, batch->first + *i, &world->organisms[batch->first + *i], NOBODY);
}

/* Moving does not depend on eating, so it can come first. */
RULE void move_batch(const Selection *world, const Foragers *batch)
{
    for (uint32_t slot = batch->first; slot < batch->first + batch->count; slot++) {
        Organism *self = &world->organisms[slot];
        move_and_pay(&world->rules, self);
        MOVED_X(world)[slot] = self->x;
        MOVED_Y(world)[slot] = self->y;
        world->is_busy[slot] = world->has_bid[slot] | (self->energy <= 0) |
                               (self->energy >= world->rules.split_energy);
    }
}

RULE void forage_body(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Selection world = *(const Selection *)args->state;
    const TraitRange *range = world.rules.range;
    const float widest = range[RADIUS].max + world.rules.reach + range[SENSE].max;
    Foragers batch = {first};
    for (uint32_t row = bin_row_of(&world, first); batch.first < end; batch.first += batch.count) {
        batch.count = count_in_row(&world, batch.first, MIN(end, batch.first + BATCH), &row);
        gather_batch(&world, &batch);
        Group groups[BATCH / LANES];
        make_groups(&world, &world.food_hash, widest, batch.x, batch.y, batch.count, groups);
        for (uint32_t i = 0; i < batch.count; i += LANES) {
            prefetch_group(&world, batch.first + batch.count + i);
            find_food(&world, &groups[i / LANES], batch.range + i, batch.food + i,
                      batch.square + i);
        }
        steer_batch(&world, args->tick, &batch);
        move_batch(&world, &batch);
    }
}

RULE void propose_in_groups_body(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Selection world = *(const Selection *)args->state;
    const float widest = widest_touch(&world.rules) + longest_step(&world.rules);
    memset(world.proposals + first, 0xff, (end - first) * sizeof *world.proposals);
    for (uint32_t count = 0, row = bin_row_of(&world, first); first < end; first += count) {
        count = count_in_row(&world, first, MIN(end, first + SPARSE_BATCH), &row);
        uint8_t touches[SPARSE_BATCH + LANES] = {0};
        Group groups[SPARSE_BATCH / LANES];
        make_groups(&world, &world.hash, widest, MOVED_X(&world) + first, MOVED_Y(&world) + first,
                    count, groups);
        for (uint32_t i = 0; i < count; i += LANES)
            flag_touching(&world, &groups[i / LANES], MOVED_X(&world), MOVED_Y(&world),
                          touches + i);
        memset(touches + count, 0, LANES);
        uint32_t list[SPARSE_BATCH];
        uint32_t listed = list_flagged(touches, first, list);
        for (uint32_t i = 0; i < listed; i++) {
            for (int line = -2; line <= 2; line++)
                __builtin_prefetch((const char *)&world.organisms[list[i]] + (ptrdiff_t)64 * line);
        }
        for (uint32_t i = 0; i < listed; i++) {
            propose(&world, args->tick, list[i]);
            world.is_busy[list[i]] |= world.proposals[list[i]] != NOBODY;
        }
    }
}

/* Lists the flagged slots among the next SPARSE_BATCH, and prefetches their organisms. */
RULE uint32_t list_batch(const Selection *world, const uint8_t *flagged, uint32_t first,
                         uint32_t end, uint32_t *list)
{
    uint8_t flags[SPARSE_BATCH] = {0};
    memcpy(flags, flagged + first, MIN(end - first, SPARSE_BATCH));
    uint32_t count = list_flagged(flags, first, list);
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(&world->organisms[list[i]].energy);
    return count;
}

/* One atomic addition reserves the rows for all the births of a batch. */
RULE void settle_busy_body(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Selection *world = args->state;
    for (uint32_t list[SPARSE_BATCH]; first < end; first += SPARSE_BATCH) {
        uint32_t births = 0;
        for (uint32_t i = 0, count = list_batch(world, world->is_busy, first, end, list); i < count;
             i++) {
            if (settle(world, args->tick, args->out, list[i]))
                list[births++] = list[i];
        }
        uint32_t added =
            births ? __atomic_fetch_add(&world->extent->added, births, __ATOMIC_RELAXED) : 0;
        for (uint32_t i = 0; i < births; i++)
            split(world, args->tick, list[i], added + i);
    }
}
