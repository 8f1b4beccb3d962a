/* The parameters of the blobs world. core/param.h describes the rows. */
#pragma once

#include "core/param.h"

/* clang-format off */
#define BLOBS_PARAMS(PARAM) \
    PARAM(CHANCE, sun, LIVE, 0.03, 0, 1, 0.001, "per tick", \
          "chance that a bare cell grows grass") \
    PARAM(CHANCE, mutation_rate, LIVE, 0.01, 0, 1, 0.001, "per weight", \
          "chance that a weight of a child's brain is drawn afresh") \
    PARAM(SWITCH, heredity, LIVE, 1, 0, 1, 1, "", \
          "off is the control: children get random brains") \
    PARAM(INT32, grass_energy, LIVE, 40, 0, 65535, 1, "", "energy in one cell of grass") \
    PARAM(INT32, living_cost, LIVE, 1, 0, 1000, 1, "per tick", "energy that being alive costs") \
    PARAM(INT32, move_cost, LIVE, 1, 0, 1000, 1, "", "energy that trying to move costs") \
    PARAM(INT32, action_cost, LIVE, 1, 0, 1000, 1, "", \
          "energy that each try to eat, lay or fertilise costs") \
    PARAM(UINT32, egg_life, LIVE, 100, 1, 65535, 5, "ticks", \
          "the age at which an egg that has not hatched is lost") \
    PARAM(UINT32, width, AT_START, 64, 1, 32768, 1, "cells", "width of the field") \
    PARAM(UINT32, height, AT_START, 64, 1, 32768, 1, "cells", "height of the field") \
    PARAM(CHANCE, grass_density, AT_START, 0.5, 0, 1, 0.01, "", \
          "share of the cells that start with grass") \
    PARAM(CHANCE, blob_density, AT_START, 0.15, 0, 1, 0.01, "", \
          "share of the cells that start with a blob") \
    PARAM(INT32, start_energy, AT_START, 100, 1, 65535, 5, "", \
          "energy of each of the first blobs", .at_most = "energy_cap") \
    PARAM(INT32, egg_energy, AT_START, 50, 1, 65535, 5, "", \
          "energy that an egg takes from its layer, and hatches with", .at_most = "energy_cap") \
    PARAM(INT32, energy_cap, AT_START, 255, 1, 65535, 5, "", \
          "the most energy that a blob can hold")
/* clang-format on */
