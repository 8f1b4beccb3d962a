/* The simulation's side of its link to one viewer. */
#pragma once

#include "run/link.h"
#include "run/message.h"
#include "run/run.h"

typedef struct {
    Link link;
    bool in_control;
    bool ready; /* it has shown the last frame */
    bool stale; /* something has changed since */
    double last_frame, next_frame;
    Frame draft; /* the next frame, less its marks */
} Seat;

/* Takes over the socket, and greets the viewer. Returns NULL if memory runs out. */
Seat *seat_open(int socket, const Preset *preset, bool is_job);
void seat_close(Seat *seat);

/* The next command, which has been checked against the world's tables. */
bool seat_take(Seat *seat, const World *world, Command *command);

void seat_tell(Seat *seat, const Error *notice);
void seat_note_generation(Seat *seat, const Report *report);

/* Takes control from a viewer that has stopped answering, and returns whether it still has it. */
bool seat_keeps_control(Seat *seat);

/* When it should next have a frame; INFINITY if it needs none, or has not shown the last. */
double seat_frame_due(const Seat *seat);

/* Sends the draft, with the statistics and the picture of this moment. */
bool seat_send_frame(Seat *seat, Run *run, Error *error);
