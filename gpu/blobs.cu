/* The blobs world on the GPU. Every phase runs as its plain kernel. */
#include "gpu/phases.cuh"
#include "worlds/blobs/phases.h"

DEFINE_GPU_PHASES(Blobs, BLOBS_PHASES);
extern const PhaseList blobs_gpu = {phases, PHASE_COUNT, nullptr, nullptr};
