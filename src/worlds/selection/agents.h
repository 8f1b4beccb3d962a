/* Describes the selection world's agents and their attributes. */
#pragma once

#include "core/attribute.h"

extern const AgentKind selection_kinds[2];
extern const Attribute selection_checks[10];

/* Refuses organisms beyond the rows in use, and a total energy that could overflow. */
const char *selection_find_invalid(const void *state);

/* clang-format off */
#define GENE_LIST(ROW) \
    ROW(AGGRESSIVENESS, "aggressiveness", "raises the fight-or-flight sum") \
    ROW(STRENGTH, "strength", "adds to power and consumption") \
    ROW(LEADERSHIP, "leadership", "the nearby teammate with the most leadership leads") \
    ROW(TEAM_SPIRIT, "team_spirit", "raises the chance of teaming up, and help to teammates") \
    ROW(RADIUS, "radius", "body radius, in units; adds to power and consumption") \
    ROW(SPEED, "speed", "distance moved in a tick, in strides") \
    ROW(SENSE, "sense", "how far beyond its reach an organism notices food, in units")
#define COMPUTED_TRAIT_LIST(ROW) \
    ROW(POWER, "power", "from strength and radius; with teammates' help, it decides a fight") \
    ROW(CONSUMPTION, "consumption", "energy used in a tick")
#define EACH_TRAIT(ROW) GENE_LIST(ROW) COMPUTED_TRAIT_LIST(ROW) ROW(ENERGY, "energy", NULL)
/* clang-format on */
