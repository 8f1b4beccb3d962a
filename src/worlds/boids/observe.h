/* The flock's statistics and picture. */
#pragma once

#include "core/moments.h"
#include "core/view.h"
#include "worlds/boids/hunting.h"

typedef struct {
    int64_t alive, hunting, last_kill;
    int64_t heading_x, heading_y, heading_z;
    Spacing spacing[SPACINGS];
    Moments gene[GENES];
} BoidSums;

#define HEADING_COUNTS 0x1p24F

static inline uint32_t boids_tally_items(const Boids *boids)
{
    return MAX(MAX(boids->prey_count, boids->predator_count), 1);
}

RULE void tally_prey(const Boids *boids, BoidSums *sums, size_t item)
{
    for (int i = 0; i < PREY_GENES; i++)
        moments_add(&sums->gene[i], boids->prey_genes[item].gene[i], boids->rules.range[i].scale);
    if (!boids->alive[item])
        return;
    Vec3 heading = vec3_scale(vec3_unit(flock_velocity(&boids->prey, item)), HEADING_COUNTS);
    sums->alive++;
    sums->heading_x += (int32_t)heading.x;
    sums->heading_y += (int32_t)heading.y;
    sums->heading_z += (int32_t)heading.z;
}

RULE void tally_boids(const Boids *boids, Tick tick UNUSED, BoidSums *sums, size_t item)
{
    if (item < boids->prey_count)
        tally_prey(boids, sums, item);
    if (item < boids->predator_count) {
        for (int i = PREY_GENES; i < GENES; i++)
            moments_add(&sums->gene[i], boids->hunter_genes[item].gene[i - PREY_GENES],
                        boids->rules.range[i].scale);
    }
    if (item == 0) {
        sums->hunting += (int64_t)boids->ledger->hunting;
        sums->last_kill += (int64_t)boids->ledger->last_kill;
        for (int i = 0; i < SPACINGS; i++) {
            sums->spacing[i].sum += boids->ledger->spacing[i].sum;
            sums->spacing[i].count += boids->ledger->spacing[i].count;
        }
    }
}

/* Adds the distance to one prey's nearest neighbour, in the units of a Point. Needs a fresh sort.
 */
RULE void measure_spacing(const Boids *boids, Spacing *spacing, uint32_t slot)
{
    if (slot >= spatial_present(&boids->prey_hash))
        return;
    Closest closest =
        closest_prey(boids, flock_point(&boids->sorted, slot), boids->rules.side, slot);
    if (closest.slot == NOBODY)
        return;
    shared_add(&spacing->sum, (int64_t)(sqrtf(closest.square) / boids->rules.length_unit));
    shared_add(&spacing->count, 1);
}

RULE void measure_settled(const Boids *boids, Tick tick UNUSED, size_t slot)
{
    measure_spacing(boids, &boids->ledger->spacing[SPACING_SETTLED], (uint32_t)slot);
}

RULE void measure_after_hunt(const Boids *boids, Tick tick UNUSED, size_t slot)
{
    measure_spacing(boids, &boids->ledger->spacing[SPACING_AFTER_HUNT], (uint32_t)slot);
}

/* Seen from above: the higher a boid flies, the brighter it is. Predators are never dim. */
RULE void plot_boid(const Boids *boids, const View *view, Mark *marks, uint32_t species, Point at,
                    Vec3 heading)
{
    double unit = (double)boids->rules.length_unit;
    uint32_t shade = species == BOIDS_PREY ? at.z >> 24 : 192 + (at.z >> 26);
    view_plot(view, marks, at.x * unit, at.y * unit,
              mark_of(species, shade, compass_point(heading.x, heading.y)));
}

RULE void sample_boids(const Boids *boids, const View *view, Mark *marks, size_t item)
{
    if (item < boids->prey_count && boids->alive[item])
        plot_boid(boids, view, marks, BOIDS_PREY, flock_point(&boids->prey, item),
                  flock_velocity(&boids->prey, item));
    if (item < boids->predator_count && boids->ledger->hunting)
        plot_boid(boids, view, marks, BOIDS_PREDATORS, boids->predators[item].at,
                  boids->predators[item].heading);
}
