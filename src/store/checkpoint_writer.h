/* Writes a run's checkpoint, either at once or on another thread while a GPU works on. */
#pragma once

#include "base/append_file.h"
#include "store/checkpoint_store.h"

typedef struct {
    Checkpoint checkpoint;
    const AppendFile *stats; /* the checkpoint refers to its rows, so they reach the disk first */
    CheckpointStore *store;
    uint64_t budget;
} CheckpointJob;

bool checkpoint_job_run(const CheckpointJob *job, Error *error);

typedef struct CheckpointWriter CheckpointWriter;

/* Runs the job on a copy of its checkpoint. Returns false if there is no memory or thread for that.
 * Until the writer is finished, the store must not be used, and the file must stay open. */
bool checkpoint_writer_start(CheckpointWriter **writer, const CheckpointJob *job);

/* Waits for the writer, if there is one, and sets it to NULL. Fails if its job failed. */
bool checkpoint_writer_finish(CheckpointWriter **writer, Error *error);
