/* A simulation and its recording, which goes to a run folder, to stdout as CSV, or nowhere. */
#pragma once

#include "sim/sim.h"
#include "store/checkpoint_writer.h"
#include "store/run_folder.h"
#include "store/stats_writer.h"

#include <sys/stat.h>

/* Checkpoint and snapshot settings. Unless `minimal`, a generation ends with a checkpoint. */
typedef struct {
    double seconds;         /* between checkpoints */
    uint64_t budget;        /* bytes of checkpoints on disk */
    uint64_t rewind_budget; /* bytes of in-memory snapshots, for rewinding on screen */
    bool minimal;           /* checkpoint only every `seconds`, and sync nothing before the first */
} SaveOptions;

typedef struct {
    Sim *sim;
    Folder *folder; /* or NULL */
    SaveOptions save_options;

    /* The tick that the source had reached, if the simulation had to start from an earlier one. */
    uint64_t replay_until;

    /* A warning to show to the user while the run continues, or empty. */
    Error warning;

    /* Private. */
    StatsWriter *stats;
    CheckpointWriter *writer; /* NULL unless a checkpoint has been started in the background */
    RowInterval row_interval;
    struct stat preset_stat; /* run.ini, as this process last wrote it */
    bool preset_was_edited;  /* another program has changed run.ini since then */
    bool preset_is_pending;  /* the options of a resume are not in run.ini yet */
    uint64_t saved_tick;
    size_t saved_edits, preset_edits; /* edit counts of the last checkpoint and of run.ini */
    double saved_at;
} Run;

bool run_record_on_stdout(Run *run, Error *error);

/* Starts recording at the current tick in a claimed folder. The run takes ownership of it. */
bool run_start_recording(Run *run, Folder *folder, Error *error);

/* Continues a folder's recording from a checkpoint that covers the first `stats_bytes` of its CSV.
 * The `recorded` rows after that are kept, and compared with the new rows as the run catches up. */
bool run_resume_recording(Run *run, Folder *folder, uint64_t stats_bytes, StatsExtent recorded,
                          Error *error);

/* Whether the folder has rows from after the current tick, which an edit would contradict. */
bool run_is_catching_up(const Run *run);

/* Runs up to `ticks` ticks, stopping early at the end of a generation, and at the next row or on a
 * GPU at the end of a block of rows. A tick's row is written only when the run leaves that tick, so
 * that the row reflects any live edit made there, as it would in a replay. */
bool run_advance(Run *run, uint64_t ticks, Error *error);

/* Brings run.ini and the CSV up to date. */
bool run_flush(Run *run, Error *error);

/* Like run_flush, and also writes a checkpoint if the run has a folder. */
bool run_save(Run *run, Error *error);

/* Writes the last row and closes the CSV. The folder stays locked. */
bool run_finish_stats(Run *run, Error *error);

/* Saves, finishes the CSV and releases the folder. The simulation stays open. */
bool run_finish_recording(Run *run, Error *error);

/* Releases the folder and closes the simulation, without saving or flushing. */
void run_close(Run *run);
