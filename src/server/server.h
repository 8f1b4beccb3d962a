/* State shared by the run loop and the command handlers. */
#pragma once

#include "server/client.h"
#include "sim/batch_timer.h"
#include "sim/snapshots.h"
#include "store/request.h"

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
} LoopOptions;

enum { MAX_CLIENTS = MAX_WATCHES };

typedef struct {
    Run *run;
    const LoopOptions *loop_options;
    Client *clients[MAX_CLIENTS]; /* an owner has the first */
    size_t client_count;

    /* A rewind leaves the run and its record where they are, and shows a second simulation. */
    Snapshots snapshots;
    Sim *past; /* or NULL */

    RowInterval row_interval; /* the charts get a report at least whenever a row is due */
    Playback playback;
    BatchTimer batch_timer;
    bool step;           /* one tick is due, though paused */
    double next_tick;    /* when it is due */
    double frames_after; /* a short skip shows only its end */
} Server;

#define EACH_CLIENT(client, server)                                                                \
    for (Client **client = (server)->clients; client < (server)->clients + (server)->client_count; \
         client++)

static inline bool server_is_job(const Server *server)
{
    return server->loop_options->owner < 0;
}

/* The one that viewers see. */
static inline Sim *server_sim(const Server *server)
{
    return server->past ? server->past : server->run->sim;
}
