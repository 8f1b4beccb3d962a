/* The phases of the boids world, in order. core/phase.h describes the rows. */
#pragma once

#include "core/phase.h"
#include "worlds/boids/breeding.h"
#include "worlds/boids/flocking.h"
#include "worlds/boids/generation.h"

/* clang-format off */
#define BOIDS_PHASES(PHASE) \
    PHASE(EACH, ON_START,           start_prey,       world->rules.prey, 30) \
    PHASE(EACH, ON_START,           start_predator,   world->rules.predators, 100) \
    PHASE(EACH, ON_PREDATORS_BREED, breed_predator,   world->rules.predators, 100) \
    PHASE(EACH, ON_PREDATORS_BREED, replace_predator, world->rules.predators, 1) \
    PHASE(EACH, ON_PREY_BREED,      flag_parent,      world->rules.prey + 1, 2) \
    PHASE(SCAN, ON_PREY_BREED,      rank_parents,     world->rules.prey + 1, world->parent_rank) \
    PHASE(EACH, ON_PREY_BREED,      list_parent,      world->rules.prey, 2) \
    PHASE(EACH, ON_PREY_BREED,      breed_prey,       world->rules.prey, 100) \
    PHASE(EACH, ON_PREY_BREED,      replace_prey,     world->rules.prey, 1) \
    PHASE(EACH, ON_START | ON_PREY_BREED, scatter_prey, world->rules.prey, 10) \
    PHASE(EACH, ON_PREY_BREED,      clear_ledger,     MIN(world->rules.prey, 1), 1) \
    PHASE(EACH, ON_HUNT_START,      scatter_predator, world->rules.predators, 40) \
    PHASE(SORT, ON_TICK | ON_SETTLED | ON_HUNT_END, sort_prey, world->rules.prey, \
          world->prey_hash, locate_prey, 1, place_prey, 4) \
    PHASE(SORT, ON_HUNTING_TICK,    sort_predators,   world->rules.predators, \
          world->predator_hash, locate_predator, 2, place_predator, 2) \
    PHASE(EACH, ON_TICK,            fly_prey,         world->rules.prey, 70) \
    PHASE(EACH, ON_HUNTING_TICK,    chase,            world->rules.predators, 200) \
    PHASE(EACH, ON_HUNTING_TICK,    resolve_attack,   world->rules.predators, 2) \
    PHASE(SUM,  ON_SETTLED | ON_HUNT_END, measure_spacing, world->rules.prey, 300, Spacing, \
          world->ledger->spacing + (args->events & ON_SETTLED ? SPACING_SETTLED : SPACING_AFTER_HUNT)) \
    PHASE(TALLY, ON_STATISTICS,     tally_boids,      boids_tally_items(world), 10, BoidSums) \
    PHASE(TALLY, ON_INSPECTION,     count_in_sight,   boids_tally_items(world), 2, BoidsInSight) \
    PHASE(DRAW, ON_PICTURE,         draw_boids,       boids_tally_items(world), 10)
/* clang-format on */
