/* The phases that all one-file worlds share. core/phase.h describes the rows. There are two more
 * kinds of row here:
 *
 *     PHASE(PASS, events, name, role)     runs a pass of the world's compiled code.
 *     PHASE(OWN, events, name)            is a function run_NAME that each back end has. */
#pragma once

#include "worlds/custom/drawing.h"
#include "worlds/custom/rows.h"

/* clang-format off */
#define STEP_ROWS EXACT_OR_BOUND(eco_rows_to_run(&world->eco, world->step.table), \
                                 world->eco.table[world->step.table].capacity)
#define STEP_OFFSETS world->eco.table[world->step.table].offset
#define STEP_MEASURE (STEP_COUNT | STEP_EXTREME | STEP_SUM)

#define CUSTOM_PHASES(PHASE) \
    PHASE(OWN,  ON_START | ON_TICK | ON_STATISTICS | ON_PICTURE, steps) \
    PHASE(EACH, STEP_BEGIN,       begin_run,      1, 1) \
    PHASE(EACH, STEP_FILL,        fill_row,       STEP_ROWS, 10) \
    PHASE(EACH, STEP_SORT,        choose_bins,    1, 1) \
    PHASE(OWN,  STEP_SORT,        sort) \
    PHASE(OWN,  STEP_SNAPSHOT,    snapshot) \
    PHASE(PASS, STEP_LIST_OFFERS, offer,          ECO_OFFER) \
    PHASE(SCAN, STEP_LIST_OFFERS, number_offers,  STEP_ROWS, STEP_OFFSETS) \
    PHASE(EACH, STEP_LIST_OFFERS, list_offer,     STEP_ROWS, 1) \
    PHASE(EACH, STEP_LIST_OFFERS, count_offers,   1, 1) \
    PHASE(EACH, STEP_PAIR,        begin_pairs,    1, 1) \
    PHASE(OWN,  STEP_PAIR,        pair_rounds) \
    PHASE(PASS, STEP_BIRTHS,      count_births,   ECO_COUNT_BIRTHS) \
    PHASE(SCAN, STEP_BIRTHS,      number_births,  STEP_ROWS, STEP_OFFSETS) \
    PHASE(EACH, STEP_BIRTHS,      reserve_births, 1, 1) \
    PHASE(PASS, STEP_ACT,         act,            ECO_ACT) \
    PHASE(EACH, STEP_BIRTHS,      commit_births,  1, 1) \
    PHASE(SUM,  STEP_COUNT,       count_term,     STEP_ROWS, 0.3, EcoSums, &world->eco.work->sums) \
    PHASE(EACH, STEP_EXTREME,     find_extreme,   (STEP_ROWS + EXTREME_ROWS - 1) / EXTREME_ROWS, 20) \
    PHASE(SUM,  STEP_SUM,         sum_term,       STEP_ROWS, 2, EcoSums, &world->eco.work->sums) \
    PHASE(EACH, STEP_MEASURE,     finish_column,  1, 1) \
    PHASE(EACH, STEP_END_TICK,    end_tick,       1, 1) \
    PHASE(EACH, STEP_REPORT,      copy_to_report, ECO_MAX_COLUMNS, 1) \
    PHASE(EACH, STEP_LOOK,        choose_sprite,  STEP_ROWS, 1) \
    PHASE(DRAW, STEP_DRAW_AGENTS, draw_agent,     STEP_ROWS, 8) \
    PHASE(DRAW, STEP_DRAW_CELLS,  draw_cells,     (uint32_t)view_samples(args->view), 20)
/* clang-format on */
