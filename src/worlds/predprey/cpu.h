/* The automaton on the CPU. */
#pragma once

#include "core/world.h"

extern const Engine predprey_cpu;

void predprey_populate(void *cpu, void *state, Tick first);
