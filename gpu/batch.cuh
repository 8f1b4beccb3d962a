/* When the work in the queues of a batch's Gpus is launched. */
#pragma once

#include "gpu/device.cuh"

/* A Gpu that is alone in its batch launches its work after this many ticks. */
enum : uint32_t { TICKS_PER_SUBMISSION = 32 };

/* If the Gpu has a batch to itself and enough ticks are queued, launches them without waiting. */
void gpu_keep_card_busy(Gpu *gpu);

/* Returns when the Gpu's work has run and its fetches have arrived, or when it has failed. */
void gpu_wait(Gpu *gpu);
