/* The selection world on the GPU. Every phase runs as its plain kernel. */
#include "gpu/phases.cuh"
#include "worlds/selection/phases.h"

DEFINE_GPU_PHASES(Selection, SELECTION_PHASES);
extern const PhaseList selection_gpu = {phases, PHASE_COUNT, nullptr, nullptr};
