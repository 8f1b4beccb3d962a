/* Checks that stored results match the settings they are about to be used with. Both presets must
 * have passed preset_check. On a mismatch, the error says how the recorded preset differs. */
#pragma once

#include "sim/checkpoint.h"

/* Whether the presets have the same world, seed and starting values. */
bool preset_same_start(const Preset *recorded, const Preset *wanted, Error *error);

/* Whether start, schedule, stop and row settings all match, so that the statistics will too. */
bool preset_same_run(const Preset *recorded, const Preset *wanted, Error *error);

/* Whether running the preset would reproduce the checkpoint. If not, the error names the preset
 * entry that differs and says how to restore it. */
bool preset_matches_checkpoint(const Preset *preset, const Checkpoint *checkpoint, Error *error);
