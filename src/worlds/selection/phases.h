/* The phases of the selection world, in order. core/phase.h describes the rows. */
#pragma once

#include "core/phase.h"
#include "worlds/selection/birth_death.h"
#include "worlds/selection/foraging.h"
#include "worlds/selection/meeting.h"
#include "worlds/selection/stats_and_drawing.h"

/* A tick runs only while at most half of the rows are in use. */
/* clang-format off */
#define ROWS_IN_USE \
    EXACT_OR_BOUND(world->extent->used, args->events & ON_TICK ? world->capacity / 2 : world->capacity)
#define ROWS_TO_OBSERVE MAX(MAX(ROWS_IN_USE, world->rules.food), 1)

#define SELECTION_PHASES(PHASE) \
    PHASE(EACH,  ON_START,      start_organism, world->rules.population, 150) \
    PHASE(EACH,  ON_START,      start_food,     world->rules.food, 10) \
    PHASE(SORT,  ON_TICK | ON_STATISTICS | ON_PICTURE, sort_organisms, ROWS_IN_USE, \
          world->hash, locate_organism, 3, place_organism, 8) \
    PHASE(SORT,  ON_TICK,       sort_food,      world->rules.food, \
          world->food_hash, locate_food, 2, place_food, 3) \
    PHASE(EACH,  ON_TICK,       regrow_food,    world->rules.food, 1) \
    PHASE(EACH,  ON_TICK,       steer,          ROWS_IN_USE, 70) \
    PHASE(EACH,  ON_TICK,       eat_and_move,   ROWS_IN_USE, 10) \
    PHASE(EACH,  ON_TICK,       propose,        ROWS_IN_USE, 50) \
    PHASE(EACH,  ON_TICK,       meet,           ROWS_IN_USE, 3) \
    PHASE(SUM,   ON_TICK,       split_or_die,   ROWS_IN_USE, 4, SelectionTotals, world->totals) \
    PHASE(EACH,  ON_TICK,       finish_tick,    1, 1) \
    PHASE(TALLY, ON_STATISTICS, tally_world,    ROWS_TO_OBSERVE, 30, SelectionSums) \
    PHASE(TALLY, ON_INSPECTION, count_team,     ROWS_IN_USE, 2, TeamCount) \
    PHASE(DRAW,  ON_PICTURE,    sample_world,   ROWS_TO_OBSERVE, 20)
/* clang-format on */
