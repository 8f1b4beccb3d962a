/* The sums over a prey's neighbours, from one 128-bit load for each candidate. They equal those of
 * add_prey_terms in worlds/boids/flocking.h. */
#pragma once

#include "gpu/launch.cuh"
#include "worlds/boids/flocking.h"

/* Each axis has the coarse coordinate in its high half, and the alignment term plus VELOCITY_BIAS
 * in its low half. These rows are stored in prey_young, which only breeding needs. */
struct alignas(16) PackedPrey {
    uint32_t axis[3];
    float vision;
};

static_assert(sizeof(PackedPrey) == sizeof(PreyGenes));

enum : int32_t { VELOCITY_BIAS = 1 << 15 };

/* The most candidates that one PackedSums can take without overflow. */
enum : uint32_t { MAX_CANDIDATES = 1 << 15 };

RULE const PackedPrey *packed_prey(const Boids *boids)
{
    return (const PackedPrey *)boids->prey_young;
}

/* A plain load would be split in two wherever `vision` is not used. */
RULE PackedPrey load_prey(const PackedPrey *prey)
{
    uint4 words = __ldg((const uint4 *)prey);
    return PackedPrey{{words.x, words.y, words.z}};
}

RULE uint32_t pack_axis(int32_t coordinate, int32_t velocity)
{
    return (uint32_t)coordinate << 16 | (uint32_t)(velocity + VELOCITY_BIAS);
}

RULE void place_prey_and_packed(const Boids *boids, Tick tick UNUSED, size_t row)
{
    uint32_t slot = spatial_slot(&boids->prey_hash, row);
    Term at = cohesion_term(&boids->rules, Point{}, flock_point(&boids->prey, row));
    Term velocity = alignment_term(&boids->rules, flock_velocity(&boids->prey, row));
    float vision = boids->prey_genes[boids->prey.id[row]].gene[GENE_PREY_VISION];
    flock_copy(&boids->sorted, slot, &boids->prey, row);
    ((PackedPrey *)boids->prey_young)[slot] = PackedPrey{
        {pack_axis(at.x, velocity.x), pack_axis(at.y, velocity.y), pack_axis(at.z, velocity.z)},
        vision};
}

/* What one prey compares its candidates with. */
struct Watcher {
    uint32_t slot;
    uint32_t at[3]; /* its axes, with the low halves cleared */
    uint32_t view_limit, close_limit;
    float vision, radius;
};

RULE Watcher watcher_at(const Boids *boids, uint32_t slot)
{
    const BoidRules *rules = &boids->rules;
    const PackedPrey own = packed_prey(boids)[slot];
    const uint32_t high = 0xffff0000;
    float radius = separation_range(rules, own.vision);
    return Watcher{slot,
                   {own.axis[0] & high, own.axis[1] & high, own.axis[2] & high},
                   coarse_limit(rules, own.vision),
                   coarse_limit(rules, radius + 3 * rules->coarse_unit),
                   own.vision,
                   radius};
}

/* Adding whole words saves unpacking each velocity. The offsets are subtracted again at the end. */
struct PackedSums {
    int32_t offsets[3];
    uint32_t words[3];
    uint32_t count;
};

/* Returns whether the candidate may be close enough for add_close_prey. */
RULE bool add_candidate(const Watcher &watcher, PackedPrey other, bool counts, PackedSums *sums)
{
    uint32_t word[3];
    int32_t offset[3];
    for (int i = 0; i < 3; i++) {
        word[i] = other.axis[i] - watcher.at[i];
        offset[i] = (int32_t)word[i] >> 16;
    }
    uint32_t square = square_of_16(Term{offset[0], offset[1], offset[2]});
    if (counts && square < watcher.view_limit) {
        for (int i = 0; i < 3; i++) {
            sums->offsets[i] += offset[i];
            sums->words[i] += word[i];
        }
        sums->count++;
    }
    return counts && square < watcher.close_limit;
}

RULE void add_close_prey(const Boids *boids, const Watcher &watcher, uint32_t other,
                         SteeringSums *sums)
{
    add_close_terms(&boids->rules, flock_point(&boids->sorted, watcher.slot),
                    flock_point(&boids->sorted, other), watcher.radius, sums);
}

RULE int32_t velocity_sum(const PackedSums &sums, int axis)
{
    return (int32_t)(sums.words[axis] - ((uint32_t)sums.offsets[axis] << 16) -
                     sums.count * VELOCITY_BIAS);
}

RULE void add_packed_sums(const PackedSums &packed, SteeringSums *sums)
{
    sums->cohesion.x += (int64_t)packed.offsets[0] * DETAIL;
    sums->cohesion.y += (int64_t)packed.offsets[1] * DETAIL;
    sums->cohesion.z += (int64_t)packed.offsets[2] * DETAIL;
    sum_add(&sums->alignment,
            Term{velocity_sum(packed, 0), velocity_sum(packed, 1), velocity_sum(packed, 2)});
}

/* A prey is among its own candidates. Its offset is zero, but its velocity must be taken out. */
RULE void remove_own_velocity(const Boids *boids, uint32_t slot, SteeringSums *sums)
{
    Term own = alignment_term(&boids->rules, flock_velocity(&boids->sorted, slot));
    sum_add(&sums->alignment, term_scale(own, -1));
}

/* The sums over the prey that a watcher sees, or one lane's share of them. */
template <uint32_t LANES>
RULE SteeringSums search_prey(const Boids *boids, const Watcher &watcher)
{
    uint32_t lane = threadIdx.x % LANES;
    float reach = view_reach(&boids->rules, watcher.vision);
    SteeringSums sums = {};
    if (!fits_16_bits(boids, reach)) {
        add_prey_terms(boids, watcher.slot, watcher.vision, lane, LANES, &sums);
        return sums;
    }
    Search search =
        search_around(&boids->prey_hash, flock_point(&boids->sorted, watcher.slot), reach);
    for (SlotRange slots; search_next(&search, &boids->prey_hash, &slots);) {
        for (; slots.first < slots.end; slots.first += MAX_CANDIDATES) {
            PackedSums packed = {};
            uint32_t end = MIN(slots.first + MAX_CANDIDATES, slots.end);
            for (uint32_t other = slots.first + lane; other < end; other += LANES) {
                if (add_candidate(watcher, load_prey(packed_prey(boids) + other), true, &packed))
                    add_close_prey(boids, watcher, other, &sums);
            }
            add_packed_sums(packed, &sums);
        }
    }
    if (lane == 0)
        remove_own_velocity(boids, watcher.slot, &sums);
    return sums;
}
