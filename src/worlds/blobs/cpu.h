/* Blobs on the CPU. */
#pragma once

#include "core/world.h"

extern const Engine blobs_cpu;

void blobs_populate(void *cpu, void *state, Tick first);
