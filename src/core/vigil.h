/* Keeps watch over the agents that viewers are inspecting, so that the cause of a death is known
 * however many ticks pass between two frames. No rule depends on it. */
#pragma once

#include "core/random.h"

enum { VIGILS = 8 };

typedef struct {
    uint64_t id;    /* as the world's `pick` gave it; 0 for nobody */
    uint64_t since; /* the ticks that had run by then */
} Watch;

typedef struct {
    uint64_t id, ticks;
    uint64_t cause; /* a row of the world's fates */
} Demise;

/* A member of every world's struct. The simulation fills it in. */
typedef struct {
    Watch watch[VIGILS];
    Demise *demise; /* for each, on the same back end as the arrays */
} Vigil;

static inline HOST_AND_DEVICE bool vigil_is_over(Watch watch, const Demise *demise)
{
    return demise->id == watch.id && demise->ticks > watch.since;
}

/* An id may be used again, so only the first end counts. */
RULE void vigil_note_one(Watch watch, Demise *demise, Tick tick, uint64_t cause)
{
    Demise end = {watch.id, tick.number + 1, cause};
    if (!vigil_is_over(watch, demise))
        *demise = end;
}

RULE void vigil_note(const Vigil *vigil, uint64_t id, Tick tick, uint64_t cause)
{
    for (int i = 0; i < VIGILS; i++) {
        if (vigil->watch[i].id == id)
            vigil_note_one(vigil->watch[i], &vigil->demise[i], tick, cause);
    }
}

static inline bool vigil_is_kept(const Vigil *vigil)
{
    uint64_t any = 0;
    for (int i = 0; i < VIGILS; i++)
        any |= vigil->watch[i].id;
    return any != 0;
}
