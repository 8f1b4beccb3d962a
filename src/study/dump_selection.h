/* Chooses the agents and the columns of a dump, and adds what a run's ancestry knows of them. */
#pragma once

#include "core/dump.h"
#include "sim/sim.h"

typedef struct {
    const char *species, *columns; /* each may be NULL */
    uint64_t sample;               /* the most agents in each tick; 0 for all */
} DumpOptions;

typedef struct {
    DumpFormat format;

    /* Private. */
    Sim *sim;
    size_t kind; /* MAX_KINDS for every kind */
    uint64_t sample;
    IdMap sampled;
} DumpSelection;

/* A trajectory has a `tick` column, and ids that no other agent of the species ever has. Those need
 * the run to be tracked from tick 0 if its world reuses ids. Free the selection even on failure. */
bool dump_selection_init(DumpSelection *selection, Sim *sim, const DumpOptions *options,
                         bool is_trajectory, Error *error);
void dump_selection_free(DumpSelection *selection);

/* Writes the rows of the current tick. */
bool dump_selection_write(DumpSelection *selection, FILE *csv, Error *error);
