/* Loads what a run starts from: a preset, a checkpoint or a run folder. It writes no files. */
#pragma once

#include "store/run_request.h"

typedef enum { SOURCE_PRESET, SOURCE_CHECKPOINT, SOURCE_FOLDER } SourceKind;

SourceKind source_kind(const char *name);

typedef struct {
    Preset preset;
    Checkpoint checkpoint; /* empty if the run starts from tick 0 */

    /* The tick that the source has reached, where new edits apply; NOT_GIVEN for a preset. It is
     * past the checkpoint if a folder has later rows, as after a kill or in a sweep. */
    uint64_t now;

    Error writer;         /* names the job that is writing to the source folder, or is empty */
    StatsExtent recorded; /* set only by run_source_load_to_resume */
} RunSource;

/* Loads the request's source without applying its options. From a folder, it loads the newest
 * usable checkpoint that is not after tick `latest`. Call run_source_free even on failure. */
bool run_source_load(RunSource *source, const Request *request, uint64_t latest, Error *error);

/* Like run_source_load, for a run folder that is already open. */
bool run_source_load_folder(RunSource *source, const Request *request, const Directory *folder,
                            uint64_t latest, Error *error);

/* Like run_source_load, for a folder to append to. The checkpoint must also match stats.csv. */
bool run_source_load_to_resume(RunSource *source, const Request *request, const Folder *folder,
                               Error *error);

/* Tells the user which tick of a folder is used, unless it is a stopped run's final checkpoint. */
void run_source_notify_tick(const RunSource *source, const Request *request);

/* Replays a source folder's run up to `tick`, checks it against a recorded row, and stores that
 * state in source->checkpoint. The request's edits must not come before `tick`. */
bool run_source_catch_up(RunSource *source, const Request *request, uint64_t tick, Error *error);

/* Records in the preset what the new run is forked from, if anything, and clears the run.ini
 * entries that describe only the source's own folder, and its `until`. */
bool run_source_set_parent(RunSource *source, const Request *request, Error *error);

/* Refuses a headless run that would start past its stop. */
bool run_source_check_stop(const RunSource *source, const Request *request, Error *error);

/* Gives the preset a seed if it has none, and returns whether it did. */
bool run_source_choose_seed(RunSource *source);
void run_source_notify_seed(const RunSource *source, const Request *request);

/* Starts the simulation from the checkpoint, if any. Picks a seed if the preset has none. */
Sim *run_source_start(RunSource *source, const Request *request, Error *error);

void run_source_free(RunSource *source);
