/* SIGINT, SIGTERM and SIGHUP ask for an orderly stop, and SIGUSR1 for a checkpoint. */
#pragma once

#include <stdbool.h>

/* Starts catching them, except any that is ignored, as SIGHUP is under nohup. */
void interrupt_catch(void);

/* The stopping signal that has come, or 0. */
int interrupt_signal(void);

/* Whether SIGUSR1 has come since the last call. */
bool interrupt_take_save(void);
