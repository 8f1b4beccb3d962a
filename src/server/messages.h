/* The messages between a viewer and the server. Neither side follows a pointer that it receives, so
 * they can be in different processes. */
#pragma once

#include "core/agent_info.h"
#include "sim/stats_span.h"

/* The server's first message. */
typedef struct {
    char version[32];
    uint64_t frame_bytes, command_bytes; /* struct sizes, to detect most incompatible builds */
    bool is_job;   /* the run outlives its viewers, which are read-only until they take control */
    char preset[]; /* INI text */
} Hello;

/* A run on screen may have a twin. A single run is either of the two. */
typedef enum { TWIN_A, TWIN_B, TWIN_COUNT } Twin;

static inline Twin twin_other(Twin twin)
{
    return twin == TWIN_A ? TWIN_B : TWIN_A;
}

typedef enum {
    COMMAND_NEXT_FRAME, /* the last frame has been shown; carries the view for the next one */
    COMMAND_KEEPALIVE,
    /* The commands from here on count in Frame.commands_done, and each is answered by a frame. */
    COMMAND_VIEW,
    COMMAND_PICK, /* a reach of 0 ends the inspection */
    COMMAND_CONTROL,
    COMMAND_SAVE,
    /* The commands from here on require the viewer to be in control. */
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_STEP, /* runs one tick and pauses */
    COMMAND_SPEED,
    COMMAND_SEEK,
    COMMAND_SET,
    COMMAND_PAINT, /* the brush after the world's own adds a copy of the last inspected agent */
    COMMAND_SAVE_AGENT,
    COMMAND_FORK,
    COMMAND_SWITCH_TWIN,
    COMMAND_KEEP_TWIN,
    COMMAND_SWEEP_TWINS,
    COMMAND_RESTART
} CommandType;

typedef struct {
    View view;
    bool follow; /* centre on the inspected agent, overriding the view's position */
} ViewRequest;

typedef struct {
    enum {
        SEEK_TICK,
        SEEK_BY_TICKS,
        SEEK_BY_SHARE, /* by a fraction of the ticks run so far, and not beyond them */
        SEEK_GENERATION
    } kind;
    double amount;
} Seek;

typedef struct {
    CommandType type;
    union {
        ViewRequest view_request;
        Picker pick;
        bool control;
        double speed; /* ticks a second; may be INFINITY */
        Seek seek;
        struct {
            size_t row; /* of the world's parameter table */
            double value;
        } set;
        Stroke stroke;
        struct {
            Params params[TWIN_COUNT];
            uint64_t seed;
        } restart;
    };
} Command;

/* The agent that a viewer has picked. */
typedef struct {
    AgentInfo info;      /* as last seen; its id is 0 if no agent is picked */
    char death_text[64]; /* empty while the agent is alive */
} InspectedAgent;

/* The playback state of a run: pausing, speed and seeking. */
typedef struct {
    bool paused;
    double speed;
    double rate;            /* ticks a second; 0 if not known */
    uint64_t farthest_tick; /* after a rewind, this is ahead of the tick shown */
    uint64_t target_tick;   /* of a fast-forward in progress, or 0 */
    uint64_t branches; /* how many times the run has been restarted, or continued from a rewind */
    uint64_t branched_at;
} Playback;

enum { FRAME_EDITS = 128 };

/* Chart data since the last frame: every report, and the reports that end a generation. */
typedef struct {
    StatsSpanList by_tick, by_generation;
} ChartReports;

/* With twins, each request gets two frames: the active twin's, and then the other's. */
typedef struct {
    uint64_t commands_done; /* the number of this viewer's commands handled so far */
    uint64_t notices;       /* the number of notices so far; `notice` is the latest */
    Error notice;

    bool has_folder, in_control;
    Playback playback;
    ShortText hardware;
    uint64_t seed;
    WorldPlan plan;
    Params params;
    Report report;

    ChartReports reports;

    bool has_twins;
    Twin twin, active; /* the one that this frame shows, and the one that commands act on */
    Twin control;      /* the one that was forked */
    uint64_t strokes;  /* of paint or added agents so far; set only with twins */
    uint64_t hash;     /* of the state; set only while twins are paused */

    /* The ticks that have edits. Of several that lie close together, only the first is listed. */
    size_t edit_count;
    uint64_t edits[FRAME_EDITS];

    InspectedAgent inspected;
    uint32_t histogram[TRAIT_LEVELS]; /* histogram of the view's trait */
    uint32_t max_density;             /* what the brightest shade stands for, in VIEW_DENSITY */
    View view;
} Frame;

/* In a message, a Frame is followed by one Sprite for each sample of its view. */
static inline size_t frame_bytes(const View *view)
{
    return sizeof(Frame) + view_samples(view) * sizeof(Sprite);
}

static inline Sprite *frame_sprites(const Frame *frame)
{
    return (Sprite *)(frame + 1);
}
