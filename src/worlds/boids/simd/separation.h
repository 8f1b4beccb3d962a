/* add_close_terms of flocking.h in vectors, for the candidates that the pair loop flagged as close.
 *
 * Each candidate is close to only a few of the group. So in each round every lane takes its own
 * next neighbour, and the lane with the most neighbours sets the number of rounds. */
#pragma once

#include "worlds/boids/simd/pair_loop.h"

/* A batch must fit in two vectors, and the sum of its terms in 32 bits. */
enum { MAX_CLOSE_BATCH = MIN(SHORTS, 31) };

typedef struct {
    VECTOR_ALIGNED uint32_t x[SHORTS], y[SHORTS], z[SHORTS];
} CloseBatch;

/* `pending` has a bit for each member of the batch that a lane has yet to process. */
SIMD void add_batch_terms(const BoidRules *rules, Group *group, const CloseBatch *batch,
                          Words pending)
{
    LaneTerms separation = {0}, detail = {0};
    do {
        Words bit = pending & -pending;
        Ints index = words_bit_index(bit);
        pending ^= bit;
        Words x = words_look_up(batch->x, index);
        Words y = words_look_up(batch->y, index);
        Words z = words_look_up(batch->z, index);
        Ints idle = bit == 0; /* these lanes have finished, and their points are garbage */
        LaneTerms push, residual;
        EACH_LANE (lane) {
            Point at = group_point(group, lane);
            Point there = {x[lane], y[lane], z[lane]};
            float radius = separation_range(rules, group->gene[GENE_PREY_VISION][lane]);
            radius = idle[lane] ? 0 : radius;
            Vec3 offset = offset_between(rules, at, there);
            terms_set(&push, lane, separation_term(offset, radius));
            terms_set(&residual, lane,
                      term_if(cohesion_detail(rules, at, there), is_within(offset, radius)));
        }
        separation = terms_sum(separation, push);
        detail = terms_sum(detail, residual);
    } while (shorts_any((Shorts)pending));
    EACH_LANE (lane) {
        sums_add(&group->separation, lane, terms_at(&separation, lane), 1);
        sums_add(&group->cohesion, lane, terms_at(&detail, lane), 1);
    }
}

SIMD void group_add_close_terms(const Boids *boids, Group *group, const Candidates *list,
                                const Queries *queries, const PairFlags *flags,
                                const IndexList *close)
{
    const Words own_bit = (Words)shorts_load(queries->bit);
    for (uint32_t done = 0; done < close->count; done += MAX_CLOSE_BATCH) {
        CloseBatch batch;
        Words pending = {0}, bit = pending + 1;
        size_t count = MIN(close->count - done, MAX_CLOSE_BATCH);
        for (size_t i = 0; i < count; i++, bit <<= 1) {
            size_t index = close->index[done + i];
            uint32_t slot = candidate_slot(list, index);
            batch.x[i] = boids->sorted.x[slot];
            batch.y[i] = boids->sorted.y[slot];
            batch.z[i] = boids->sorted.z[slot];
            pending |= bit & (Words)((own_bit & flags_of(flags->close, index)) != 0);
        }
        add_batch_terms(&boids->rules, group, &batch, pending);
    }
}
