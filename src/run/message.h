/* All that passes between a viewer and a simulation. No message holds a pointer, so
 * the two need not share a process. */
#pragma once

#include "core/world.h"

/* The simulation's first message. */
typedef struct {
    char version[32];
    uint64_t frame_bytes, command_bytes; /* which tell most other builds of one version apart */
    bool is_job;   /* it outlives its viewers, who only look until they take control */
    char preset[]; /* as text */
} Greeting;

typedef enum {
    COMMAND_NEXT_FRAME, /* the last has been shown */
    COMMAND_VIEW,
    COMMAND_CONTROL,
    COMMAND_SAVE,
    /* The rest need control. */
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_STEP, /* and pause */
    COMMAND_SPEED,
    COMMAND_SET,
    COMMAND_RESTART
} CommandType;

typedef struct {
    CommandType type;
    union {
        double speed; /* ticks a second; may be INFINITY */
        View view;
        bool control;
        struct {
            size_t row; /* of the world's parameter table */
            double value;
        } set;
        struct {
            Params params;
            uint64_t seed;
        } restart;
    };
} Command;

enum { FRAME_GENERATIONS = 32 };

typedef struct {
    uint64_t commands_done; /* of this viewer's, apart from COMMAND_NEXT_FRAME */
    uint64_t restarts;
    uint64_t notices; /* how many there have been; `notice` is the last */
    Error notice;

    bool has_folder, in_control;
    bool paused;
    double speed;
    double rate; /* ticks a second; 0 if not known */
    Word hardware;
    uint64_t seed;
    Plan plan;
    Params params;
    Report report;

    /* The generations that have ended since the last frame; the latest, if many. */
    size_t generation_count;
    Report generations[FRAME_GENERATIONS];

    View view;
} Frame;

/* A frame is followed by a mark for each character of its view. */
static inline size_t frame_bytes(const View *view)
{
    return sizeof(Frame) + (size_t)view->columns * view->rows * sizeof(Mark);
}

static inline Mark *frame_marks(const Frame *frame)
{
    return (Mark *)(frame + 1);
}
