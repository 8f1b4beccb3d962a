/* Where a run starts from: a preset at tick 0, or a saved state. Nothing here writes to a file. */
#pragma once

#include "run/request.h"

typedef enum { SOURCE_PRESET, SOURCE_CHECKPOINT, SOURCE_FOLDER } SourceKind;

SourceKind source_kind(const char *source);

typedef struct {
    Preset preset;
    Checkpoint checkpoint; /* empty at the very start */

    /* The tick that the source has reached, where edits apply; NOT_GIVEN for a preset. It is past
     * the checkpoint if a folder has later rows, as a killed run or a sweep's run has. */
    uint64_t now;

    Error writer;         /* names the job that is running in the source folder; or empty */
    StatsExtent recorded; /* only of a folder that is to be resumed */
} Origin;

/* Loads the request's source, without its options. Of a folder, it takes the newest checkpoint that
 * opens and is not past `latest`. Free it even on failure. */
bool origin_load(Origin *origin, const Request *request, uint64_t latest, Error *error);

/* The same for a run folder that is open. */
bool origin_load_folder(Origin *origin, const Request *request, const Directory *folder,
                        uint64_t latest, Error *error);

/* The same for a folder that is to be written on, where a checkpoint must also go with stats.csv.
 */
bool origin_load_to_resume(Origin *origin, const Request *request, const Folder *folder,
                           Error *error);

/* Says which tick of a folder is used, unless that is simply the last of a stopped run. */
void origin_tell_tick(const Origin *origin, const Request *request);

/* Replays a source folder's run up to a tick, checks it against the recorded rows, and makes that
 * state the origin's checkpoint. The request's edits must not come before that tick. */
bool origin_catch_up(Origin *origin, const Request *request, uint64_t tick, Error *error);

/* Records what a new run is forked from, if anything. What a run.ini says of its own folder does
 * not pass to a run that is made from it. */
bool origin_set_parent(Origin *origin, const Request *request, Error *error);

/* Refuses a headless run that would start past its stop. */
bool origin_check_stop(const Origin *origin, const Request *request, Error *error);

/* Starts the simulation from the checkpoint, with a fresh seed if there is none. */
Sim *origin_start(Origin *origin, const Request *request, Error *error);

void origin_free(Origin *origin);
