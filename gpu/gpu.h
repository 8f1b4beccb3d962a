/* The C interface of the GPU back end. A build without CUDA has no GPU to count or open.
 *
 * Errors are sticky: after a failure every call does nothing, and gpu_finish reports it. */
#pragma once

#include "core/world.h"

typedef struct Gpu Gpu;

/* 0 if there is no driver. */
C_LINKAGE int gpu_count(void);

/* `device` counts among those that CUDA_VISIBLE_DEVICES shows. Returns NULL with the reason. */
C_LINKAGE Gpu *gpu_open(int device, Error *error);

/* Frees its arrays too. */
C_LINKAGE void gpu_close(Gpu *gpu);

C_LINKAGE const char *gpu_name(const Gpu *gpu);

/* Its compute capability, such as 90. */
C_LINKAGE int gpu_architecture(const Gpu *gpu);

C_LINKAGE Engine gpu_engine(Gpu *gpu, const World *world);

/* Gives a created state zeroed arrays on the device, which replace any from an earlier call. */
C_LINKAGE void gpu_allocate(Gpu *gpu, State *device);

/* These copy every array that is not scratch. */
C_LINKAGE void gpu_upload(Gpu *gpu, const State *device, const State *host);
C_LINKAGE void gpu_download(Gpu *gpu, const State *host, const State *device);

/* Device memory for a DeathWatch's records, initially zero. */
C_LINKAGE Death *gpu_deaths(const Gpu *gpu);

/* A thread calls this before it gives the Gpu work, and gpu_finish before it uses the results. */
C_LINKAGE void gpu_begin(Gpu *gpu);
C_LINKAGE bool gpu_finish(Gpu *gpu, Error *error);
