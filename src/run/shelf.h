/* The checkpoints of a run folder. */
#pragma once

#include "run/checkpoint.h"
#include "run/files.h"

typedef struct {
    uint64_t tick, bytes;
} Shelved;

typedef struct {
    const Directory *folder; /* of the run; it must outlive the shelf */
    Shelved *item;           /* oldest first */
    size_t count;
} Shelf;

/* Lists them, and changes nothing. */
bool shelf_open(Shelf *shelf, const Directory *folder, Error *error);
void shelf_close(Shelf *shelf);

/* The checkpoint's path within the run folder. */
Word shelf_name(uint64_t tick);

/* Adds one, and then thins the rest to `budget` bytes, as evenly as it can. The oldest and the two
 * newest always stay. */
bool shelf_add(Shelf *shelf, const Checkpoint *checkpoint, uint64_t budget, Error *error);

/* Renames those after a tick, which a resumed run has passed over, so that they are not tried
 * again. */
void shelf_set_aside_after(Shelf *shelf, uint64_t tick);

/* Deletes them all. */
void shelf_clear(Shelf *shelf);
