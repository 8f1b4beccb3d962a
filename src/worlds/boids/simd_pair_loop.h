/* A group's look through a list of those nearby. Each step sets two of them against every lane.
 *
 * It restates look_at_prey of flocking.h, as gpu/boids.cu does for the GPU. Its distances are
 * rough, so it counts all that may be in view, and notes those that it cannot be sure of, and those
 * that may be crowding, to be settled exactly. */
#pragma once

#include "worlds/boids/simd_candidates.h"

typedef struct {
    /* Each of these has its 16 bits twice, once for each neighbour of a step. All in view have
     * rough squares below `seen`, and the other two bounds count from it. */
    alignas(Shorts) uint32_t x[LANES], y[LANES], z[LANES];
    uint32_t seen[LANES], unsure[LANES], crowding[LANES];

    uint32_t limit[LANES]; /* of exact squares */
    uint32_t bit[LANES];   /* in a note */
} Eyes;

/* A word of mask_bits for each step. */
typedef struct {
    alignas(Shorts) uint32_t close[LIST_ROOM / 2], unsure[LIST_ROOM / 2];
} Notes;

/* In a list of those nearby. */
typedef struct {
    uint16_t place[LIST_ROOM];
    uint32_t count;
} Places;

/* What a note has for a lane and the first or second neighbour of its step. */
SIMD uint32_t note_bits(uint32_t lane, uint32_t which)
{
    return (uint32_t)(lane < LANES) * (2 * BITS_EACH - 1) << (2 * lane + which) * BITS_EACH % 32;
}

/* The note of one neighbour, as though it were the first of its step. */
SIMD uint32_t note_of(const uint32_t *notes, size_t place)
{
    return notes[place / 2] >> place % 2 * BITS_EACH;
}

SIMD uint32_t twice(int32_t value)
{
    return (uint32_t)value << 16 | (uint16_t)value;
}

SIMD void open_eyes(const Boids *boids, const Group *group, Eyes *eyes)
{
    const BoidRules *rules = &boids->rules;
    for (uint32_t lane = 0; lane < LANES; lane++)
        eyes->bit[lane] = note_bits(lane, 0);
    EACH_LANE (lane) {
        Term at = company_term(rules, (Point){0}, group_point(group, lane));
        float vision = group->gene[GENE_PREY_VISION][lane];
        int32_t seen = rough_limit(rules, vision);
        eyes->x[lane] = twice(at.x);
        eyes->y[lane] = twice(at.y);
        eyes->z[lane] = twice(at.z);
        eyes->seen[lane] = twice(seen);
        eyes->limit[lane] = coarse_limit(rules, vision);
        eyes->unsure[lane] = twice((int32_t)(eyes->limit[lane] >> 16) - 2 - seen);
        eyes->crowding[lane] = twice(rough_limit(rules, crowding_radius(rules, vision)) - seen);
    }
}

SIMD void take_step(const Nearby *nearby, size_t step, const Eyes *eyes, Shorts wanted,
                    Notes *notes, Ints sums[PARTS])
{
    Shorts part[PARTS];
    for (int i = 0; i < PARTS; i++)
        part[i] = shorts_repeat_two(nearby->part[i] + 2 * step);
    part[X] = shorts_sub(part[X], shorts_load(eyes->x));
    part[Y] = shorts_sub(part[Y], shorts_load(eyes->y));
    part[Z] = shorts_sub(part[Z], shorts_load(eyes->z));
    Shorts over = shorts_square_over(part[X], part[Y], part[Z], shorts_load(eyes->seen)) & wanted;
    Shorts seen = shorts_signs(over);
    for (int i = 0; i < PARTS; i++)
        sums[i] = ints_add_products(sums[i], seen, part[i]);
    notes->close[step] = mask_bits(shorts_below(over, shorts_load(eyes->crowding)));
    notes->unsure[step] = mask_bits(shorts_just_negative(over, shorts_load(eyes->unsure)));
}

