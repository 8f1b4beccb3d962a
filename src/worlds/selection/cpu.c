/* The selection world on the CPU. Every phase runs as its plain loop. */
#include "core/cpu_phases.h"
#include "worlds/selection/phases.h"

DEFINE_CPU_PHASES(Selection, SELECTION_PHASES);
const PhaseList selection_cpu = {phases, PHASE_COUNT};
