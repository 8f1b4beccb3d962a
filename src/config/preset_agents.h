/* The files of agents that a preset uses. A preset that is written out holds their text, so a run
 * does not depend on the files afterwards. */
#pragma once

#include "config/preset.h"

#include <stdio.h>

/* Finds the file that an entry names: one that the preset holds, or else a path. A relative path
 * starts from the folder of `relative_to`, or from the working directory if that is NULL. */
const AgentFile *preset_find_agents(const Preset *preset, const char *name, const char *relative_to,
                                    Error *error);

/* Makes the preset hold a file that no entry of its own may name, as a sweep's start.ini does. */
bool preset_hold_agents(Preset *preset, const AgentFile *file, Error *error);

/* Makes the run start from a file's agents, in place of any earlier such file. A kind whose number
 * is fixed takes that number from the file, unless it was given in the same place as the file. */
bool preset_start_from(Preset *preset, const AgentFile *file, int line, Error *error);

/* Gives the preset's world the strains of all its files. */
bool preset_update_strains(Preset *preset, Error *error);

/* Writes an [agents NAME] section for each file. */
void preset_write_agents(const Preset *preset, FILE *file);
