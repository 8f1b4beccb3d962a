/* The pair loop: add_prey_terms of flocking.h in vectors, as gpu/boids.cu has it for the GPU. Each
 * step compares two candidates with every prey of a group.
 *
 * Distances here are rough, so the loop sums every pair that may be in view. It flags two kinds for
 * an exact check: borderline pairs at the edge of vision, and close pairs for separation. */
#pragma once

#include "worlds/boids/simd/candidates.h"

typedef struct {
    /* These repeat a 16-bit value in both halves, one for each candidate of a step. Every prey in
     * view has a rough square below `visible`. The other two limits are relative to `visible`. */
    VECTOR_ALIGNED uint32_t x[LANES], y[LANES], z[LANES];
    uint32_t visible[LANES], borderline[LANES], close[LANES];

    uint32_t limit[LANES]; /* for exact squared distances */
    uint32_t bit[LANES];   /* the lane's bits in a word of PairFlags */
} Queries;

/* One word of mask_bits for each step. */
typedef struct {
    VECTOR_ALIGNED uint32_t close[MAX_CANDIDATES / 2], borderline[MAX_CANDIDATES / 2];
} PairFlags;

/* Indexes into a list of Candidates. */
typedef struct {
    uint16_t index[MAX_CANDIDATES];
    uint32_t count;
} IndexList;

/* The flag bits for a lane and the first or second candidate of a step. */
SIMD uint32_t flag_bits(uint32_t lane, uint32_t which)
{
    return (uint32_t)(lane < LANES) * (2 * BITS_PER_SHORT - 1)
           << (2 * lane + which) * BITS_PER_SHORT % 32;
}

/* One candidate's flags, shifted as if it were the first of its step. */
SIMD uint32_t flags_of(const uint32_t *flags, size_t index)
{
    return flags[index / 2] >> index % 2 * BITS_PER_SHORT;
}

SIMD uint32_t both_halves(int32_t value)
{
    return (uint32_t)value << 16 | (uint16_t)value;
}

SIMD void queries_init(const Boids *boids, const Group *group, Queries *queries)
{
    const BoidRules *rules = &boids->rules;
    for (uint32_t lane = 0; lane < LANES; lane++)
        queries->bit[lane] = flag_bits(lane, 0);
    EACH_LANE (lane) {
        Term at = cohesion_term(rules, (Point){0}, group_point(group, lane));
        float vision = group->gene[GENE_PREY_VISION][lane];
        int32_t visible = rough_limit(rules, vision);
        queries->x[lane] = both_halves(at.x);
        queries->y[lane] = both_halves(at.y);
        queries->z[lane] = both_halves(at.z);
        queries->visible[lane] = both_halves(visible);
        queries->limit[lane] = coarse_limit(rules, vision);
        queries->borderline[lane] =
            both_halves((int32_t)(queries->limit[lane] >> 16) - 2 - visible);
        queries->close[lane] =
            both_halves(rough_limit(rules, separation_range(rules, vision)) - visible);
    }
}

SIMD void pair_step(const Candidates *list, size_t step, const Queries *queries, Shorts wanted,
                    PairFlags *flags, Ints sums[PARTS])
{
    Shorts part[PARTS];
    for (int i = 0; i < PARTS; i++)
        part[i] = shorts_repeat_two(list->part[i] + 2 * step);
    part[X] = shorts_sub(part[X], shorts_load(queries->x));
    part[Y] = shorts_sub(part[Y], shorts_load(queries->y));
    part[Z] = shorts_sub(part[Z], shorts_load(queries->z));
    Shorts over =
        shorts_square_over(part[X], part[Y], part[Z], shorts_load(queries->visible)) & wanted;
    Shorts mask = shorts_signs(over);
    for (int i = 0; i < PARTS; i++)
        sums[i] = ints_add_products(sums[i], mask, part[i]);
    flags->close[step] = mask_bits(shorts_below(over, shorts_load(queries->close)));
    flags->borderline[step] =
        mask_bits(shorts_just_negative(over, shorts_load(queries->borderline)));
}

