/* The viewer's side of its link to a simulation. */
#pragma once

#include "run/link.h"
#include "run/message.h"
#include "run/preset.h"

typedef struct {
    Link link;
    Preset preset; /* without its schedule; empty until the greeting has come */
    bool is_job;
    uint64_t commands_sent;
} Remote;

/* Reads the greeting, if that has come. Returns false if it shows that the two cannot talk. */
bool remote_hear_greeting(Remote *remote, const char *name, Error *error);

void remote_send(Remote *remote, Command command);

/* The next frame, for the caller to free, or NULL. */
Frame *remote_take_frame(Remote *remote);

/* Leaves the socket open. */
void remote_close(Remote *remote);
