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
    int64_t parents = boids->rules.drift ? boids->rules.prey : sums->alive;
    return generation_is_over(&boids->rules, ticks) && parents < 2;
}

static bool has_predators(const Boids *boids, uint64_t generation)
{
    return boids->rules.predators > 0 && generation > boids->rules.baseline_generations;
}

static BoidSums tally(const Engine *engine, const Boids *boids)
{
    BoidSums sums = {0};
    engine->observe(engine, boids, ON_STATISTICS, NULL, &sums, sizeof sums);
    engine->wait(engine);
    return sums;
}

/* Vision evolves, so the hash shapes are chosen again for each generation. */
static void shape_hashes(const Engine *engine, Boids *boids, const BoidSums *sums)
{
    double vision =
        moments_mean(&sums->gene[GENE_PREY_VISION], boids->rules.range[GENE_PREY_VISION].scale);
    double reach = boids->rules.prey ? vision / (double)boids->rules.world_size : 1;
    boids->prey_hash.shape = engine->phases->shape_hash(engine->backend, boids->rules.prey, reach);
    boids->predator_hash.shape = spatial_shape(boids->rules.predators, reach, 3, SPACE_TORUS);
}

/* Breeding waits for the next generation's first tick, so that the statistics at the end of a
 * generation still describe it. Returns false if the run is over. */
static bool begin_generation(const Engine *engine, Boids *boids, Tick tick)
{
    BoidSums sums = tally(engine, boids);
    if (boids_ended(boids, &sums, tick.number))
        return false;
    bool hunted = has_predators(boids, boids_generation(&boids->rules, tick.number));
    engine->run(engine, boids, ON_PREY_BREED | (hunted ? ON_PREDATORS_BREED : 0), tick, 1);
    shape_hashes(engine, boids, &sums);
    return true;
}

/* Runs at most `ticks`, up to the end of the settling or of the hunt. Returns how many ran. */
static uint64_t run_stage(const Engine *engine, const Boids *boids, Tick tick, uint64_t ticks)
{
    const BoidRules *rules = &boids->rules;
    uint64_t length = boids_generation_ticks(rules);
    uint64_t age = length ? tick.number % length : tick.number;
    bool settling = age < rules->settle_ticks;
    bool hunting = !settling && has_predators(boids, boids_generation(rules, tick.number + 1));

    if (age == 0 && !settling)
        engine->run(engine, boids, ON_SETTLED, tick, 1);
    if (age == rules->settle_ticks && hunting)
        engine->run(engine, boids, ON_HUNT_START, tick, 1);

    uint64_t left = (settling ? rules->settle_ticks : length ? length : UINT64_MAX) - age;
    engine->run(engine, boids, ON_TICK | (hunting ? ON_HUNTING_TICK : 0), tick, MIN(ticks, left));
    if (left <= ticks)
        engine->run(engine, boids, settling ? ON_SETTLED : ON_HUNT_END, tick, 1);
    return MIN(ticks, left);
}

uint64_t boids_advance(const Engine *engine, void *state, Tick first, uint64_t ticks)
{
    Boids *boids = state;
    if (boids->prey_hash.shape.nx == 0) {
        BoidSums sums = tally(engine, boids);
        shape_hashes(engine, boids, &sums);
    }
    uint64_t done = 0;
    while (done < ticks) {
        Tick tick = {first.seed, first.number + done};
        if (generation_is_over(&boids->rules, tick.number) &&
            !begin_generation(engine, boids, tick))
            break;
        done += run_stage(engine, boids, tick, ticks - done);
    }
    return done;
}
