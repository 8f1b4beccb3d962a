/* A simulation and its record: CSV on a stream, a run folder, or nothing. */
#pragma once

#include "sim/sim.h"
#include "store/run_folder.h"
#include "store/stats_writer.h"

#include <sys/stat.h>

/* How a run's past is kept. A folder also has a checkpoint at the end of each generation. */
typedef struct {
    double seconds;  /* between checkpoints */
    uint64_t budget; /* bytes of them */
    uint64_t rewind; /* bytes of snapshots in memory, on screen */
    bool lean; /* checkpoints come only by the clock, and nothing is synced before the first */
} SaveOptions;

typedef struct {
    Sim *sim;
    Folder *folder; /* or NULL */
    SaveOptions save_options;

    /* The tick that the source had reached, if the simulation had to start from before it. */
    uint64_t replay_until;

    /* Something that the user should be told while the run goes on, or empty. */
    Error warning;

    /* Private. */
    StatsWriter *stats;
    RowInterval row_interval;
    struct stat preset_file; /* run.ini, as this process last wrote it */
    bool preset_was_edited;  /* by another program since then */
    bool preset_is_pending;  /* the options of a resume are not in run.ini yet */
    uint64_t saved_tick;
    size_t saved_edits, listed_edits; /* in the last checkpoint, and in run.ini */
    double saved_at;
    Report report;
    size_t reported_edits;
    bool has_report;
} Run;

bool run_record_on_stdout(Run *run, Error *error);

/* Starts a record at the present tick in a claimed folder, which the run takes over. */
bool run_record_afresh(Run *run, Folder *folder, Error *error);

/* Takes up a folder's record where a checkpoint left it, which is after `stats_bytes` of its CSV.
 * The `recorded` rows beyond that are kept, and compared with the run's as it catches up. */
bool run_record_on(Run *run, Folder *folder, uint64_t stats_bytes, StatsExtent recorded,
                   Error *error);

/* Whether the folder has rows from later than the present tick, so that an edit would contradict
 * them. */
bool run_is_catching_up(const Run *run);

/* As sim_report, but the rows and the viewers share one tally of each tick. */
bool run_report(Run *run, Report *report, Error *error);

/* Runs at most so many ticks, and no farther than the next row or the end of a generation. A tick's
 * row is written only as the run leaves that tick, so that it shows any live edit, as a replay's
 * would. */
bool run_advance(Run *run, uint64_t ticks, Error *error);

/* Brings run.ini and the CSV up to date. */
bool run_flush(Run *run, Error *error);

/* The same, and a checkpoint too if there is a folder. */
bool run_save(Run *run, Error *error);

/* Writes the last row and closes the CSV. The folder is still held. */
bool run_finish_stats(Run *run, Error *error);

/* Saves, finishes the CSV and lets the folder go. The simulation is left. */
bool run_finish_record(Run *run, Error *error);

/* Writes nothing more. */
void run_close(Run *run);
