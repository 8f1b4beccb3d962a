/* Measures the tick rate, and sizes batches of ticks so that each takes about a target time. */
#pragma once

#include "base/host_device.h"

typedef struct {
    double rate;    /* recent ticks per second, idle time included; 0 until measured */
    uint64_t batch; /* how many ticks the next batch should run */

    /* Private. */
    double target_seconds, window_start;
    uint64_t window_ticks;
} BatchTimer;

BatchTimer batch_timer_start(double seconds_per_batch);

/* Records a batch that has just ended. `start_time` comes from machine_seconds. */
void batch_timer_record(BatchTimer *timer, uint64_t ticks, double start_time);
