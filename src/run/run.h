/* A simulation and its record: CSV on a stream, a run folder, or nothing. */
#pragma once

#include "run/folder.h"
#include "run/stats.h"

/* How a run's past is kept. A folder also has a checkpoint at the end of each generation. */
typedef struct {
    double seconds;  /* between checkpoints */
    uint64_t budget; /* bytes of them */
    uint64_t rewind; /* bytes of snapshots in memory, on screen */
    bool lean; /* checkpoints come only by the clock, and nothing is synced before the first */
} Keeping;

typedef struct {
    Sim *sim;
    Folder *folder; /* or NULL */
    Keeping keeping;

    /* Private. */
    FILE *csv;
    Cadence cadence;
    StatsHash stats_hash;
    uint64_t last_row, bytes_before_last_row;
    uint64_t saved_tick;
    size_t saved_edits, listed_edits; /* in the last checkpoint, and in run.ini */
    double saved_at;
} Run;

void run_record_stream(Run *run, FILE *stream);

/* Starts a record at the present tick in a claimed folder, which the run takes over. */
bool run_record_afresh(Run *run, Folder *folder, Error *error);

/* Takes up a folder's record where a checkpoint left it, with `stats_bytes` of its CSV. */
bool run_record_on(Run *run, Folder *folder, uint64_t stats_bytes, Error *error);

/* Runs at most so many ticks, and no farther than the next row or the end of a generation. A tick's
 * row is written only as the run leaves that tick, so that it shows any live edit, as a replay's
 * would. */
bool run_advance(Run *run, uint64_t ticks, Error *error);

/* Brings run.ini and the CSV up to date. */
bool run_flush(Run *run, Error *error);

/* The same, and a checkpoint too if there is a folder. */
bool run_save(Run *run, Error *error);

bool run_write_last_row(Run *run, Error *error);

/* Saves, writes the last row and lets the folder go. The simulation is left. */
bool run_finish_record(Run *run, Error *error);

/* Writes nothing more. */
void run_close(Run *run);
