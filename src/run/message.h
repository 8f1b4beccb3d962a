/* All that passes between a viewer and a simulation. Neither kind of message holds a pointer, so
 * the two need not share a process. */
#pragma once

#include "core/world.h"

typedef enum {
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_STEP, /* and pause */
    COMMAND_SPEED,
    COMMAND_VIEW,
    COMMAND_SET,
    COMMAND_RESTART
} CommandType;

typedef struct {
    CommandType type;
    union {
        double speed; /* ticks a second; may be INFINITY */
        View view;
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
    uint64_t commands_done;
    uint64_t restarts;
    uint64_t notices; /* how many there have been; `notice` is the last */
    Error notice;

    bool paused;
    double rate; /* ticks a second; 0 if not known */
    Word hardware;
    uint64_t seed;
    Plan plan;
    Params params;
    Report report;

    /* The generations that have ended since the last frame was taken; the latest, if many. */
    size_t generation_count;
    Report generations[FRAME_GENERATIONS];

    View view;
    Mark marks[];
} Frame;
