#include "worlds/boids/params.h"

#include "core/moments.h"
#include "worlds/boids/state.h"

typedef struct {
    double separation_gain, alignment_gain, cohesion_gain, flee_weight;
    double capture_radius, handling_ticks, confusion, confusion_radius, miss_ticks;
    double predator_speed_ratio, prey_speed, prey_min_speed, steering_force, separation_radius;
    double mutation_rate, mutation_size, tournament, drift;
    double prey, predators, world_size;
    double generations, baseline_generations, settle_ticks, hunt_ticks;
    double gene_spread, separation, alignment, cohesion, prey_vision, predator_turn,
        predator_vision;
    double weight_min, weight_max, prey_vision_min, prey_vision_max;
    double predator_turn_min, predator_turn_max, predator_vision_min, predator_vision_max;
} Named;

#define P(member) PARAM(Named, member)
#define WITHIN(name) .at_least = name "_min", .at_most = name "_max"

/* The largest crowds are what flocking.h sizes its sums for. */
/* clang-format off */
const Param boids_params[] = {
    {P(separation_gain), PARAM_REAL, LIVE, 1, 0, 5, 0.1, "x",
     "multiplies every prey's separation gene"},
    {P(alignment_gain), PARAM_REAL, LIVE, 1, 0, 5, 0.1, "x",
     "multiplies every prey's alignment gene"},
    {P(cohesion_gain), PARAM_REAL, LIVE, 1, 0, 5, 0.1, "x",
     "multiplies every prey's cohesion gene"},
    {P(flee_weight), PARAM_REAL, LIVE, 2, 0, 10, 0.1, "",
     "how hard prey steer away from predators"},
    {P(capture_radius), PARAM_REAL, LIVE, 40, 0, 1000, 1, "units",
     "a predator strikes a prey nearer than this; 0 means no kills"},
    {P(handling_ticks), PARAM_WHOLE, LIVE, 0, 0, 10000, 1, "ticks",
     "how long a predator flies straight and harmless after a kill"},
    {P(confusion), PARAM_REAL, LIVE, 0, 0, 100, 0.01, "",
     "c: an attack works 1 time in 1 + c n, with n prey around the target"},
    {P(confusion_radius), PARAM_REAL, LIVE, 100, 0, 5000, 5, "units",
     "prey nearer than this to the target add to the confusion"},
    {P(miss_ticks), PARAM_WHOLE, LIVE, 30, 0, 10000, 1, "ticks",
     "how long a predator flies straight and harmless after a miss"},
    {P(predator_speed_ratio), PARAM_REAL, LIVE, 1.5, 0, 10, 0.05, "x",
     "a predator's speed, as a multiple of prey_speed"},
    {P(prey_speed), PARAM_REAL, LIVE, 6, 0.01, FASTEST_PREY, 0.1, "units/tick",
     "the speed that prey steer toward, and never pass"},
    {P(prey_min_speed), PARAM_REAL, LIVE, 3, 0, FASTEST_PREY, 0.1, "units/tick",
     "prey never fly slower than this", .at_most = "prey_speed"},
    {P(steering_force), PARAM_REAL, LIVE, 0.2, 0, 10, 0.01, "units/tick",
     "the most that one urge of weight 1 changes a prey's velocity in a tick"},
    {P(separation_radius), PARAM_REAL, LIVE, 60, 0, 5000, 1, "units",
     "prey steer away from those in view that are nearer than this"},
    {P(mutation_rate), PARAM_REAL, LIVE, 0.08, 0, 1, 0.01, "per gene",
     "chance that a child's gene mutates"},
    {P(mutation_size), PARAM_REAL, LIVE, 0.1, 0, 1, 0.01, "",
     "standard deviation of a mutation, as a share of the gene's range"},
    {P(tournament), PARAM_WHOLE, LIVE, 3, 1, 100, 1, "",
     "a predator's parent is the best killer among this many"},
    {P(drift), PARAM_SWITCH, LIVE, 0, 0, 1, 1, "",
     "the control: pick both species' parents at random, from the dead too"},

    {P(prey), PARAM_WHOLE, AT_START, 1000, 0, 6e7, 1, "", "prey in each generation"},
    {P(predators), PARAM_WHOLE, AT_START, 50, 0, 4e6, 1, "", "predators in each generation"},
    {P(world_size), PARAM_REAL, AT_START, 1400, 10, 1e6, 10, "units",
     "side of the cube, whose opposite faces join"},
    {P(generations), PARAM_WHOLE, AT_START, 520, 1, 1e9, 1, "",
     "where a headless run stops, the baseline included"},
    {P(baseline_generations), PARAM_WHOLE, AT_START, 20, 0, 1e9, 1, "",
     "generations before the predators arrive"},
    {P(settle_ticks), PARAM_WHOLE, AT_START, 100, 0, 1e6, 10, "ticks",
     "how long each generation flocks before the hunt"},
    {P(hunt_ticks), PARAM_WHOLE, AT_START, 450, 0, 1e6, 10, "ticks",
     "how long each hunt lasts; 0 means that the generation never ends"},

    {P(separation), PARAM_REAL, AT_START, 1.5, 0, 100, 0.05, "",
     "starting gene: the urge to keep clear of close neighbours", WITHIN("weight")},
    {P(alignment), PARAM_REAL, AT_START, 1, 0, 100, 0.05, "",
     "starting gene: the urge to fly the same way as neighbours", WITHIN("weight")},
    {P(cohesion), PARAM_REAL, AT_START, 1, 0, 100, 0.05, "",
     "starting gene: the urge to fly toward neighbours", WITHIN("weight")},
    {P(prey_vision), PARAM_REAL, AT_START, 170, 1, 5000, 5, "units",
     "starting gene: how far a prey sees", WITHIN("prey_vision")},
    {P(predator_turn), PARAM_REAL, AT_START, 0.05, 0, 3, 0.005, "radians/tick",
     "starting gene: how fast a predator turns", WITHIN("predator_turn")},
    {P(predator_vision), PARAM_REAL, AT_START, 300, 1, 1e5, 5, "units",
     "starting gene: how far a predator sees", WITHIN("predator_vision")},
    {P(gene_spread), PARAM_REAL, AT_START, 0.2, 0, 2, 0.01, "",
     "standard deviation of the first genes, as a share of their starting values"},
    {P(weight_min), PARAM_REAL, AT_START, 0, 0, 100, 0.1, "",
     "least separation, alignment and cohesion"},
    {P(weight_max), PARAM_REAL, AT_START, 3, 0, 100, 0.1, "",
     "greatest separation, alignment and cohesion"},
    {P(prey_vision_min), PARAM_REAL, AT_START, 30, 1, 5000, 5, "units", "least prey_vision"},
    {P(prey_vision_max), PARAM_REAL, AT_START, 600, 1, 5000, 5, "units", "greatest prey_vision"},
    {P(predator_turn_min), PARAM_REAL, AT_START, 0.01, 0, 3, 0.005, "radians/tick",
     "least predator_turn"},
    {P(predator_turn_max), PARAM_REAL, AT_START, 0.2, 0, 3, 0.005, "radians/tick",
     "greatest predator_turn"},
    {P(predator_vision_min), PARAM_REAL, AT_START, 50, 1, 1e5, 5, "units",
     "least predator_vision"},
    {P(predator_vision_max), PARAM_REAL, AT_START, 1200, 1, 1e5, 5, "units",
     "greatest predator_vision"},
};
/* clang-format on */

