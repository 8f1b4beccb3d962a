/* Signal handling. The first SIGINT, SIGTERM or SIGHUP is acknowledged on stderr and asks for an
 * orderly stop. A second one ends the process at once. SIGUSR1 asks for a checkpoint. */
#pragma once

#include "base/error.h"

/* Starts catching them, except any that is ignored, as SIGHUP is under nohup. */
void signals_catch(void);

/* Turns the acknowledgement off or on. It is on at first. */
void signals_set_silent(bool silent);

/* Sets a function to call before a second signal ends the process, or NULL. It runs in the signal
 * handler. */
void signals_set_cleanup(void (*cleanup)(void));

/* The stopping signal that has come, or 0. */
int signals_received(void);

/* Fails if a stopping signal has come. The error's status is then the exit status for it. */
bool signals_check_stop(Error *error);

/* Whether SIGUSR1 has come since the last call. */
bool signals_take_save(void);
