/* The presets that have names: those compiled in, and the user's own under XDG_CONFIG_HOME. */
#pragma once

#include "base/path.h"
#include "config/preset.h"

/* The Makefile generates this from presets/. It ends with a NULL name. */
typedef struct {
    const char *name, *text;
} BuiltIn;

extern const BuiltIn built_ins[];

typedef struct {
    Preset preset; /* of a file that cannot be read, only a name and the cause as its description */
    char *path;    /* NULL if it is built in */
} Listing;

/* The built-in ones world by world, with each world's showcase first; then the user's. */
typedef struct {
    Listing *listing;
    size_t count;
} Catalogue;

bool catalogue_open(Catalogue *catalogue, Error *error);
void catalogue_close(Catalogue *catalogue);

/* The heading above a listing, or NULL if it is under the same as the one before. */
const char *catalogue_heading(const Catalogue *catalogue, size_t position, char *text, size_t size);

/* NULL if no built-in preset has that name. */
const BuiltIn *catalogue_find(const char *name);

/* Finds a world by its name. If the name is a preset's, the message names that preset's world. */
const World *catalogue_find_world(const char *name, Error *error);

/* Where the user's own preset of this name would be. */
Path catalogue_own_path(const char *name);

/* Loads a built-in preset, or else a file, or else one of the user's. The caller still has to call
 * preset_check. */
bool catalogue_load(Preset *preset, const char *source, Error *error);

/* Saves a preset among the user's, under a new name that begins as its own. */
bool catalogue_add(const Preset *preset, ShortText *name, Path *path, Error *error);
