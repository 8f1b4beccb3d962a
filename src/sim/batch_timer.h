/* Measures the tick rate, and sizes batches of ticks so that each ends in good time. */
#pragma once

#include "base/portable.h"

typedef struct {
    double rate;    /* ticks a second of late, waiting included; 0 until it is known */
    uint64_t batch; /* ticks that should fit in the time allowed */

    /* Private. */
    double allowed, since;
    uint64_t ticks_since;
} BatchTimer;

BatchTimer batch_timer_start(double seconds_per_batch);

/* Takes note of a batch that began at `began`, by machine_seconds, and has just ended. */
void batch_timer_note(BatchTimer *batch_timer, uint64_t ticks, double began);
