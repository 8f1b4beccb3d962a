/* Records the deaths of the agents that viewers are inspecting, so that the cause is known however
 * many ticks pass between two frames. No rule depends on it. */
#pragma once

#include "core/life_log.h"
#include "core/random.h"

enum { MAX_WATCHES = 8 };

typedef struct {
    uint64_t id;    /* the watch id from agent_pick, or 0 for none */
    uint64_t since; /* the ticks that had run when the watch began */
} WatchedAgent;

typedef struct {
    uint64_t id, ticks;
    uint64_t cause; /* an index into World.death_causes */
} Death;

/* A member of every world's struct. The simulation fills it in. */
typedef struct {
    WatchedAgent watch[MAX_WATCHES];
    Death *death; /* one for each watch, on the same back end as the arrays */
    LifeLog log;
} DeathWatch;

static inline HOST_AND_DEVICE bool death_watch_has_fired(WatchedAgent watch, const Death *death)
{
    return death->id == watch.id && death->ticks > watch.since;
}

/* An id may be reused, so only the first death is recorded. */
RULE void death_watch_record_one(WatchedAgent watch, Death *death, Tick tick, uint64_t cause)
{
    Death record = {watch.id, tick.number + 1, cause};
    if (!death_watch_has_fired(watch, death))
        *death = record;
}

/* Tells only the viewers. */
RULE void death_watch_notify(const DeathWatch *death_watch, uint64_t id, Tick tick, uint64_t cause)
{
    for (int i = 0; i < MAX_WATCHES; i++) {
        if (death_watch->watch[i].id == id)
            death_watch_record_one(death_watch->watch[i], &death_watch->death[i], tick, cause);
    }
}

RULE void death_watch_record(const DeathWatch *death_watch, uint64_t id, Tick tick, uint64_t cause)
{
    death_watch_notify(death_watch, id, tick, cause);
    life_log_add(&death_watch->log,
                 LITERAL(LifeEvent, LIFE_DIED, (uint32_t)cause, tick.number + 1, id));
}

static inline bool death_watch_is_active(const DeathWatch *death_watch)
{
    uint64_t any = 0;
    for (int i = 0; i < MAX_WATCHES; i++)
        any |= death_watch->watch[i].id;
    return any != 0;
}
