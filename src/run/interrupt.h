/* SIGINT, SIGTERM and SIGHUP ask for an orderly stop. */
#pragma once

/* Starts catching them, except any that is ignored, as SIGHUP is under nohup. */
void interrupt_catch(void);

/* The signal that has come, or 0. */
int interrupt_signal(void);
