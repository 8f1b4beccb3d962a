/* What the loop of a session and its obeying of commands share. */
#pragma once

#include "run/pacer.h"
#include "run/seat.h"
#include "run/session.h"
#include "run/timeline.h"

enum { MAX_SEATS = VIGILS };

typedef struct {
    Run *run;
    const Terms *terms;
    Seat *seats[MAX_SEATS]; /* an owner has the first */
    size_t seat_count;

    /* A rewind leaves the run and its record where they are, and shows a second simulation. */
    Timeline timeline;
    Sim *past; /* or NULL */

    Cadence cadence; /* the charts get a report at least whenever a row is due */
    Course course;
    Pacer pacer;
    bool step;           /* one tick is due, though paused */
    double next_tick;    /* when it is due */
    double frames_after; /* a short skip shows only its end */
} Stage;

#define EACH_SEAT(seat, stage) \
    for (Seat **seat = (stage)->seats; seat < (stage)->seats + (stage)->seat_count; seat++)

static inline bool stage_is_job(const Stage *stage)
{
    return stage->terms->owner < 0;
}

/* The one that viewers see. */
static inline Sim *stage_sim(const Stage *stage)
{
    return stage->past ? stage->past : stage->run->sim;
}

/* Ends any skip, too. */
void stage_set_paused(Stage *stage, bool paused);

/* Runs flat out to a later tick, and then pauses if the run is paused. */
void stage_skip_to(Stage *stage, uint64_t goal);

/* Returns to the run itself. */
void stage_leave_past(Stage *stage);

/* A command that cannot be obeyed is no reason to end the run: `refusal` is for its viewer. */
bool stage_obey(Stage *stage, Seat *seat, const Command *command, Error *refusal);
