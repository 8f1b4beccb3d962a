/* One running simulation, on either back end. Only one thread may use it at a time. */
#pragma once

#include "sim/ancestry.h"
#include "sim/backend_choice.h"
#include "sim/checkpoint.h"

typedef struct {
    Preset preset; /* its schedule gains each live edit, so it replays this run */
    WorldPlan plan;
    Params params; /* the current values, after edits */
    uint64_t seed; /* the current seed, after edits */
    uint64_t tick;
    bool ended;         /* the world cannot run another tick */
    Error no_gpu;       /* why BACKEND_AUTO could not open a GPU; otherwise empty */
    Ancestry *ancestry; /* NULL unless it is tracked, as a run with strains always is */

    /* Private to src/sim. */
    size_t edits_done;
    uint32_t strokes;       /* applied in this tick so far */
    bool stroke_had_effect; /* the last stroke changed something */
    bool host_is_current;   /* the host's arrays match the device's */
    bool is_halted; /* the world stopped for want of rows, perhaps part way through a tick */
    Death deaths[MAX_WATCHES];
    LifeEvent *events; /* logged and not yet recorded */
    uint64_t event_count;
    Labels labels; /* what sim_checkpoint last lent out */
    Cpu cpu;
    Gpu *gpu;
    bool owns_gpu;
    State host, device;
    Engine engine;
} Sim;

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

/* Like sim_advance, and also reports at each of the block's ticks that the run reaches. The run may
 * have no strains. The first `done` reports are good even if it fails. */
bool sim_advance_reporting(Sim *sim, uint64_t ticks, ReportBlock *block, Error *error);

/* Applies an edit at the current tick, and adds it to the schedule. A value that conflicts with
 * other parameters, or a stroke that has no effect, is refused as bad input and changes nothing. */
bool sim_edit(Sim *sim, Edit edit, Error *error);

/* None of these affects the results of the run. */
bool sim_report(Sim *sim, Report *report, Error *error);
bool sim_sample(Sim *sim, View view, uint32_t *words, Error *error); /* fills view_words() words */
const State *sim_state(Sim *sim, Error *error); /* on the host; valid until the next tick */

/* Makes a sprite for each sample of a view of VIEW_SPRITES or VIEW_DENSITY. */
bool sim_draw(Sim *sim, View view, Sprite *sprites, uint32_t *max_density, Error *error);

/* The host state, for the code that reads agents. Its `state` is NULL on failure. */
Population sim_population(Sim *sim, Error *error);

/* Copies one array from a state of the same size. The preset then no longer replays the run. */
bool sim_replace_field(Sim *sim, const char *field, const State *from, Error *error);

/* Watches for an agent's death, and reads the record of it. `slot` is below MAX_WATCHES. */
void sim_watch(Sim *sim, size_t slot, WatchedAgent watch);
bool sim_death(Sim *sim, size_t slot, Death *death, Error *error);

/* A checkpoint of the current tick. It borrows the simulation's memory and must not be freed. */
bool sim_checkpoint(Sim *sim, Checkpoint *checkpoint, Error *error);

/* For the other files of src/sim: the engine, ready for this thread, and the struct that it runs.
 */
const Engine *sim_engine(Sim *sim);
void *sim_live_state(const Sim *sim);

/* Waits for the engine. Fails if the GPU has failed. */
bool sim_finish(Sim *sim, Error *error);

ShortText sim_hardware(const Sim *sim);
