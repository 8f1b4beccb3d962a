/* Presets as INI text. */
#pragma once

#include "base/files.h"
#include "config/preset.h"

enum { MAX_PRESET_BYTES = 256 << 20 };

/* `text` has a NUL after its `size` bytes. On failure the preset is left empty. The caller still
 * has to call preset_check. */
bool preset_parse(Preset *preset, const char *name, const char *text, size_t size, Error *error);

/* The same, from a file. */
bool preset_read(Preset *preset, const Directory *directory, const char *name, Error *error);

/* With seed 1, and checked. Free it even on failure. */
bool preset_of_trial(Preset *preset, const World *world, const Trial *trial, Error *error);

/* Writes every parameter, so that the file gives the same run even if a default changes. */
void preset_write(const Preset *preset, FILE *file);

/* The same as a FileWriter. */
bool preset_put(const void *preset, FILE *file);

/* The same to a file, whole or not at all. */
bool preset_save(const Preset *preset, const Directory *directory, const char *name, Error *error);

/* The same in memory, for the caller to free. */
char *preset_text(const Preset *preset, size_t *size, Error *error);
