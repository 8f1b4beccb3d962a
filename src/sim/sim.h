/* One running simulation, on either back end. Only one thread may use it at a time. */
#pragma once

#include "sim/sim_edits.h"

/* The preset must have been checked, and have a seed. It is copied. */
Sim *sim_open(const Preset *preset, const Hardware *hardware, Error *error);

/* Like sim_open, and tracks the ancestry from the start if `tracking` is not NULL. */
Sim *sim_open_tracked(const Preset *preset, const Hardware *hardware,
                      const AncestryOptions *tracking, Error *error);

/* Resumes from a checkpoint, and takes over its arrays. The preset must match the checkpoint's up
 * to its tick. */
Sim *sim_resume(const Preset *preset, Checkpoint *checkpoint, const Hardware *hardware,
                Error *error);

void sim_close(Sim *sim);

/* Runs `ticks` ticks, or until the world ends, and applies each edit that falls due. */
bool sim_advance(Sim *sim, uint64_t ticks, Error *error);

/* Reports that are made while a run advances. A GPU sends them to the host together. */
typedef struct {
    size_t count;
    uint64_t tick[MAX_GATHERED_ROWS]; /* in ascending order, and before the last tick to run */
    size_t done;                      /* starts at 0 */
    Report report[MAX_GATHERED_ROWS];
} ReportBlock;

/* Like sim_advance, and also reports at each of the block's ticks that the run reaches. The run
 * must have no strains. The first `done` reports are good even if it fails. */
bool sim_advance_reporting(Sim *sim, uint64_t ticks, ReportBlock *block, Error *error);

/* Makes the simulation end at the first tick, from tick `from` on, at which its preset's `until`
 * holds. That may be the current tick. Without this call, `until` has no effect. */
bool sim_stop_at_until(Sim *sim, uint64_t from, Error *error);

/* Lets a simulation that has reached its `until` go on, and stops checking it. */
void sim_pass_until(Sim *sim);

/* Why the simulation has ended. */
const char *sim_end_reason(const Sim *sim);

/* None of these affects the results of the run. A second report of the same state is free. */
bool sim_report(Sim *sim, Report *report, Error *error);
bool sim_sample(Sim *sim, View view, uint32_t *words, Error *error); /* fills view_words() words */

/* Makes a sprite for each sample of a view of VIEW_SPRITES or VIEW_DENSITY. */
bool sim_draw(Sim *sim, View view, Sprite *sprites, uint32_t *max_density, Error *error);

/* Copies one array from a state of the same size. The preset then no longer replays the run. */
bool sim_replace_field(Sim *sim, const char *field, const State *from, Error *error);

/* Watches for an agent's death, and reads the record of it. `slot` is below MAX_WATCHES. */
void sim_watch(Sim *sim, size_t slot, WatchedAgent watch);
bool sim_death(Sim *sim, size_t slot, Death *death, Error *error);

/* A checkpoint of the current tick. It borrows the simulation's memory and must not be freed. */
bool sim_checkpoint(Sim *sim, Checkpoint *checkpoint, Error *error);

ShortText sim_hardware(const Sim *sim);
