/* All that passes between a viewer and a simulation. No message holds a pointer, so
 * the two need not share a process. */
#pragma once

#include "sim/stats_span.h"

/* The simulation's first message. */
typedef struct {
    char version[32];
    uint64_t frame_bytes, command_bytes; /* which tell most other builds of one version apart */
    bool is_job;   /* it outlives its viewers, who only look until they take control */
    char preset[]; /* as text */
} Hello;

typedef enum {
    COMMAND_NEXT_FRAME, /* the last has been shown; this carries the view for the next */
    COMMAND_STILL_HERE,
    /* The rest are counted, and each is answered by a frame. */
    COMMAND_VIEW,
    COMMAND_PICK, /* with a reach of 0, it lets the subject go */
    COMMAND_CONTROL,
    COMMAND_SAVE,
    /* The rest need control. */
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_STEP, /* and pause */
    COMMAND_SPEED,
    COMMAND_SEEK,
    COMMAND_SET,
    COMMAND_PAINT,
    COMMAND_RESTART
} CommandType;

typedef struct {
    View view;
    bool follow; /* the subject, wherever the view says it is */
} ViewRequest;

typedef struct {
    enum {
        SEEK_TICK,
        SEEK_BY_TICKS,
        SEEK_BY_SHARE, /* of the run so far, and no farther than it has come */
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
            Params params;
            uint64_t seed;
        } restart;
    };
} Command;

/* The agent that a viewer has picked. */
typedef struct {
    AgentInfo info;      /* as it was last seen; its id is 0 if there is no subject */
    char death_text[64]; /* empty while it is there */
} InspectedAgent;

/* Where a run is in time. */
typedef struct {
    bool paused;
    double speed;
    double rate;       /* ticks a second; 0 if not known */
    uint64_t horizon;  /* the farthest tick reached, which is ahead after a rewind */
    uint64_t goal;     /* of a skip in progress, or 0 */
    uint64_t branches; /* how often the run has restarted, or been edited in its past */
    uint64_t branched_at;
} Playback;

enum { FRAME_EDITS = 128 };

typedef struct {
    uint64_t commands_done; /* of this viewer's */
    uint64_t notices;       /* how many there have been; `notice` is the last */
    Error notice;

    bool has_folder, in_control;
    Playback playback;
    ShortText hardware;
    uint64_t seed;
    WorldPlan plan;
    Params params;
    Report report;

    /* The reports since the last frame, for the charts: all of them, and generations' ends. */
    StatsSpanList by_tick, by_generation;

    /* The ticks that have had edits; of those that lie close together, the first. */
    size_t edit_count;
    uint64_t edits[FRAME_EDITS];

    InspectedAgent inspected;
    uint32_t spread[TRAIT_LEVELS]; /* of the lens's trait */
    uint32_t densest;              /* what the brightest shade stands for, in VIEW_DENSITY */
    View view;
} Frame;

/* A frame is followed by a mark for each sample of its view. */
static inline size_t frame_bytes(const View *view)
{
    return sizeof(Frame) + view_samples(view) * sizeof(Sprite);
}

static inline Sprite *frame_sprites(const Frame *frame)
{
    return (Sprite *)(frame + 1);
}
