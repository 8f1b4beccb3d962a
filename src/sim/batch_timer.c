#include "sim/batch_timer.h"

#include "base/machine.h"

#define RATE_SECONDS 0.5

BatchTimer batch_timer_start(double seconds_per_batch)
{
    return (BatchTimer){.batch = 1, .allowed = seconds_per_batch, .since = machine_seconds()};
}

void batch_timer_note(BatchTimer *batch_timer, uint64_t ticks, double began)
{
    double now = machine_seconds();
    /* It grows only by steps, since one quick batch may not be typical. */
    double fitting = (double)ticks * batch_timer->allowed / MAX(now - began, 1e-7);
    batch_timer->batch = (uint64_t)CLAMP(fitting, 1, 2 * (double)batch_timer->batch);

    batch_timer->ticks_since += ticks;
    if (now - batch_timer->since >= RATE_SECONDS) {
        batch_timer->rate = (double)batch_timer->ticks_since / (now - batch_timer->since);
        batch_timer->since = now;
        batch_timer->ticks_since = 0;
    }
}
