/* The simulation's side of its link to one viewer. */
#pragma once

#include "server/connection.h"
#include "server/inspection.h"

typedef struct {
    Connection connection;
    bool in_control;
    bool ready; /* it has shown the last frame */
    bool stale; /* something has changed since */
    double last_heard, next_frame;
    ViewRequest view_request;
    Inspection inspection;
    Frame draft; /* the next frame, less its marks */
} Client;

/* Takes over the socket, and greets the viewer. Returns NULL if memory runs out. */
Client *client_open(int socket, const Preset *preset, bool is_job);
void client_close(Client *client);

/* The next command that is not for the seat itself. It has been checked against the world. */
bool client_take(Client *client, const Sim *sim, Command *command);

void client_tell(Client *client, const Error *notice);
void client_note_report(Client *client, const StatsSpan *report, bool ends_generation);
void client_drop_reports(Client *client);

/* Takes control from a viewer that has stopped answering, and returns whether it still has it. */
bool client_keeps_control(Client *client);

/* When it should next have a frame; INFINITY if it needs none, or has not shown the last. */
double client_frame_due(const Client *client);

/* Sends the draft, with the statistics and the picture of this moment. */
bool client_send_frame(Client *client, Sim *sim, Error *error);
