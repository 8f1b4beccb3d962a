#include "run/pacer.h"

#include "core/machine.h"

#define RATE_SECONDS 0.5

Pacer pacer_start(double seconds_per_batch)
{
    return (Pacer){.batch = 1, .allowed = seconds_per_batch, .since = machine_seconds()};
}

void pacer_note(Pacer *pacer, uint64_t ticks, double began)
{
    double now = machine_seconds();
    /* It grows only by steps, since one quick batch may not be typical. */
    double fitting = (double)ticks * pacer->allowed / MAX(now - began, 1e-7);
    pacer->batch = (uint64_t)CLAMP(fitting, 1, 2 * (double)pacer->batch);

    pacer->ticks_since += ticks;
    if (now - pacer->since >= RATE_SECONDS) {
        pacer->rate = (double)pacer->ticks_since / (now - pacer->since);
        pacer->since = now;
        pacer->ticks_since = 0;
    }
}
