/* The parameters of the selection world. core/param.h describes the rows. */
#pragma once

#include "core/param.h"

/* clang-format off */
#define GENE_RANGE(PARAM, gene, low, high, limit, step, unit) \
    PARAM(DOUBLE, gene##_min, AT_START, low, 0, limit, step, unit, "least " #gene, .at_most = #gene "_max") \
    PARAM(DOUBLE, gene##_max, AT_START, high, 0, limit, step, unit, "greatest " #gene)

#define SELECTION_PARAMS(PARAM) \
    PARAM(INT64, food_energy, LIVE, 2e6, 0, 1e9, 1000, "", "energy in one item of food") \
    PARAM(UINT32, regrow_ticks, LIVE, 1000, 1, 1e9, 10, "ticks", \
          "how long an eaten item takes to come back, somewhere else") \
    PARAM(INT64, split_energy, LIVE, 4e6, 2, 1e10, 1000, "", \
          "an organism with this much energy splits in two") \
    PARAM(CHANCE, mutation_rate, LIVE, 0.25, 0, 1, 0.01, "per gene", \
          "chance that a child's gene mutates") \
    PARAM(FLOAT, mutation_size, LIVE, 0.2, 0, 1, 0.01, "", \
          "the most that a mutation moves a gene, as a share of its range") \
    PARAM(SWITCH, heredity, LIVE, 1, 0, 1, 1, "", \
          "off is the control: children get random genes") \
    PARAM(SWITCH, faster_escapes, LIVE, 0, 0, 1, 1, "", \
          "a fighter catches a non-fighter just when it is the faster of the two") \
    PARAM(SWITCH, anyone_kills, LIVE, 0, 0, 1, 1, "", \
          "a non-fighter that wins a fight kills too") \
    PARAM(DOUBLE, fight_threshold, LIVE, 9.2, -1000, 1000, 0.2, "", \
          "an organism is a fighter if its fight-or-flight sum is above this") \
    PARAM(UINT32, cooldown_ticks, LIVE, 25, 0, 1e6, 1, "ticks", \
          "how long after a meeting an organism meets nobody") \
    PARAM(FLOAT, team_radius, LIVE, 0.5, 0, 100, 0.05, "units", \
          "teammates nearer than this lead and help each other") \
    PARAM(FLOAT, follow_distance, LIVE, 0.25, 0, 100, 0.05, "units", \
          "a follower heads for its leader when farther than this") \
    PARAM(FLOAT, reach, LIVE, 0.1, 0, 100, 0.01, "units", \
          "how far beyond its radius an organism can take food") \
    PARAM(FLOAT, stride, LIVE, 0.08, 0, 10, 0.01, "units", \
          "how far a speed of 1 goes in a tick") \
 \
    PARAM(UINT32, population, AT_START, 10, 0, 1e8, 1, "", "organisms at the start") \
    PARAM(UINT32, food, AT_START, 20, 0, 2e8, 1, "", "items of food, eaten or not") \
    PARAM(INT64, energy, AT_START, 2e6, 1, 1e10, 1000, "", \
          "energy of each of the first organisms") \
    PARAM(FLOAT, world_size, AT_START, 5, 0.1, 1e5, 0.5, "units", "side of the square") \
    PARAM(CHOICE, boundary, AT_START, SPACE_WALLED, 0, 1, 1, "", \
          "whether the edges reflect, or join the opposite ones", boundaries) \
    PARAM(SWITCH, spirit_gene, AT_START, 0, 0, 1, 1, "", \
          "team spirit is a seventh gene, and is not tied to aggressiveness") \
 \
    GENE_RANGE(PARAM, aggressiveness, 1, 15, 100, 1, "") \
    GENE_RANGE(PARAM, strength, 1, 15, 100, 1, "") \
    GENE_RANGE(PARAM, leadership, 1, 15, 100, 1, "") \
    GENE_RANGE(PARAM, radius, 0.02, 0.07, 10, 0.01, "units") \
    GENE_RANGE(PARAM, speed, 0.01, 0.42, 10, 0.01, "") \
    GENE_RANGE(PARAM, sense, 0, 0.4, 100, 0.05, "units") \
 \
    PARAM(DOUBLE, radius_cost, AT_START, 200, 0, 1e5, 10, "", "consumption per unit of radius") \
    PARAM(DOUBLE, speed_cost, AT_START, 1000.0 / 41, 0, 1e5, 1, "", \
          "consumption per unit of speed: 1000/41") \
    PARAM(DOUBLE, strength_cost, AT_START, 2000.0 / 14, 0, 1e5, 10, "", \
          "consumption per unit of strength: 2000/14") \
    PARAM(DOUBLE, strength_power, AT_START, 2, 0, 1000, 0.5, "", "power per unit of strength") \
    PARAM(DOUBLE, radius_power, AT_START, 280, 0, 1e4, 10, "", "power per unit of radius") \
    PARAM(DOUBLE, aggression_weight, AT_START, 4, 0, 1000, 0.5, "", \
          "what a unit of aggressiveness adds to the fight-or-flight sum") \
    PARAM(DOUBLE, flight_weight, AT_START, 7 * 1400.0 / 41, 0, 1e5, 10, "", \
          "what a unit of speed takes from that sum: 7 x 1400/41")
/* clang-format on */
