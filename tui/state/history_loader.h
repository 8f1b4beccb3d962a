/* Reads every row of a run folder's stats.csv into the charts. A long file takes a while, so it is
 * read in short turns between frames, and joined with the live statistics at the end. */
#pragma once

#include "config/preset.h"
#include "tui/state/history.h"

typedef struct HistoryLoader HistoryLoader;

/* Returns NULL if the folder has no statistics, and also sets `problem` if they cannot be read. */
HistoryLoader *history_loader_open(const char *folder, const Preset *preset, Error *problem);

/* Reads for a few milliseconds. At the end of the file it puts the rows before what the two
 * histories hold, and returns true. A row that cannot be read ends the file, and sets `problem`. */
bool history_loader_step(HistoryLoader *loader, History *by_tick, History *by_generation,
                         Error *problem);

void history_loader_close(HistoryLoader *loader);
