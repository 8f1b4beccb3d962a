/* State shared by the run loop and the command handlers. */
#pragma once

#include "server/connected_client.h"
#include "sim/batch_timer.h"
#include "sim/rewind_snapshots.h"
#include "store/run_request.h"

typedef struct {
    /* The socket of the viewer that owns the run, or -1 for a headless job. An owned run starts at
     * the world's default speed, pauses at `stop`, and lasts until the owner disconnects. A job
     * runs at full speed, and ends at `stop`, when the world ends, or on a signal. */
    int owner;
    uint64_t stop;     /* or NOT_GIVEN */
    Hardware hardware; /* for restarts */

    /* Called a few times a second, before and after run_flush. Either may be NULL. */
    void (*before_flush)(void);
    void (*after_flush)(uint64_t tick, uint64_t stop, double rate);

    void (*warn)(const char *text); /* shows a job's warnings; may be NULL */
} LoopOptions;

enum { MAX_CLIENTS = MAX_WATCHES };

typedef struct {
    Run *run;
    const LoopOptions *options;
    Client *clients[MAX_CLIENTS]; /* the owner, if any, is clients[0] */
    size_t client_count;

    /* Rewinding does not touch the run or its recording: viewers see a second simulation. */
    Snapshots snapshots;
    Sim *replay; /* that second simulation, or NULL */

    RowInterval row_interval; /* the charts get a report at least whenever a row is due */
    Playback playback;
    BatchTimer timer;
    bool step;                /* run one tick even though paused */
    double next_tick_time;    /* by machine_seconds */
    double hold_frames_until; /* so that a short fast-forward shows only its end */
} Server;

#define EACH_CLIENT(client, server)                                                                \
    for (Client **client = (server)->clients; client < (server)->clients + (server)->client_count; \
         client++)

static inline bool server_is_job(const Server *server)
{
    return server->options->owner < 0;
}

/* The simulation that viewers see. */
static inline Sim *server_sim(const Server *server)
{
    return server->replay ? server->replay : server->run->sim;
}
