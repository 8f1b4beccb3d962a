/* Checks that stored results belong to the settings that they are about to be used with. Both
 * presets must have been checked. Each message says how the recorded one differs. */
#pragma once

#include "sim/checkpoint.h"

/* The same world, seed and starting values. */
bool preset_same_start(const Preset *recorded, const Preset *wanted, Error *error);

/* The same start, schedule, stop and rows, so that the two give the same statistics. */
bool preset_same_run(const Preset *recorded, const Preset *wanted, Error *error);

/* Whether running the preset would lead to the checkpoint. If not, the message names the preset's
 * entry that differs, and how to restore it. */
bool preset_leads_to(const Preset *preset, const Checkpoint *checkpoint, Error *error);
