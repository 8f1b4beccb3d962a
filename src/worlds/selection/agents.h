/* The descriptions of the agents of the selection world, and of their attributes. */
#pragma once

#include "core/attribute.h"

extern const AgentKind selection_kinds[2];
extern const Attribute selection_checks[10];

/* Refuses organisms beyond the rows in use, and a total energy that could overflow. */
const char *selection_find_invalid(const void *state);

/* clang-format off */
#define GENE_LIST(ROW) \
    ROW(AGGRESSIVENESS, "aggressiveness", "how ready it is to fight") \
    ROW(STRENGTH, "strength", "adds to its power and its consumption") \
    ROW(LEADERSHIP, "leadership", "the teammate with the most of it leads") \
    ROW(TEAM_SPIRIT, "team_spirit", "how loyal it is to a team") \
    ROW(RADIUS, "radius", "its size, in units") \
    ROW(SPEED, "speed", "how far it goes in a tick, in strides") \
    ROW(SENSE, "sense", "how far beyond its reach it notices food, in units")
#define COMPUTED_TRAIT_LIST(ROW) \
    ROW(POWER, "power", "what decides a fight") \
    ROW(CONSUMPTION, "consumption", "the energy that it uses in a tick")
#define EACH_TRAIT(ROW) GENE_LIST(ROW) COMPUTED_TRAIT_LIST(ROW) ROW(ENERGY, "energy", NULL)
/* clang-format on */
