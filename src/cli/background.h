/* Starts jobs of this program that outlive the terminal. */
#pragma once

#include "server/server_thread.h"

#include <sys/types.h>

/* Runs ecotone with these arguments, which end with NULL, and with the options that give it the
 * same hardware. Its output is appended to `log`. */
bool background_spawn(char *const *arguments, const Hardware *hardware, const char *log, pid_t *pid,
                      Error *error);

/* Continues a run that was on screen, from its folder. */
bool background_start(const RunOutcome *outcome, const Request *request, Error *error);
