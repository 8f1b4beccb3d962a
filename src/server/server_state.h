/* State shared by the run loop and the command handlers. */
#pragma once

#include "server/connected_client.h"
#include "server/timeline.h"
#include "sim/batch_timer.h"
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

    /* Only for an owned run. `twin` is where a second run is kept, and may hold one at the start.
     * The callback starts a sweep of the twins' difference, and sets `message` even on success. */
    Run *twin;
    bool (*start_sweep)(void *context, const Sim *control, const Sim *treated, Error *message);
    void *sweep_context;
} LoopOptions;

enum { MAX_CLIENTS = MAX_WATCHES };

typedef struct {
    const LoopOptions *options;
    Client *clients[MAX_CLIENTS]; /* the owner, if any, is clients[0] */
    size_t client_count;

    Timeline timeline[TWIN_COUNT]; /* only the active one is open unless `has_twins` */
    Twin active, control;
    bool has_twins;
    uint64_t forked_at; /* before this tick, the twins are the same */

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

/* The active twin's run, and the simulation of it that viewers see. */
static inline Run *server_run(const Server *server)
{
    return server->timeline[server->active].run;
}

static inline Sim *server_sim(const Server *server)
{
    return timeline_sim(&server->timeline[server->active]);
}

/* Visits the active twin, and then the other if there is one. */
#define EACH_TWIN(twin, server)                           \
    for (Twin twin = (server)->active; twin < TWIN_COUNT; \
         twin = (server)->has_twins && twin == (server)->active ? twin_other(twin) : TWIN_COUNT)
