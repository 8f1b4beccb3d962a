/* Reads and writes presets as INI text. */
#pragma once

#include "base/files.h"
#include "config/preset.h"

enum { MAX_PRESET_BYTES = 256 << 20 };

/* `text` must have a NUL after its `size` bytes. On failure the preset is left empty. The caller
 * still has to call preset_check. */
bool preset_parse(Preset *preset, const char *name, const char *text, size_t size, Error *error);

/* Like preset_parse, but reads the text from a file. */
bool preset_read(Preset *preset, const Directory *directory, const char *name, Error *error);

/* Makes a preset that has a world's defaults. Free it even on failure. */
bool preset_of_world(Preset *preset, const World *world, const char *name, Error *error);

/* Builds and checks the preset of a world's trial, with seed 1. Free it even on failure. */
bool preset_of_trial(Preset *preset, const World *world, const Trial *trial, Error *error);

/* Writes every parameter, so that the file gives the same run even if a default changes. */
void preset_write(const Preset *preset, FILE *file);

/* preset_write as a FileWriter. */
bool preset_put(const void *preset, FILE *file);

/* Writes the preset to a file, replacing it atomically. */
bool preset_save(const Preset *preset, const Directory *directory, const char *name, Error *error);
