/* Carries commands one way and frames the other, between two threads. Nothing here blocks for
 * longer than a copy, apart from mailbox_next. */
#pragma once

#include "run/message.h"

typedef struct Mailbox Mailbox;

/* Both sides hold it, and the second to let go frees it. */
Mailbox *mailbox_open(Error *error);

/* For the viewer. */

bool mailbox_send(Mailbox *mailbox, const Command *command, Error *error);

/* A descriptor that is readable while a frame waits. */
int mailbox_bell(const Mailbox *mailbox);

/* The newest frame, for the caller to free, or NULL if there has been none since the last. */
Frame *mailbox_take(Mailbox *mailbox);

/* Tells the simulation to stop, and waits so long for it. Returns false if it left a failure. */
bool mailbox_hang_up(Mailbox *mailbox, double patience, Error *error);

/* For the simulation. */

typedef enum { MAIL_NONE, MAIL_COMMAND, MAIL_HUNG_UP } Mail;

/* Waits for a command until `deadline`, by machine_seconds. It may be INFINITY. */
Mail mailbox_next(Mailbox *mailbox, double deadline, Command *command);

/* Whether the last frame is still waiting to be taken. */
bool mailbox_is_full(Mailbox *mailbox);

/* Takes over the frame. It replaces any that waits, but keeps that one's generations. */
void mailbox_post(Mailbox *mailbox, Frame *frame);

/* `failure` may be NULL. */
void mailbox_leave(Mailbox *mailbox, const Error *failure);
