/* The parameters of the predprey world. core/param.h describes the rows. */
#pragma once

#include "core/param.h"

/* clang-format off */
#define PREDPREY_PARAMS(PARAM) \
    PARAM(CHANCE, prey_death, LIVE, 0.2, 0, 1, 0.01, "per tick", \
          "chance that a prey dies after spreading") \
    PARAM(CHANCE, predator_death, LIVE, 0.3, 0, 1, 0.01, "per tick", \
          "chance that a predator dies after eating") \
    PARAM(CHANCE, prey_density, AT_START, 0.3, 0, 1, 0.01, "", \
          "share of the cells that start as prey", .shares_with = "predator_density") \
    PARAM(CHANCE, predator_density, AT_START, 0.05, 0, 1, 0.01, "", \
          "share of the cells that start as predators", .shares_with = "prey_density") \
    PARAM(UINT32, width, AT_START, 256, 1, 131072, 1, "cells", "width of the grid") \
    PARAM(UINT32, height, AT_START, 256, 1, 131072, 1, "cells", "height of the grid")
/* clang-format on */
