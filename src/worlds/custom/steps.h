/* Turns the start, a tick, the statistics or the picture of a one-file world into a series of
 * steps. The series depends only on the world's file, so a GPU can record it and play it again. */
#pragma once

#include "worlds/custom/state.h"

/* Runs the steps of `args->events` with a back end's phases. `architecture` is that of its GPU, or
 * 0 for the CPU, and the world's code must have been loaded for it. */
C_LINKAGE void custom_run_steps(const PhaseList *phases, const PhaseArgs *args, int architecture);
