/* Blobs on the CPU. */
#pragma once

#include "core/world.h"

extern const Engine blobs_cpu;

/* The brushes, in the order of the world's list. */
enum { PAINT_GRASS, PAINT_BARE, PAINT_BLOBS, PAINT_EMPTY };

void blobs_populate(void *team, void *state, Tick first);
void blobs_paint(void *state, Tick next, const Stroke *stroke);