/* The sums are company and heading, negated, and include each prey itself. */
SIMD void take_steps(const Nearby *nearby, const Eyes *eyes, Notes *notes, Terms *company,
                     Terms *heading)
{
    Ints sums[PARTS] = {0};
    size_t whole = nearby->count / 2;
    for (size_t step = 0; step < whole; step++)
        take_step(nearby, step, eyes, shorts_repeat(-1), notes, sums);
    uint32_t odd = nearby->count % 2 * 0xffff; /* the last step has one neighbour, or none */
    take_step(nearby, whole, eyes, shorts_repeat_two(&odd), notes, sums);
    memcpy(company, sums + X, sizeof *company);
    memcpy(heading, sums + VX, sizeof *heading);
}

/* Adds those of SHORTS neighbours from `first` on that have any note. */
SIMD uint32_t add_noted(uint16_t *places, const uint32_t *notes, size_t first, Mask listed)
{
    uint32_t pairs[LANES];
    EACH_LANE (step)
        pairs[step] = MIN(notes[step] & EVEN_BITS, 1) | MIN(notes[step] & ~EVEN_BITS, 1) << 16;
    Mask noted = listed & shorts_below(shorts_repeat(0), shorts_load(pairs));
    shorts_pack(places, shorts_count_from(first), noted);
    return mask_count(noted);
}

/* A prey does not crowd itself, so that is struck out of the notes. */
SIMD void find_noted(const Nearby *nearby, Notes *notes, const Group *group, Places *close,
                     Places *unsure)
{
    uint32_t used = _bzhi_u32(~0U, 2 * BITS_EACH * group->count);
    uint32_t closes = 0, unsures = 0;
    uint64_t busy = 0;
    for (size_t part = 0; part * SHORTS < nearby->count; part++)
        busy |= (uint64_t)shorts_any(shorts_load(notes->close + part * LANES) |
                                     shorts_load(notes->unsure + part * LANES))
                << part;
    for (; busy; busy &= busy - 1) {
        size_t first = _tzcnt_u64(busy) * SHORTS;
        uint32_t origins[LANES];
        memcpy(origins, nearby->run_source + first, sizeof origins);
        EACH_LANE (step) {
            uint32_t selves = note_bits((origins[step] & 0xffff) - nearby->own, 0) |
                              note_bits((origins[step] >> 16) - nearby->own, 1);
            notes->close[first / 2 + step] &= used & ~selves;
        }
        Mask listed = mask_first((int32_t)(nearby->count - first));
        closes += add_noted(close->place + closes, notes->close + first / 2, first, listed);
        unsures += add_noted(unsure->place + unsures, notes->unsure + first / 2, first, listed);
    }
    close->count = closes;
    unsure->count = unsures;
}

/* Takes back out of the sums those that prove to be out of view. */
SIMD void settle_doubts(const Eyes *eyes, const Nearby *nearby, const Notes *notes,
                        const Places *unsure, Terms *company, Terms *heading)
{
    for (const uint16_t *place = unsure->place; place < unsure->place + unsure->count; place++) {
        Term there = {nearby->part[X][*place], nearby->part[Y][*place], nearby->part[Z][*place]};
        Term velocity = {nearby->part[VX][*place], nearby->part[VY][*place],
                         nearby->part[VZ][*place]};
        uint32_t noted = note_of(notes->unsure, *place);
        EACH_LANE (lane) {
            Term way = {wrap_16((uint32_t)there.x - eyes->x[lane]),
                        wrap_16((uint32_t)there.y - eyes->y[lane]),
                        wrap_16((uint32_t)there.z - eyes->z[lane])};
            bool unseen = (noted & eyes->bit[lane] ? square_of_16(way) : 0) >= eyes->limit[lane];
            terms_add(company, lane, term_if(way, unseen));
            terms_add(heading, lane, term_if(velocity, unseen));
        }
    }
}