uint64_t boids_study_length(const Params *values)
{
    return (uint64_t)PARAMS_AS(Named, values).generations;
}

static GeneRange gene_range(double start, double min, double max)
{
    return (GeneRange){(float)start, (float)min, (float)max, moments_scale(max)};
}

/* The coarse grid is the finest on which 16 bits span the world, or else five times the widest
 * vision: room for the search of a whole group in the vector loop. */
static uint32_t coarse_bits(double side, double widest_vision)
{
    uint32_t bits = 16;
    for (double window = side; bits > 0 && window / 2 >= 5 * widest_vision; window /= 2)
        bits--;
    return bits;
}

void boids_configure(const State *state, const Params *values)
{
    Named p = PARAMS_AS(Named, values);
    Boids *boids = state->data;
    uint32_t bits = coarse_bits(p.world_size, p.prey_vision_max);
    boids->prey_count = (uint32_t)p.prey;
    boids->predator_count = (uint32_t)p.predators;
    boids->usual_gap = (float)(p.world_size / cbrt(p.prey + 1));
    boids->rules = (BoidRules){
        .side = (float)p.world_size,
        .length_unit = (float)ldexp(p.world_size, -32),
        .coarse_bits = bits,
        .coarse_unit = (float)ldexp(p.world_size, (int)bits - 32),
        .heading_scale = (float)(16384 / p.prey_speed),
        .alarm_range = (float)(MIN(p.prey_vision_max, p.world_size) / 256),
        .top_speed = (float)p.prey_speed,
        .least_speed = (float)p.prey_min_speed,
        .steering_force = (float)p.steering_force,
        .separation_radius = (float)p.separation_radius,
        .separation_gain = (float)p.separation_gain,
        .alignment_gain = (float)p.alignment_gain,
        .cohesion_gain = (float)p.cohesion_gain,
        .flee_weight = (float)p.flee_weight,
        .predator_speed = (float)(p.prey_speed * p.predator_speed_ratio),
        .capture_radius = (float)p.capture_radius,
        .confusion = (float)p.confusion,
        .confusion_radius = (float)p.confusion_radius,
        .handling_ticks = (uint32_t)p.handling_ticks,
        .miss_ticks = (uint32_t)p.miss_ticks,
        .range = {gene_range(p.separation, p.weight_min, p.weight_max),
                  gene_range(p.alignment, p.weight_min, p.weight_max),
                  gene_range(p.cohesion, p.weight_min, p.weight_max),
                  gene_range(p.prey_vision, p.prey_vision_min, p.prey_vision_max),
                  gene_range(p.predator_turn, p.predator_turn_min, p.predator_turn_max),
                  gene_range(p.predator_vision, p.predator_vision_min, p.predator_vision_max)},
        .gene_spread = (float)p.gene_spread,
        .mutation_size = (float)p.mutation_size,
        .mutation = chance_of(p.mutation_rate),
        .tournament = (uint32_t)p.tournament,
        .drift = p.drift != 0,
        .settle_ticks = (uint64_t)p.settle_ticks,
        .hunt_ticks = (uint64_t)p.hunt_ticks,
        .baseline_generations = (uint64_t)p.baseline_generations,
    };
}
