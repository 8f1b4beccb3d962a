/* Prey that lie next to each other in the hash, one to each lane of a vector. */
#pragma once

#include "worlds/boids/flocking.h"
#include "worlds/boids/simd.h"

#include <stdalign.h>

enum { LANES = SHORTS / 2 };

#define EACH_LANE(lane) INDEPENDENT for (size_t lane = 0; lane < LANES; lane++)

/* Doubles hold these whole numbers exactly, and unlike int64_t they convert in AVX2. */
typedef struct {
    alignas(Ints) double x[LANES], y[LANES], z[LANES];
} Sums;

typedef struct {
    Ints x, y, z;
} Terms;

/* The spare lanes of a short group read past it, and what they work out is dropped. */
typedef struct {
    uint32_t first, count;
    alignas(Ints) uint32_t x[LANES], y[LANES], z[LANES];
    float gene[PREY_GENES][LANES];

    /* All that any of them sees is within `reach` of this box. Both are fractions of the side. */
    Point centre;
    Vec3 half;
    float reach;

    Sums crowding, heading, company, danger;
} Group;

SIMD uint32_t lanes_least(const uint32_t *values)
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

SIMD void terms_add(Terms *terms, size_t lane, Term term)
{
    terms->x[lane] += term.x;
    terms->y[lane] += term.y;
    terms->z[lane] += term.z;
}

SIMD void terms_set(Terms *terms, size_t lane, Term term)
{
    terms->x[lane] = term.x;
    terms->y[lane] = term.y;
    terms->z[lane] = term.z;
}

/* It wraps. */
SIMD Terms terms_sum(Terms a, Terms b)
{
    return (Terms){(Ints)((Words)a.x + (Words)b.x), (Ints)((Words)a.y + (Words)b.y),
                   (Ints)((Words)a.z + (Words)b.z)};
}

SIMD Term terms_at(const Terms *terms, size_t lane)
{
    return (Term){terms->x[lane], terms->y[lane], terms->z[lane]};
}

SIMD void sums_add(Sums *sums, size_t lane, Term term, double scale)
{
    sums->x[lane] += scale * term.x;
    sums->y[lane] += scale * term.y;
    sums->z[lane] += scale * term.z;
}

SIMD void sums_set(Sums *sums, size_t lane, Sum sum)
{
    sums->x[lane] = (double)sum.x;
    sums->y[lane] = (double)sum.y;
    sums->z[lane] = (double)sum.z;
}

SIMD Vec3 sums_vector(const Sums *sums, size_t lane)
{
    return vec3((float)sums->x[lane], (float)sums->y[lane], (float)sums->z[lane]);
}

/* The middle and half the length of a stretch of the torus that comes within `slack` of each
 * coordinate. The offsets are halved, to leave room for it. */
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

/* One that sees less far than the widest may lie outside the box by the difference. */
SIMD void group_enclose(const Boids *boids, Group *group)
{
    const BoidRules *rules = &boids->rules;
    uint32_t visions[LANES]; /* which, not being negative, order as their bits do */
    memcpy(visions, group->gene[GENE_PREY_VISION], sizeof visions);
    uint32_t most = 0;
    EACH_LANE (lane)
        most = MAX(most, visions[lane] & -(uint32_t)((uint32_t)lane < group->count));
    float widest;
    memcpy(&widest, &most, sizeof widest);

    const float along_each_axis = 0.577F; /* just under the root of 1/3 */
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

/* For a whole Sums, gcc calls on a string instruction that is slow to start. */
SIMD void sums_clear(Sums *sums)
{
    memset(sums->x, 0, sizeof sums->x);
    memset(sums->y, 0, sizeof sums->y);
    memset(sums->z, 0, sizeof sums->z);
}

/* The next group's genes lie anywhere. */
SIMD void group_prefetch_next(const Boids *boids, const Group *group)
{
    for (size_t lane = 0; lane < LANES; lane++)
        __builtin_prefetch(&boids->prey_genes[boids->sorted.id[group->first + LANES + lane]], 0, 2);
}

SIMD void group_start(Group *group, const Boids *boids, uint32_t first, uint32_t count)
{
    group->first = first;
    group->count = count;
    const uint32_t *id = boids->sorted.id + first;
    const Flock *flock = &boids->sorted;
    const void *const streams[] = {flock->id, flock->x,  flock->y, flock->z,
                                   flock->vx, flock->vy, flock->vz};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        __builtin_prefetch((const uint32_t *)streams[i] + first + (size_t)4 * LANES);
    PreyGenes genes[LANES]; /* filled in whole vectors, since it is read in them at once */
    for (size_t lane = 0; lane < LANES; lane += LANES / 4) {
        Shorts some = rows_gather(boids->prey_genes, id + lane);
        memcpy(genes + lane, &some, sizeof some);
    }
    EACH_LANE (lane) {
        for (int i = 0; i < PREY_GENES; i++)
            group->gene[i][lane] = genes[lane].gene[i];
    }
    memcpy(group->x, flock->x + first, sizeof group->x);
    memcpy(group->y, flock->y + first, sizeof group->y);
    memcpy(group->z, flock->z + first, sizeof group->z);
    sums_clear(&group->crowding);
    sums_clear(&group->heading);
    sums_clear(&group->company);
    sums_clear(&group->danger);
}
