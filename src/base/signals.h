/* Signal handling. The first SIGINT, SIGTERM or SIGHUP is acknowledged on stderr and asks for an
 * orderly stop. A second one ends the process at once. SIGUSR1 asks for a checkpoint. */
#pragma once

#include "base/error.h"

/* Installs the handlers. A signal that is ignored, as SIGHUP is under nohup, stays ignored. */
void signals_catch(void);

/* Turns off, or back on, the message that acknowledges the first stop signal. */
void signals_set_silent(bool silent);

/* Sets a function to call before a second signal ends the process, or NULL. It runs in the signal
 * handler. */
void signals_set_cleanup(void (*cleanup)(void));

/* The number of the first stop signal received, or 0. */
int signals_received(void);

/* The name of that signal, without its SIG. */
const char *signals_stop_name(void);

/* Fails if a stop signal was received. The error's status is then 128 plus the signal's number. */
bool signals_check_stop(Error *error);

/* Whether SIGUSR1 was received since the last call. */
bool signals_take_save(void);
