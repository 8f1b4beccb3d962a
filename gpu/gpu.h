/* The C interface of the GPU back end. A build without CUDA has no GPU to count or open.
 *
 * A Gpu is one simulation's share of a card: its arrays, and a queue of its work. The Gpus of one
 * GpuBatch share each kernel launch. Each belongs to a thread of its own, and their work is
 * launched when all of those threads are waiting for results.
 *
 * Errors are sticky: after a failure every call does nothing, and gpu_finish reports it. */
#pragma once

#include "core/world.h"

typedef struct Gpu Gpu;
typedef struct GpuBatch GpuBatch;

/* The most Gpus in one batch. */
enum { MAX_BATCH_SIZE = 1024 };

/* The most rows of statistics that can gather on the card between two waits. */
enum { MAX_GATHERED_ROWS = 64 };

/* 0 if there is no driver. */
C_LINKAGE int gpu_count(void);

/* `device` counts among those that CUDA_VISIBLE_DEVICES shows. Returns NULL with the reason. */
C_LINKAGE GpuBatch *gpu_batch_open(int device, Error *error);

/* Its Gpus must have been closed. */
C_LINKAGE void gpu_batch_close(GpuBatch *batch);

/* The card's free bytes when the batch was opened. */
C_LINKAGE size_t gpu_batch_free_memory(const GpuBatch *batch);

/* The card's compute capability, such as 90. */
C_LINKAGE int gpu_batch_architecture(const GpuBatch *batch);

/* The Gpus that have joined, and have not yet freed their memory. */
C_LINKAGE int gpu_batch_members(GpuBatch *batch);

/* Adds a Gpu to the batch. From now on, the others wait for it until it waits or is closed. */
C_LINKAGE Gpu *gpu_join(GpuBatch *batch, Error *error);

/* Opens a Gpu that has a batch to itself. */
C_LINKAGE Gpu *gpu_open(int device, Error *error);

/* Frees its arrays too. */
C_LINKAGE void gpu_close(Gpu *gpu);

/* Readies it for another simulation, and forgets any failure. Its memory is kept for reuse. */
C_LINKAGE void gpu_reset(Gpu *gpu);

C_LINKAGE const char *gpu_name(const Gpu *gpu);
C_LINKAGE int gpu_architecture(const Gpu *gpu);
C_LINKAGE bool gpu_ran_out_of_memory(const Gpu *gpu);

C_LINKAGE Engine gpu_engine(Gpu *gpu, const World *world);

/* Gives a created state zeroed arrays on the device, which replace any from an earlier call. */
C_LINKAGE void gpu_allocate(Gpu *gpu, State *device);

/* Moves a state into arrays with more rows, without the host. Scratch arrays become zero. */
C_LINKAGE void gpu_grow(Gpu *gpu, State *device, const size_t *rows);

/* These copy every array that is not scratch. A download is complete after gpu_finish. */
C_LINKAGE void gpu_upload(Gpu *gpu, const State *device, const State *host);
C_LINKAGE void gpu_download(Gpu *gpu, const State *host, const State *device);

/* Device memory for a DeathWatch's records, initially zero. */
C_LINKAGE Death *gpu_deaths(const Gpu *gpu);

/* Returns an empty log on the device, in place of any earlier one. */
C_LINKAGE LifeLog gpu_life_log(Gpu *gpu, size_t capacity);

/* Waits, empties the log, and returns how many events it had. It copies at most `room` of them. */
C_LINKAGE size_t gpu_drain_life_log(Gpu *gpu, const LifeLog *log, LifeEvent *events, size_t room);

/* A thread calls this before it gives the Gpu work, and gpu_finish before it uses the results. */
C_LINKAGE void gpu_begin(Gpu *gpu);
C_LINKAGE bool gpu_finish(Gpu *gpu, Error *error);
