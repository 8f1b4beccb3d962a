/* Writes a run's statistics as CSV: to a stream, or into a run folder beside its run.ini. */
#pragma once

#include "run/sim.h"

typedef struct {
    FILE *csv;          /* NULL if nothing is recorded */
    const char *folder; /* NULL for a stream */
    uint64_t every;
    bool from_start; /* tick 0 has a row */
    uint64_t last_row;
    size_t edits_saved;
} Recorder;

/* Each writes the header. A folder is made if need be, and one that holds a run is refused. */
void recorder_open_stream(Recorder *recorder, FILE *stream, const Sim *sim);
bool recorder_open_folder(Recorder *recorder, const char *folder, const Sim *sim, Error *error);

/* Runs at most so many ticks, and no farther than the next row. A tick's row is written only as
 * the run leaves that tick, so that it includes any live edit, as a replay's would. */
bool recorder_advance(Recorder *recorder, Sim *sim, uint64_t ticks, Error *error);

/* Brings the files up to date. */
bool recorder_flush(Recorder *recorder, const Sim *sim, Error *error);

/* Writes the last row. With no `sim`, as after a failure, it only closes the files. */
bool recorder_close(Recorder *recorder, Sim *sim, Error *error);
