/* The files of a run folder: run.ini, which replays the run, and stats.csv. */
#pragma once

#include "run/preset.h"

/* Makes the folder and its parents if need be, writes run.ini, and returns stats.csv open for
 * writing. A folder that already has either file is refused untouched. */
FILE *folder_create(const char *folder, const Preset *preset, Error *error);

/* Replaces run.ini by renaming, so that there is always a whole one. */
bool folder_save_preset(const char *folder, const Preset *preset, Error *error);
