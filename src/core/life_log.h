/* A log of births and deaths, which rules add to in any order. No rule reads it, and it is off
 * unless the run's ancestry is being tracked. Agents are named by their watch ids, and 0 is none.
 */
#pragma once

#include "base/host_device.h"

/* Within one tick, events take effect in this order. An egg is laid and then fertilised, and the
 * agent that is born from it has the egg as its `parent`. */
enum { LIFE_LAID, LIFE_FERTILISED, LIFE_BORN, LIFE_DIED };

#define ROW_UNKNOWN UINT32_MAX

typedef struct {
    uint32_t type;
    uint32_t detail; /* the index of the new agent's kind, or the cause of death */
    uint64_t ticks, id, parent, mate;
    uint64_t row; /* where a new agent is likely to be at the end of the tick */
} LifeEvent;

typedef struct {
    LifeEvent *event; /* NULL if the log is off */
    uint64_t *count;  /* this goes on rising when the log is full */
    uint64_t capacity;
} LifeLog;

RULE void life_log_add(const LifeLog *log, LifeEvent event)
{
    if (!log->event)
        return;
    uint64_t place = shared_increment64(log->count);
    if (place < log->capacity)
        log->event[place] = event;
}
