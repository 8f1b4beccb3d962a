/* The simulation's side of its link to one viewer. */
#pragma once

#include "run/inspection.h"
#include "run/link.h"

typedef struct {
    Link link;
    bool in_control;
    bool ready; /* it has shown the last frame */
    bool stale; /* something has changed since */
    double last_heard, next_frame;
    Gaze gaze;
    Inspection inspection;
    Frame draft; /* the next frame, less its marks */
} Seat;

/* Takes over the socket, and greets the viewer. Returns NULL if memory runs out. */
Seat *seat_open(int socket, const Preset *preset, bool is_job);
void seat_close(Seat *seat);

/* The next command that is not for the seat itself. It has been checked against the world. */
bool seat_take(Seat *seat, const Sim *sim, Command *command);

void seat_tell(Seat *seat, const Error *notice);
void seat_note_report(Seat *seat, const Span *report, bool ends_generation);
void seat_drop_reports(Seat *seat);

/* Takes control from a viewer that has stopped answering, and returns whether it still has it. */
bool seat_keeps_control(Seat *seat);

/* When it should next have a frame; INFINITY if it needs none, or has not shown the last. */
double seat_frame_due(const Seat *seat);

/* Sends the draft, with the statistics and the picture of this moment. */
bool seat_send_frame(Seat *seat, Sim *sim, Error *error);
