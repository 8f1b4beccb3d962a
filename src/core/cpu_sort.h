/* Prefix sums and the spatial hash's counting sort, on the CPU. */
#pragma once

#include "core/cpu_backend.h"
#include "core/spatial_hash.h"

/* Replaces each value with the sum of those before it. */
void cpu_scan(const Cpu *cpu, uint32_t *values, uint32_t count);

/* Runs `locate` to set each agent's bin, counts the bins, and runs `place` to copy the agents. */
void cpu_sort(const Cpu *cpu, const SpatialHash *hash, const CpuLoop *locate, const CpuLoop *place,
              PhaseArgs args, uint32_t agents);
