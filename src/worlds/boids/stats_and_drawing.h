/* The statistics and the picture of the boids world. */
#pragma once

#include "core/moments.h"
#include "core/view.h"
#include "worlds/boids/hunting.h"

typedef struct {
    int64_t alive, in_flight, last_kill;
    int64_t heading_x, heading_y, heading_z;
    Spacing spacing[SPACINGS];
    Moments gene[GENES];
} BoidSums;

#define HEADING_COUNTS 0x1p24F

static inline uint32_t boids_tally_items(const Boids *boids)
{
    return MAX(MAX(boids->rules.prey, boids->rules.predators), 1);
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
    if (item < boids->rules.prey)
        tally_prey(boids, sums, item);
    if (item < boids->rules.predators) {
        sums->in_flight += is_in_flight(boids, item);
        for (int i = PREY_GENES; i < GENES; i++)
            moments_add(&sums->gene[i], boids->hunter_genes[item].gene[i - PREY_GENES],
                        boids->rules.range[i].scale);
    }
    if (item == 0) {
        sums->last_kill += (int64_t)boids->ledger->last_kill;
        for (int i = 0; i < SPACINGS; i++) {
            sums->spacing[i].sum += boids->ledger->spacing[i].sum;
            sums->spacing[i].count += boids->ledger->spacing[i].count;
        }
    }
}

/* The boids that the inspected one sees, including itself. */
typedef struct {
    int64_t prey, predators;
} BoidsInSight;

RULE bool is_in_sight(const Boids *boids, Point other)
{
    return is_within(offset_between(&boids->rules, boids->inspected_at, other),
                     boids->inspected_vision);
}

RULE void count_in_sight(const Boids *boids, Tick tick UNUSED, BoidsInSight *seen, size_t item)
{
    seen->prey += item < boids->rules.prey && boids->alive[item] &&
                  is_in_sight(boids, flock_point(&boids->prey, item));
    seen->predators += is_in_flight(boids, item) && is_in_sight(boids, boids->predators[item].at);
}

/* Adds one prey's distance to its nearest neighbour, in a Point's units. Needs a fresh sort. */
RULE void measure_spacing(const Boids *boids, Tick tick UNUSED, Spacing *spacing, size_t slot)
{
    if (slot >= spatial_active_count(&boids->prey_hash))
        return;
    Closest closest = closest_prey(boids, flock_point(&boids->sorted, slot),
                                   boids->rules.world_size, (uint32_t)slot);
    if (closest.slot == NO_PREY)
        return;
    spacing->sum += (int64_t)(sqrtf(closest.square) / boids->rules.length_unit);
    spacing->count++;
}

RULE Position position_of(const BoidRules *rules, Point at)
{
    double unit = (double)rules->length_unit;
    return LITERAL(Position, at.x * unit, at.y * unit, at.z * unit);
}

/* Boids nearer to the viewer are brighter. Predators are never dim. */
RULE void plot_boid(const Boids *boids, const View *view, uint32_t *words, uint32_t species,
                    Point at, Vec3 velocity, size_t row, size_t id)
{
    Position projected = project_point(&view->projection, position_of(&boids->rules, at));
    Position direction = {(double)velocity.x, (double)velocity.y, (double)velocity.z};
    direction = project_direction(&view->projection, direction);
    uint32_t shade = (uint32_t)CLAMP(256 * projected.z / (double)boids->rules.world_size, 0.0,
                                     (double)BRIGHTEST);
    Sprite sprite = sprite_of(species, species == BOIDS_PREY ? shade : 192 + shade / 4,
                              compass_point((float)direction.x, (float)direction.y));
    if (view->trait && view->source.kind == species)
        sprite = view_colour_by_trait(view, sprite, view_stored_trait(view, row, id));
    view_plot(view, words, projected.x, projected.y, sprite);
}

/* A kill flashes, and fades. */
RULE void plot_kill(const Boids *boids, const View *view, uint32_t *words, size_t row)
{
    uint32_t fell = boids->fell[boids->prey.id[row]];
    uint32_t age = view->tick - fell;
    if (fell == 0 || age >= view->event_ticks)
        return;
    Position projected = project_point(&view->projection,
                                       position_of(&boids->rules, flock_point(&boids->prey, row)));
    view_plot(
        view, words, projected.x, projected.y,
        sprite_of(BOIDS_KILLS, BRIGHTEST - (uint32_t)((uint64_t)age * 128 / view->event_ticks), 0));
}

RULE void draw_boids(const Boids *boids, const View *view, uint32_t *words, size_t item)
{
    if (item < boids->rules.prey && boids->alive[item])
        plot_boid(boids, view, words, BOIDS_PREY, flock_point(&boids->prey, item),
                  flock_velocity(&boids->prey, item), item, boids->prey.id[item]);
    else if (item < boids->rules.prey)
        plot_kill(boids, view, words, item);
    if (is_in_flight(boids, item))
        plot_boid(boids, view, words, BOIDS_PREDATORS, boids->predators[item].at,
                  boids->predators[item].heading, item, item);
}
