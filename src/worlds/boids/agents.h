/* Descriptions of the boids world's agents and of their attributes. */
#pragma once

#include "core/attribute.h"

extern const AgentKind boids_kinds[2];
extern const Attribute boids_checks[10];

/* clang-format off */
#define PREY_GENE_LIST(ROW) \
    ROW(GENE_SEPARATION, "separation", "how strongly a prey steers away from close neighbours") \
    ROW(GENE_ALIGNMENT, "alignment", "how strongly a prey matches its neighbours' heading") \
    ROW(GENE_COHESION, "cohesion", "how strongly a prey steers toward its neighbours") \
    ROW(GENE_PREY_VISION, "prey_vision", "how far a prey sees, in units")
#define PREDATOR_GENE_LIST(ROW) \
    ROW(GENE_TURN, "predator_turn", "the most that a predator turns, in radians per tick") \
    ROW(GENE_PREDATOR_VISION, "predator_vision", "how far a predator sees, in units")
/* clang-format on */
