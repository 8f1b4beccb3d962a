/* The files of agents that a preset uses. A preset that is written out holds their text, so a run
 * does not depend on the files afterwards. */
#pragma once

#include "config/preset.h"

#include <stdio.h>

/* Makes the run start from a file's agents, in place of any earlier such file. A kind whose number
 * is fixed takes that number from the file, unless it was given in the same place as the file. */
bool preset_start_from(Preset *preset, const AgentFile *file, int line, Error *error);

/* Writes an [agents NAME] section for each file. */
void preset_write_agents(const Preset *preset, FILE *file);
