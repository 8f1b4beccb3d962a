/* Selection on the CPU. */
#pragma once

#include "core/world.h"

extern const Engine selection_cpu;

void selection_populate(void *cpu, void *state, Tick first);
