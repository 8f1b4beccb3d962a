/* A stable sort of one kind's rows by bin, on the CPU. */
#pragma once

#include "core/cpu_backend.h"
#include "worlds/custom/state.h"

/* Sorts the step's table, removes its vacant rows, and fills in the first row of each bin. */
void custom_cpu_sort(const Cpu *cpu, const Custom *custom);
