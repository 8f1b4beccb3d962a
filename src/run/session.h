/* Drives a run, and serves its viewers between batches of ticks. A headless job and a run on screen
 * are both this: they differ in who it belongs to. */
#pragma once

#include "run/request.h"

typedef struct {
    /* The socket of the viewer that it belongs to, or -1 for a job. With an owner it starts at the
     * world's pace, pauses at `stop`, and lasts until the owner leaves. A job runs flat out, and
     * ends at `stop`, with the world, or at a signal. */
    int owner;
    uint64_t stop;     /* or NOT_GIVEN */
    Hardware hardware; /* for restarts */

    /* Either may be NULL. They come a few times a second, before and after the record is flushed.
     */
    void (*before_flush)(void);
    void (*after_flush)(uint64_t tick, uint64_t stop, double rate);

    void (*warn)(const char *text); /* for a job; may be NULL */
} Terms;

/* Takes over the owner's socket. It leaves the run's record for the caller to finish. */
bool session_run(Run *run, const Terms *terms, Error *error);
