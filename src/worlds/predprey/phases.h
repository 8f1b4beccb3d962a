/* The phases of the predprey world, in order. core/phase.h describes the rows. */
#pragma once

#include "core/phase.h"
#include "worlds/predprey/stats_and_drawing.h"

/* clang-format off */
#define PREDPREY_PHASES(PHASE) \
    PHASE(EACH,  ON_START,      start_word,    word_count(world), 300) \
    PHASE(EACH,  ON_TICK,       prey_spread,   word_count(world), 5) \
    PHASE(EACH,  ON_TICK,       predators_eat, word_count(world), 1) \
    PHASE(EACH,  ON_TICK,       record_watched_deaths, \
          death_watch_is_active(&world->death_watch) ? (uint32_t)MAX_WATCHES : 0, 10) \
    PHASE(TALLY, ON_STATISTICS, tally_cells,   predprey_tally_items(world), 8, PredpreySums) \
    PHASE(DRAW,  ON_PICTURE,    sample_cells,  (uint32_t)view_samples(args->view), 100)
/* clang-format on */
