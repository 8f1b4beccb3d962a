/* Turns the difference between two twins into a sweep with a control, and starts it. */
#pragma once

#include "server/server_state.h"

typedef struct {
    Hardware hardware;
    Error last; /* what was last started, to be repeated on stderr after the screen has closed */
} TwinSweeps;

/* For LoopOptions.start_sweep. It writes its files in the working directory. */
bool twin_sweep_start(void *context, const Sim *control, const Sim *treated, Error *message);
