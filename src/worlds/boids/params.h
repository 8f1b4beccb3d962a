/* The parameters of the boids world. core/param.h describes the rows. */
#pragma once

#include "core/param.h"

enum { FASTEST_PREY = 100 };

#define WITHIN(name) .at_least = name "_min", .at_most = name "_max"

/* The sums in flocking.h are scaled for the largest populations that these ranges allow. */
/* clang-format off */
#define BOIDS_PARAMS(PARAM) \
    PARAM(FLOAT, separation_gain, LIVE, 1, 0, 5, 0.1, "x", \
          "multiplies every prey's separation gene") \
    PARAM(FLOAT, alignment_gain, LIVE, 1, 0, 5, 0.1, "x", \
          "multiplies every prey's alignment gene") \
    PARAM(FLOAT, cohesion_gain, LIVE, 1, 0, 5, 0.1, "x", \
          "multiplies every prey's cohesion gene") \
    PARAM(FLOAT, flee_weight, LIVE, 2, 0, 10, 0.1, "", \
          "how hard prey steer away from predators") \
    PARAM(FLOAT, capture_radius, LIVE, 40, 0, 1000, 1, "units", \
          "a predator strikes a prey nearer than this; 0 means no kills") \
    PARAM(UINT32, handling_ticks, LIVE, 0, 0, 10000, 1, "ticks", \
          "how long a predator flies straight and harmless after a kill") \
    PARAM(FLOAT, confusion, LIVE, 0, 0, 100, 0.01, "", \
          "c: an attack works 1 time in 1 + c n, with n prey around the target") \
    PARAM(FLOAT, confusion_radius, LIVE, 100, 0, 5000, 5, "units", \
          "prey nearer than this to the target add to the confusion") \
    PARAM(UINT32, miss_ticks, LIVE, 30, 0, 10000, 1, "ticks", \
          "how long a predator flies straight and harmless after a miss") \
    PARAM(FLOAT, predator_speed_ratio, LIVE, 1.5, 0, 10, 0.05, "x", \
          "a predator's speed, as a multiple of prey_speed") \
    PARAM(FLOAT, prey_speed, LIVE, 6, 0.01, FASTEST_PREY, 0.1, "units/tick", \
          "the speed that prey steer toward, and never pass") \
    PARAM(FLOAT, prey_min_speed, LIVE, 3, 0, FASTEST_PREY, 0.1, "units/tick", \
          "prey never fly slower than this", .at_most = "prey_speed") \
    PARAM(FLOAT, steering_force, LIVE, 0.2, 0, 10, 0.01, "units/tick", \
          "the most that one urge of weight 1 changes a prey's velocity in a tick") \
    PARAM(FLOAT, separation_radius, LIVE, 60, 0, 5000, 1, "units", \
          "prey steer away from those in view that are nearer than this") \
    PARAM(CHANCE, mutation_rate, LIVE, 0.08, 0, 1, 0.01, "per gene", \
          "chance that a child's gene mutates") \
    PARAM(FLOAT, mutation_size, LIVE, 0.1, 0, 1, 0.01, "", \
          "standard deviation of a mutation, as a share of the gene's range") \
    PARAM(UINT32, tournament, LIVE, 3, 1, 100, 1, "", \
          "a predator's parent is the best killer among this many") \
    PARAM(FLOAT, predator_vision_cost, LIVE, 0, 0, 1000, 0.1, "kills", \
          "what each 1000 units of a predator's vision take from its score as a parent", \
          .is_omitted_at_default = true) \
    PARAM(SWITCH, drift, LIVE, 0, 0, 1, 1, "", \
          "the control: pick both species' parents at random, from the dead too") \
 \
    PARAM(UINT32, prey, AT_START, 1000, 0, 6e7, 1, "", "prey in each generation") \
    PARAM(UINT32, predators, AT_START, 50, 0, 4e6, 1, "", "predators in each generation") \
    PARAM(FLOAT, world_size, AT_START, 1400, 10, 1e6, 10, "units", \
          "side of the cube, whose opposite faces join") \
    PARAM(UINT64, generations, AT_START, 520, 1, 1e9, 1, "", \
          "where a headless run stops, the baseline included") \
    PARAM(UINT64, baseline_generations, AT_START, 20, 0, 1e9, 1, "", \
          "generations before the predators arrive") \
    PARAM(UINT64, settle_ticks, AT_START, 100, 0, 1e6, 10, "ticks", \
          "how long each generation flocks before the hunt") \
    PARAM(UINT64, hunt_ticks, AT_START, 450, 0, 1e6, 10, "ticks", \
          "how long each hunt lasts; 0 means that the generation never ends") \
 \
    PARAM(DOUBLE, separation, AT_START, 1.5, 0, 100, 0.05, "", \
          "starting gene: the urge to keep clear of close neighbours", WITHIN("weight")) \
    PARAM(DOUBLE, alignment, AT_START, 1, 0, 100, 0.05, "", \
          "starting gene: the urge to fly the same way as neighbours", WITHIN("weight")) \
    PARAM(DOUBLE, cohesion, AT_START, 1, 0, 100, 0.05, "", \
          "starting gene: the urge to fly toward neighbours", WITHIN("weight")) \
    PARAM(DOUBLE, prey_vision, AT_START, 170, 1, 5000, 5, "units", \
          "starting gene: how far a prey sees", WITHIN("prey_vision")) \
    PARAM(DOUBLE, predator_turn, AT_START, 0.05, 0, 3, 0.005, "radians/tick", \
          "starting gene: how fast a predator turns", WITHIN("predator_turn")) \
    PARAM(DOUBLE, predator_vision, AT_START, 300, 1, 1e5, 5, "units", \
          "starting gene: how far a predator sees", WITHIN("predator_vision")) \
    PARAM(FLOAT, gene_spread, AT_START, 0.2, 0, 2, 0.01, "", \
          "standard deviation of the first genes, as a share of their starting values") \
    PARAM(DOUBLE, weight_min, AT_START, 0, 0, 100, 0.1, "", \
          "least separation, alignment and cohesion") \
    PARAM(DOUBLE, weight_max, AT_START, 3, 0, 100, 0.1, "", \
          "greatest separation, alignment and cohesion") \
    PARAM(DOUBLE, prey_vision_min, AT_START, 30, 1, 5000, 5, "units", "least prey_vision") \
    PARAM(DOUBLE, prey_vision_max, AT_START, 600, 1, 5000, 5, "units", "greatest prey_vision") \
    PARAM(DOUBLE, predator_turn_min, AT_START, 0.01, 0, 3, 0.005, "radians/tick", \
          "least predator_turn") \
    PARAM(DOUBLE, predator_turn_max, AT_START, 0.2, 0, 3, 0.005, "radians/tick", \
          "greatest predator_turn") \
    PARAM(DOUBLE, predator_vision_min, AT_START, 50, 1, 1e5, 5, "units", \
          "least predator_vision") \
    PARAM(DOUBLE, predator_vision_max, AT_START, 1200, 1, 1e5, 5, "units", \
          "greatest predator_vision")
/* clang-format on */
