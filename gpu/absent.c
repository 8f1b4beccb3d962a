/* Stubs that replace the .cu files where there is no nvcc. No Gpu can be opened, so the rest of
 * gpu.h is never reached. */
#include "gpu/gpu.h"

#include <stdlib.h>

int gpu_count(void)
{
    return 0;
}

GpuBatch *gpu_batch_open(int device UNUSED, Error *error)
{
    error_failed(error,
                 "this ecotone was built without CUDA (put nvcc on PATH and run make again)");
    return NULL;
}

Gpu *gpu_open(int device, Error *error)
{
    gpu_batch_open(device, error);
    return NULL;
}

#define UNREACHED(declaration) \
    declaration                \
    {                          \
        abort();               \
    }

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */
UNREACHED(void gpu_batch_close(GpuBatch *batch))
UNREACHED(size_t gpu_batch_free_memory(const GpuBatch *batch))
UNREACHED(int gpu_batch_architecture(const GpuBatch *batch))
UNREACHED(int gpu_batch_members(GpuBatch *batch))
UNREACHED(Gpu *gpu_join(GpuBatch *batch, Error *error))
UNREACHED(void gpu_close(Gpu *gpu))
UNREACHED(void gpu_reset(Gpu *gpu))
UNREACHED(bool gpu_ran_out_of_memory(const Gpu *gpu))
UNREACHED(void gpu_grow(Gpu *gpu, State *device, const size_t *rows))
UNREACHED(const char *gpu_name(const Gpu *gpu))
UNREACHED(int gpu_architecture(const Gpu *gpu))
UNREACHED(Engine gpu_engine(Gpu *gpu, const World *world))
UNREACHED(void gpu_allocate(Gpu *gpu, State *device))
UNREACHED(void gpu_upload(Gpu *gpu, const State *device, const State *host))
UNREACHED(void gpu_download(Gpu *gpu, const State *host, const State *device))
UNREACHED(Death *gpu_deaths(const Gpu *gpu))
UNREACHED(LifeLog gpu_life_log(Gpu *gpu, size_t capacity))
UNREACHED(size_t gpu_drain_life_log(Gpu *gpu, const LifeLog *log, LifeEvent *events, size_t room))
UNREACHED(void gpu_begin(Gpu *gpu))
UNREACHED(bool gpu_finish(Gpu *gpu, Error *error))
/* NOLINTEND(misc-unused-parameters) */
