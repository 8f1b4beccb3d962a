/* A group: prey in consecutive slots of the hash, one in each lane of a vector. */
#pragma once

#include "worlds/boids/flocking.h"
#include "worlds/boids/simd/vectors.h"

enum { LANES = SHORTS / 2 };

#define EACH_LANE(lane) INDEPENDENT for (size_t lane = 0; lane < LANES; lane++)

/* Doubles hold these integer sums exactly, and AVX2 can convert doubles but not int64_t. */
typedef struct {
    VECTOR_ALIGNED double x[LANES], y[LANES], z[LANES];
} LaneSums;

typedef struct {
    Ints x, y, z;
} LaneTerms;

/* In a short group the unused lanes read past the end, and their results are discarded. */
typedef struct {
    uint32_t first, count;
    VECTOR_ALIGNED uint32_t x[LANES], y[LANES], z[LANES];
    float gene[PREY_GENES][LANES];

    /* The group sees nothing beyond `reach` of this box. Lengths are fractions of the side. */
    Point centre;
    Vec3 half;
    float reach;

    LaneSums separation, alignment, cohesion, fleeing;
} Group;

SIMD uint32_t lanes_min(const uint32_t *values)
{
    uint32_t least = UINT32_MAX;
    EACH_LANE (lane)
        least = MIN(least, values[lane]);
    return least;
}

SIMD Point group_point(const Group *group, size_t lane)
{
    return (Point){group->x[lane], group->y[lane], group->z[lane]};
}

SIMD void terms_add(LaneTerms *terms, size_t lane, Term term)
{
    terms->x[lane] += term.x;
    terms->y[lane] += term.y;
    terms->z[lane] += term.z;
}

SIMD void terms_set(LaneTerms *terms, size_t lane, Term term)
{
    terms->x[lane] = term.x;
    terms->y[lane] = term.y;
    terms->z[lane] = term.z;
}

/* Wraps on overflow. */
SIMD LaneTerms terms_sum(LaneTerms a, LaneTerms b)
{
    return (LaneTerms){(Ints)((Words)a.x + (Words)b.x), (Ints)((Words)a.y + (Words)b.y),
                       (Ints)((Words)a.z + (Words)b.z)};
}

SIMD Term terms_at(const LaneTerms *terms, size_t lane)
{
    return (Term){terms->x[lane], terms->y[lane], terms->z[lane]};
}

SIMD void sums_add(LaneSums *sums, size_t lane, Term term, double scale)
{
    sums->x[lane] += scale * term.x;
    sums->y[lane] += scale * term.y;
    sums->z[lane] += scale * term.z;
}

SIMD void sums_set(LaneSums *sums, size_t lane, Sum sum)
{
    sums->x[lane] = (double)sum.x;
    sums->y[lane] = (double)sum.y;
    sums->z[lane] = (double)sum.z;
}

SIMD Vec3 sums_vector(const LaneSums *sums, size_t lane)
{
    return vec3((float)sums->x[lane], (float)sums->y[lane], (float)sums->z[lane]);
}

/* Finds an interval of the torus that comes within `slack` of each coordinate. Stores its middle
 * and returns half its length. The offsets are halved so that adding the slack cannot overflow. */
SIMD float enclose(const uint32_t *coordinates, const int32_t *slack, uint32_t count,
                   uint32_t *middle)
{
    int32_t low = INT32_MAX;
    int32_t high = INT32_MIN;
    EACH_LANE (lane) {
        int32_t used = -((uint32_t)lane < count);
        int32_t offset = (int32_t)(coordinates[lane] - coordinates[0]) >> 1 & used;
        low = MIN(low, offset + slack[lane]);
        high = MAX(high, offset - slack[lane]);
    }
    *middle = coordinates[0] + (uint32_t)low + (uint32_t)high;
    return ((float)high - (float)low) * 0x1p-32F;
}

/* Sets the group's box. A prey may lie outside it by as much as its vision is below the widest. */
SIMD void group_enclose(const Boids *boids, Group *group)
{
    const BoidRules *rules = &boids->rules;
    uint32_t visions[LANES]; /* non-negative floats sort in the order of their bits */
    memcpy(visions, group->gene[GENE_PREY_VISION], sizeof visions);
    uint32_t max_bits = 0;
    EACH_LANE (lane)
        max_bits = MAX(max_bits, visions[lane] & -(uint32_t)((uint32_t)lane < group->count));
    float widest;
    memcpy(&widest, &max_bits, sizeof widest);

    const float along_each_axis = 0.577F; /* just under sqrt(1/3) */
    int32_t slack[LANES];
    EACH_LANE (lane) {
        float spare = (widest - group->gene[GENE_PREY_VISION][lane]) / rules->world_size;
        slack[lane] = (int32_t)(CLAMP(along_each_axis * spare, 0.0F, 0.25F) * 0x1p31F);
        slack[lane] = (uint32_t)lane < group->count ? slack[lane] : 1 << 30;
    }
    const Flock *sorted = &boids->sorted;
    group->half.x = enclose(sorted->x + group->first, slack, group->count, &group->centre.x);
    group->half.y = enclose(sorted->y + group->first, slack, group->count, &group->centre.y);
    group->half.z = enclose(sorted->z + group->first, slack, group->count, &group->centre.z);
    group->reach = view_reach(rules, widest);
}

/* For one memset of the whole struct, gcc emits a string instruction that is slow to start. */
SIMD void sums_clear(LaneSums *sums)
{
    memset(sums->x, 0, sizeof sums->x);
    memset(sums->y, 0, sizeof sums->y);
    memset(sums->z, 0, sizeof sums->z);
}

/* Genes are indexed by id, so those of the next group are scattered through memory. */
SIMD void group_prefetch_next(const Boids *boids, const Group *group)
{
    for (size_t lane = 0; lane < LANES; lane++)
        __builtin_prefetch(
            &boids->prey_genes[boids->sorted
                                   .id[MIN(group->first + 3 * LANES, boids->rules.prey) + lane]],
            0, 3);
}

SIMD void flock_prefetch(const Flock *flock, size_t slot)
{
    const void *const streams[] = {flock->id, flock->x,  flock->y, flock->z,
                                   flock->vx, flock->vy, flock->vz};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        __builtin_prefetch((const uint32_t *)streams[i] + slot);
}

SIMD void group_start(Group *group, const Boids *boids, uint32_t first, uint32_t count)
{
    group->first = first;
    group->count = count;
    const uint32_t *id = boids->sorted.id + first;
    const Flock *flock = &boids->sorted;
    flock_prefetch(flock, first + (size_t)6 * LANES);
    flock_prefetch(&boids->prey, first + (size_t)2 * LANES);
    __builtin_prefetch(boids->alive + first + 64);
    PreyGenes genes[LANES]; /* written as whole vectors, since vector loads follow at once */
    for (size_t lane = 0; lane < LANES; lane += LANES / 4) {
        Shorts loaded = gather_rows(boids->prey_genes, id + lane);
        memcpy(genes + lane, &loaded, sizeof loaded);
    }
    EACH_LANE (lane) {
        for (int i = 0; i < PREY_GENES; i++)
            group->gene[i][lane] = genes[lane].gene[i];
    }
    memcpy(group->x, flock->x + first, sizeof group->x);
    memcpy(group->y, flock->y + first, sizeof group->y);
    memcpy(group->z, flock->z + first, sizeof group->z);
    sums_clear(&group->separation);
    sums_clear(&group->alignment);
    sums_clear(&group->cohesion);
    sums_clear(&group->fleeing);
}
