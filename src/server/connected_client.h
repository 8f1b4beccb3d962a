/* The server's state for one connected viewer: reads its commands and sends it frames. */
#pragma once

#include "server/agent_copy.h"
#include "server/connection.h"
#include "server/inspection.h"

typedef struct {
    Connection connection;
    bool in_control;
    bool ready;       /* the viewer has shown the last frame */
    bool needs_frame; /* something has changed since the last frame */
    double last_message_time, next_frame_time;
    ViewRequest view_request;
    Inspection inspection;
    AgentCopy copy;
    Frame pending; /* the next frame so far, without its reports and sprites */
    ChartReports reports[TWIN_COUNT];
} Client;

/* Takes ownership of the socket and sends the Hello message. Returns NULL if memory runs out. */
Client *client_open(int socket, const Preset *preset, bool is_job);
void client_close(Client *client);

/* Gets the next command for the server, if any. NEXT_FRAME and KEEPALIVE are handled internally. A
 * command that is invalid for this world closes the connection. */
bool client_next_command(Client *client, const Sim *sim, Command *command);

void client_notify(Client *client, const Error *notice);
void client_add_report(Client *client, Twin twin, const StatsSpan *report, bool ends_generation);
void client_drop_reports(Client *client, Twin twin);

/* Revokes control if the viewer has stopped responding. Returns whether it is still in control. */
bool client_check_control(Client *client);

/* The time when the next frame is due; INFINITY if nothing changed or the viewer is not ready. */
double client_frame_due(const Client *client);

/* The view that was requested, centred on the inspected agent if it is being followed. */
View client_view(const Client *client, const Sim *sim);

/* Completes the pending frame with the current statistics and sprites, and sends it. If the view
 * has no colour scale, it gets one. */
bool client_send_frame(Client *client, Sim *sim, View *view, Error *error);

/* Sets the time of the next frame, after frames whose making began at `began`. */
void client_schedule_frame(Client *client, double began);
