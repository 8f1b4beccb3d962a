/* A simulation on a thread of its own, which takes commands between ticks and posts frames. */
#pragma once

#include "run/mailbox.h"
#include "run/sim.h"

typedef struct {
    Hardware hardware;
    const char *folder; /* to record into, or NULL */
    uint64_t pause_at;  /* a tick, or NOT_GIVEN */
} LiveOptions;

/* Sets up the world, and starts it at its usual pace. It runs until the mailbox is hung up. */
Mailbox *live_start(const Preset *preset, const LiveOptions *options, Error *error);
