/* The phases of the blobs world, in order. core/phase.h describes the rows. */
#pragma once

#include "core/phase.h"
#include "worlds/blobs/stats_and_drawing.h"

/* clang-format off */
#define BLOBS_PHASES(PHASE) \
    PHASE(SUM,   ON_START,      start_cell,    blobs_cells(world), 50, BlobLedger, world->ledger) \
    PHASE(SUM,   ON_TICK,       think_and_act, blobs_cells(world), 8, BlobLedger, world->ledger) \
    PHASE(EACH,  ON_TICK,       resolve_move,  blobs_cells(world), 4) \
    PHASE(SUM,   ON_TICK,       hatch_egg,     blobs_cells(world), 2, BlobLedger, world->ledger) \
    PHASE(EACH,  ON_TICK,       grow_grass,    blobs_grass_groups(world), 4) \
    PHASE(TALLY, ON_STATISTICS, tally_cells,   blobs_cells(world), 2, BlobSums) \
    PHASE(DRAW,  ON_PICTURE,    sample_cells,  (uint32_t)view_samples(args->view), 100)
/* clang-format on */
