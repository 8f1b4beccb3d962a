/* Reads a run folder's stats.csv into the charts. A long file takes a while, so it is read in short
 * steps between frames, and joined with the live statistics at the end. */
#pragma once

#include "config/preset.h"
#include "tui/state/chart_history.h"

typedef struct HistoryLoader HistoryLoader;

/* Returns NULL if the folder has no statistics. If they are unreadable, also sets `problem`. */
HistoryLoader *history_loader_open(const char *folder, const Preset *preset, Error *problem);

/* Reads for a few milliseconds. At the end of the file, prepends its rows to the two histories and
 * returns true. An unreadable row counts as the end of the file, and sets `problem`. */
bool history_loader_step(HistoryLoader *loader, History *by_tick, History *by_generation,
                         Error *problem);

void history_loader_close(HistoryLoader *loader);
