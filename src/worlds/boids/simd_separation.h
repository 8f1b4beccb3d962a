/* A group's close look at those that a glance has noted: look_closely_at of flocking.h, in vectors.
 *
 * Each of them crowds only a few of the group. So in a round every lane takes the next of its own,
 * and there are only as many rounds as the most crowded lane needs. */
#pragma once

#include "worlds/boids/simd_pair_loop.h"

/* Two vectors hold so many, and 32 bits can add up their terms. */
enum { MOST_CROWDERS = MIN(SHORTS, 31) };

typedef struct {
    alignas(Words) uint32_t x[SHORTS], y[SHORTS], z[SHORTS];
} Crowders;

/* A lane that has had all of its own is idle, and its point is rubbish. */
typedef struct {
    Words x, y, z;
    Ints idle;
} Round;

/* `waiting` has a bit for each crowder that a lane has yet to take. */
SIMD Round next_round(const Crowders *crowders, Words *waiting)
{
    Words bit = *waiting & -*waiting;
    Ints place = words_place_of_bit(bit);
    *waiting ^= bit;
    return (Round){words_look_up(crowders->x, place), words_look_up(crowders->y, place),
                   words_look_up(crowders->z, place), bit == 0};
}

SIMD void take_rounds(const BoidRules *rules, Group *group, const Crowders *crowders, Words waiting)
{
    Terms crowding = {0}, detail = {0};
    do {
        Round round = next_round(crowders, &waiting);
        Terms push, finer;
        EACH_LANE (lane) {
            Point at = group_point(group, lane);
            Point there = {round.x[lane], round.y[lane], round.z[lane]};
            float radius = crowding_radius(rules, group->gene[GENE_PREY_VISION][lane]);
            radius = round.idle[lane] ? 0 : radius;
            Vec3 offset = offset_between(rules, at, there);
            terms_set(&push, lane, crowding_term(offset, radius));
            terms_set(&finer, lane,
                      term_if(company_detail(rules, at, there), is_within(offset, radius)));
        }
        crowding = terms_sum(crowding, push);
        detail = terms_sum(detail, finer);
    } while (shorts_any((Shorts)waiting));
    EACH_LANE (lane) {
        sums_add(&group->crowding, lane, terms_at(&crowding, lane), 1);
        sums_add(&group->company, lane, terms_at(&detail, lane), 1);
    }
}

SIMD void look_closely(const Boids *boids, Group *group, const Nearby *nearby, const Eyes *eyes,
                       const Notes *notes, const Places *close)
{
    const Words own_bit = (Words)shorts_load(eyes->bit);
    for (uint32_t done = 0; done < close->count; done += MOST_CROWDERS) {
        Crowders crowders;
        Words waiting = {0}, bit = waiting + 1;
        size_t count = MIN(close->count - done, MOST_CROWDERS);
        for (size_t i = 0; i < count; i++, bit <<= 1) {
            size_t place = close->place[done + i];
            uint32_t slot = nearby_slot(nearby, place);
            crowders.x[i] = boids->sorted.x[slot];
            crowders.y[i] = boids->sorted.y[slot];
            crowders.z[i] = boids->sorted.z[slot];
            waiting |= bit & (Words)((own_bit & note_of(notes->close, place)) != 0);
        }
        take_rounds(&boids->rules, group, &crowders, waiting);
    }
}
