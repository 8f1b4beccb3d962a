/* The descriptions of the agents of the boids world, and of their attributes. */
#pragma once

#include "core/attribute.h"

extern const AgentKind boids_kinds[2];
extern const Attribute boids_checks[10];

/* clang-format off */
#define PREY_GENE_LIST(ROW) \
    ROW(GENE_SEPARATION, "separation", "the weight of the urge to keep clear of close neighbours") \
    ROW(GENE_ALIGNMENT, "alignment", "the weight of the urge to fly the same way as neighbours") \
    ROW(GENE_COHESION, "cohesion", "the weight of the urge to fly toward neighbours") \
    ROW(GENE_PREY_VISION, "prey_vision", "how far a prey sees, in units")
#define PREDATOR_GENE_LIST(ROW) \
    ROW(GENE_TURN, "predator_turn", "how fast a predator turns, in radians a tick") \
    ROW(GENE_PREDATOR_VISION, "predator_vision", "how far a predator sees, in units")
/* clang-format on */
