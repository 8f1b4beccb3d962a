/* The presets that are compiled in, and the meaning of a SOURCE on the command line. */
#pragma once

#include "run/preset.h"

/* The Makefile generates this from presets/. It ends with a NULL name. */
typedef struct {
    const char *name, *text;
} BuiltIn;

extern const BuiltIn built_ins[];

/* World by world, with each world's showcase first. */
typedef struct {
    Preset *preset;
    size_t count;
} Catalogue;

bool catalogue_open(Catalogue *catalogue, Error *error);
void catalogue_close(Catalogue *catalogue);

/* NULL if no built-in preset has that name. */
const BuiltIn *catalogue_find(const char *name);

/* Loads a built-in preset or else a file. The caller still has to call preset_check. */
bool catalogue_load(Preset *preset, const char *source, Error *error);
