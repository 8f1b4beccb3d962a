#include "sim/batch_timer.h"

#include "base/machine.h"

#define RATE_WINDOW_SECONDS 0.5

BatchTimer batch_timer_start(double seconds_per_batch)
{
    return (BatchTimer){
        .batch = 1, .target_seconds = seconds_per_batch, .window_start = machine_seconds()};
}

void batch_timer_record(BatchTimer *timer, uint64_t ticks, double start_time)
{
    double now = machine_seconds();
    /* The batch size at most doubles, since one quick batch may not be typical. */
    double ideal = (double)ticks * timer->target_seconds / MAX(now - start_time, 1e-7);
    timer->batch = (uint64_t)CLAMP(ideal, 1, 2 * (double)timer->batch);

    timer->window_ticks += ticks;
    if (now - timer->window_start >= RATE_WINDOW_SECONDS) {
        timer->rate = (double)timer->window_ticks / (now - timer->window_start);
        timer->window_start = now;
        timer->window_ticks = 0;
    }
}
