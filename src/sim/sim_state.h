/* The struct of a running simulation, and access to its state on either back end. */
#pragma once

#include "config/ramps.h"
#include "sim/ancestry.h"
#include "sim/backend_choice.h"
#include "sim/checkpoint.h"

typedef struct {
    Preset preset; /* its schedule gains each live edit, so it replays this run */
    WorldPlan plan;
    Params params; /* the current values, after edits */
    uint64_t seed; /* the current seed, after edits */
    uint64_t tick;
    bool ended;         /* the world cannot run another tick, or `reached_until` is set */
    bool reached_until; /* the preset's `until` holds; see sim_stop_at_until */
    bool has_report;    /* sim_report would return at once */
    Error no_gpu;       /* why BACKEND_AUTO could not open a GPU; otherwise empty */
    Ancestry *ancestry; /* NULL unless it is tracked, as a run with strains always is */

    /* Private to src/sim. */
    size_t edits_done;
    Ramps ramps;
    uint64_t until_from;    /* the first tick at which `until` is checked, or NOT_GIVEN */
    Report report;          /* the current statistics, if `has_report` */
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

/* The state on the host. It is valid until the next tick, and NULL on failure. */
const State *sim_state(Sim *sim, Error *error);

/* The host state, for the code that reads agents. Its `state` is NULL on failure. */
Population sim_population(Sim *sim, Error *error);

/* For the other files of src/sim: the engine, ready for this thread, and the struct that it runs.
 */
const Engine *sim_engine(Sim *sim);
void *sim_live_state(const Sim *sim);
DeathWatch *sim_death_watch(const Sim *sim);

/* The seed and the number that the next tick's draws are keyed on. */
Tick sim_next_tick(const Sim *sim);

/* Stores the current parameters in the world's structs. */
void sim_configure(Sim *sim);

/* Copies the host's arrays to the GPU, if there is one. */
void sim_upload(Sim *sim);

/* Waits for the engine. Fails if the GPU has failed. */
bool sim_finish(Sim *sim, Error *error);
