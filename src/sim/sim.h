/* One running simulation, on whichever back end. Only one thread may use it at a time. */
#pragma once

#include "sim/checkpoint.h"
#include "sim/hardware.h"

typedef struct {
    Preset preset; /* its schedule gains each live edit, so it replays this run */
    WorldPlan plan;
    Params params; /* as they are now */
    uint64_t seed; /* likewise */
    uint64_t tick;
    bool ended;   /* the world refused to go on */
    Error no_gpu; /* why BACKEND_AUTO wanted a GPU and went without; otherwise empty */

    /* Private to src/run. */
    size_t edits_done;
    uint32_t strokes;       /* of this tick, so far */
    bool stroke_had_effect; /* the last one changed something */
    bool host_is_current;   /* with the device */
    Death deaths[MAX_WATCHES];
    Cpu cpu;
    Gpu *gpu;
    State host, device;
    Engine engine;
} Sim;

/* The preset must have been checked, and have a seed. It is copied. */
Sim *sim_open(const Preset *preset, const Hardware *hardware, Error *error);

/* Goes on from a checkpoint whose past is the preset's, and takes its arrays. */
Sim *sim_resume(const Preset *preset, Checkpoint *checkpoint, const Hardware *hardware,
                Error *error);

void sim_close(Sim *sim);

/* Runs so many ticks, or until the world ends, and applies each edit that falls due. */
bool sim_advance(Sim *sim, uint64_t ticks, Error *error);

/* Applies an edit now, and adds it to the schedule. One that cannot go with the other values is
 * refused as bad input, and changes nothing; so is a stroke that has no effect. */
bool sim_edit(Sim *sim, Edit edit, Error *error);

/* None of these changes the course of the run. */
bool sim_report(Sim *sim, Report *report, Error *error);
bool sim_sample(Sim *sim, View view, uint32_t *words, Error *error); /* view_words of them */
const State *sim_state(Sim *sim, Error *error); /* on the host, and good until the next tick */

/* A mark for each sample of a view of VIEW_SPRITES or VIEW_DENSITY. */
bool sim_draw(Sim *sim, View view, Sprite *sprites, uint32_t *max_density, Error *error);

/* The same state, for the code that reads agents. Its `state` is NULL on failure. */
Population sim_population(Sim *sim, Error *error);

/* Copies one array from another state of the same size. The preset then no longer replays it. */
bool sim_replace_field(Sim *sim, const char *field, const State *from, Error *error);

/* Has the rules note the end of an agent. `slot` is below MAX_WATCHES. */
void sim_watch(Sim *sim, size_t slot, WatchedAgent watch);
bool sim_death(Sim *sim, size_t slot, Death *death, Error *error);

/* A checkpoint of this moment, which borrows from the simulation and must not be freed. */
bool sim_checkpoint(Sim *sim, Checkpoint *checkpoint, Error *error);

ShortText sim_hardware(const Sim *sim);
