/* Where a run starts from: a preset at tick 0, or a saved state. Nothing here writes to a file. */
#pragma once

#include "store/request.h"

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
} RunSource;

/* Loads the request's source, without its options. Of a folder, it takes the newest checkpoint that
 * opens and is not past `latest`. Free it even on failure. */
bool run_source_load(RunSource *run_source, const Request *request, uint64_t latest, Error *error);

/* The same for a run folder that is open. */
bool run_source_load_folder(RunSource *run_source, const Request *request, const Directory *folder,
                            uint64_t latest, Error *error);

/* The same for a folder that is to be written on, where a checkpoint must also go with stats.csv.
 */
bool run_source_load_to_resume(RunSource *run_source, const Request *request, const Folder *folder,
                               Error *error);

/* Says which tick of a folder is used, unless that is simply the last of a stopped run. */
void run_source_tell_tick(const RunSource *run_source, const Request *request);

/* Replays a source folder's run up to a tick, checks it against the recorded rows, and makes that
 * state the origin's checkpoint. The request's edits must not come before that tick. */
bool run_source_catch_up(RunSource *run_source, const Request *request, uint64_t tick,
                         Error *error);

/* Records what a new run is forked from, if anything. What a run.ini says of its own folder does
 * not pass to a run that is made from it. */
bool run_source_set_parent(RunSource *run_source, const Request *request, Error *error);

/* Refuses a headless run that would start past its stop. */
bool run_source_check_stop(const RunSource *run_source, const Request *request, Error *error);

/* Starts the simulation from the checkpoint, with a fresh seed if there is none. */
Sim *run_source_start(RunSource *run_source, const Request *request, Error *error);

void run_source_free(RunSource *run_source);
