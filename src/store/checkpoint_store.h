/* Lists, adds and prunes the checkpoint files of a run folder. */
#pragma once

#include "base/files.h"
#include "store/checkpoint_file.h"

typedef struct {
    uint64_t tick, bytes;
} StoredCheckpoint;

typedef struct {
    const Directory *folder; /* the run folder, which must outlive the store */
    StoredCheckpoint *item;  /* oldest first */
    size_t count;
} CheckpointStore;

/* Lists the folder's checkpoints without changing any file. */
bool checkpoint_store_open(CheckpointStore *store, const Directory *folder, Error *error);
void checkpoint_store_close(CheckpointStore *store);

/* Returns 0 if there is no checkpoint. */
uint64_t checkpoint_store_newest_tick(const CheckpointStore *store);

/* Takes an item out of the list. Its file is not touched. */
void checkpoint_store_unlist(CheckpointStore *store, StoredCheckpoint *item);

/* The checkpoint's path within the run folder. */
ShortText checkpoint_store_name(uint64_t tick);

/* Saves a checkpoint, then deletes others until the total fits in `budget` bytes, keeping the rest
 * as evenly spaced as possible. The oldest and the two newest are always kept. */
bool checkpoint_store_add(CheckpointStore *store, const Checkpoint *checkpoint, uint64_t budget,
                          Error *error);

/* Renames the checkpoints after `tick` to *.passed. A resumed run has skipped them as unusable, and
 * they should not be tried again. */
void checkpoint_store_set_aside_after(CheckpointStore *store, uint64_t tick);

/* Deletes all the checkpoint files. */
void checkpoint_store_clear(CheckpointStore *store);