/* The sums come out negated, and include each prey itself. */
SIMD void pair_loop(const Candidates *list, const Queries *queries, PairFlags *flags,
                    LaneTerms *cohesion, LaneTerms *alignment)
{
    Ints sums[PARTS] = {0};
    size_t whole = list->count / 2;
    for (size_t step = 0; step < whole; step++)
        pair_step(list, step, queries, shorts_repeat(-1), flags, sums);
    uint32_t odd = list->count % 2 * 0xffff; /* the last step has one candidate, or none */
    pair_step(list, whole, queries, shorts_repeat_two(&odd), flags, sums);
    memcpy(cohesion, sums + X, sizeof *cohesion);
    memcpy(alignment, sums + VX, sizeof *alignment);
}

/* Appends the index of each flagged candidate among SHORTS from `first`. Returns how many. */
SIMD uint32_t append_flagged(uint16_t *indexes, const uint32_t *flags, size_t first, Mask listed)
{
    uint32_t pairs[LANES];
    EACH_LANE (step)
        pairs[step] = MIN(flags[step] & EVEN_BITS, 1) | MIN(flags[step] & ~EVEN_BITS, 1) << 16;
    Mask flagged = listed & shorts_below(shorts_repeat(0), shorts_load(pairs));
    shorts_pack(indexes, shorts_count_from(first), flagged);
    return mask_count(flagged);
}

/* Lists the flagged candidates, after clearing the close flag of each prey's pair with itself. */
SIMD void list_flagged(const Candidates *list, PairFlags *flags, const Group *group,
                       IndexList *close, IndexList *borderline)
{
    uint32_t used = _bzhi_u32(~0U, 2 * BITS_PER_SHORT * group->count);
    uint32_t close_count = 0, borderline_count = 0;
    uint64_t blocks = 0;
    for (size_t block = 0; block * SHORTS < list->count; block++)
        blocks |= (uint64_t)shorts_any(shorts_load(flags->close + block * LANES) |
                                       shorts_load(flags->borderline + block * LANES))
                  << block;
    for (; blocks; blocks &= blocks - 1) {
        size_t first = _tzcnt_u64(blocks) * SHORTS;
        uint32_t origins[LANES];
        memcpy(origins, list->origin + first, sizeof origins);
        EACH_LANE (step) {
            uint32_t selves = flag_bits((origins[step] & 0xffff) - list->own_origin, 0) |
                              flag_bits((origins[step] >> 16) - list->own_origin, 1);
            flags->close[first / 2 + step] &= used & ~selves;
        }
        Mask listed = mask_first((int32_t)(list->count - first));
        close_count +=
            append_flagged(close->index + close_count, flags->close + first / 2, first, listed);
        borderline_count += append_flagged(borderline->index + borderline_count,
                                           flags->borderline + first / 2, first, listed);
    }
    close->count = close_count;
    borderline->count = borderline_count;
}

/* Removes from the sums the borderline pairs that an exact test finds to be out of view. */
SIMD void recheck_borderline(const Queries *queries, const Candidates *list, const PairFlags *flags,
                             const IndexList *borderline, LaneTerms *cohesion, LaneTerms *alignment)
{
    for (const uint16_t *index = borderline->index; index < borderline->index + borderline->count;
         index++) {
        Term there = {list->part[X][*index], list->part[Y][*index], list->part[Z][*index]};
        Term velocity = {list->part[VX][*index], list->part[VY][*index], list->part[VZ][*index]};
        uint32_t flagged = flags_of(flags->borderline, *index);
        EACH_LANE (lane) {
            Term offset = {wrap_16((uint32_t)there.x - queries->x[lane]),
                           wrap_16((uint32_t)there.y - queries->y[lane]),
                           wrap_16((uint32_t)there.z - queries->z[lane])};
            bool too_far =
                (flagged & queries->bit[lane] ? square_of_16(offset) : 0) >= queries->limit[lane];
            terms_add(cohesion, lane, term_if(offset, too_far));
            terms_add(alignment, lane, term_if(velocity, too_far));
        }
    }
}
