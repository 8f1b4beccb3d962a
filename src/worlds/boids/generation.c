#include "worlds/boids/generation.h"

uint64_t boids_generation_ticks(const BoidRules *rules)
{
    return rules->hunt_ticks ? rules->settle_ticks + rules->hunt_ticks : 0;
}

uint64_t boids_generation(const BoidRules *rules, uint64_t ticks)
{
    uint64_t length = boids_generation_ticks(rules);
    return length && ticks ? (ticks - 1) / length + 1 : 1;
}

static bool generation_is_over(const BoidRules *rules, uint64_t ticks)
{
    uint64_t length = boids_generation_ticks(rules);
    return length && ticks && ticks % length == 0;
}

bool boids_ended(const Boids *boids, const BoidSums *sums, uint64_t ticks)
{
    int64_t parents = boids->rules.drift ? boids->prey_count : sums->alive;
    return generation_is_over(&boids->rules, ticks) && parents < 2;
}

static bool has_predators(const Boids *boids, uint64_t generation)
{
    return boids->predator_count > 0 && generation > boids->rules.baseline_generations;
}

static BoidSums tally(const BoidSteps *steps, void *on, const Boids *boids)
{
    int64_t raw[sizeof(BoidSums) / sizeof(int64_t)] = {0};
    steps->tally(on, boids, raw);
    BoidSums sums;
    memcpy(&sums, raw, sizeof sums);
    return sums;
}

/* Vision evolves, so the hashes are shaped afresh for each generation. */
static void shape_hashes(const BoidSteps *steps, void *on, Boids *boids, const BoidSums *sums)
{
    double vision =
        moments_mean(&sums->gene[GENE_PREY_VISION], boids->rules.range[GENE_PREY_VISION].scale);
    double reach = boids->prey_count ? vision / (double)boids->rules.side : 1;
    boids->prey_hash.shape = steps->shape(on, boids->prey_count, reach);
    boids->predator_hash.shape = spatial_shape(boids->predator_count, reach, 3, SPACE_TORUS);
}

/* Breeding waits for the next generation's first tick, so that the statistics at the end of a
 * generation still describe it. Returns false if the run is over. */
static bool begin_generation(const BoidSteps *steps, void *on, Boids *boids, Tick tick)
{
    BoidSums sums = tally(steps, on, boids);
    if (boids_ended(boids, &sums, tick.number))
        return false;
    if (has_predators(boids, boids_generation(&boids->rules, tick.number)))
        steps->breed_predators(on, boids, tick);
    steps->breed_prey(on, boids, tick);
    shape_hashes(steps, on, boids, &sums);
    return true;
}

/* Runs at most `ticks`, up to the end of the settling or of the hunt. Returns how many ran. */
static uint64_t run_stage(const BoidSteps *steps, void *on, const Boids *boids, Tick tick,
                          uint64_t ticks)
{
    const BoidRules *rules = &boids->rules;
    uint64_t length = boids_generation_ticks(rules);
    uint64_t age = length ? tick.number % length : tick.number;
    bool settling = age < rules->settle_ticks;
    bool hunting = !settling && has_predators(boids, boids_generation(rules, tick.number + 1));

    if (age == 0 && !settling)
        steps->measure(on, boids, SPACING_SETTLED);
    if (age == rules->settle_ticks && hunting)
        steps->scatter_predators(on, boids, tick);

    uint64_t left = (settling ? rules->settle_ticks : length ? length : UINT64_MAX) - age;
    steps->fly(on, boids, tick, MIN(ticks, left), hunting);
    if (left <= ticks)
        steps->measure(on, boids, settling ? SPACING_SETTLED : SPACING_AFTER_HUNT);
    return MIN(ticks, left);
}

uint64_t boids_advance(const BoidSteps *steps, void *on, Boids *boids, Tick first, uint64_t ticks)
{
    if (boids->prey_hash.shape.nx == 0) {
        BoidSums sums = tally(steps, on, boids);
        shape_hashes(steps, on, boids, &sums);
    }
    uint64_t done = 0;
    while (done < ticks) {
        Tick tick = {first.seed, first.number + done};
        if (generation_is_over(&boids->rules, tick.number) &&
            !begin_generation(steps, on, boids, tick))
            break;
        done += run_stage(steps, on, boids, tick, ticks - done);
    }
    return done;
}
