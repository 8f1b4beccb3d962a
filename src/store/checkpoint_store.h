/* The checkpoints of a run folder. */
#pragma once

#include "base/files.h"
#include "store/checkpoint_file.h"

typedef struct {
    uint64_t tick, bytes;
} StoredCheckpoint;

typedef struct {
    const Directory *folder; /* of the run; it must outlive the shelf */
    StoredCheckpoint *item;  /* oldest first */
    size_t count;
} CheckpointStore;

/* Lists them, and changes nothing. */
bool checkpoint_store_open(CheckpointStore *checkpoints, const Directory *folder, Error *error);
void checkpoint_store_close(CheckpointStore *checkpoints);

/* The checkpoint's path within the run folder. */
ShortText checkpoint_store_name(uint64_t tick);

/* Adds one, and then thins the rest to `budget` bytes, as evenly as it can. The oldest and the two
 * newest always stay. */
bool checkpoint_store_add(CheckpointStore *checkpoints, const Checkpoint *checkpoint,
                          uint64_t budget, Error *error);

/* Renames those after a tick, which a resumed run has passed over, so that they are not tried
 * again. */
void checkpoint_store_set_aside_after(CheckpointStore *checkpoints, uint64_t tick);

/* Deletes them all. */
void checkpoint_store_clear(CheckpointStore *checkpoints);
