/* Finds presets by name: the built-in presets, and the user's under XDG_CONFIG_HOME. */
#pragma once

#include "base/path.h"
#include "config/preset.h"

/* The Makefile generates built_ins from presets/. The array ends with a NULL name. */
typedef struct {
    const char *name, *text;
} BuiltIn;

extern const BuiltIn built_ins[];

typedef struct {
    Preset preset; /* for an invalid file, the description is the error message */
    char *path;    /* NULL if it is built in */
} Listing;

/* Built-in presets come first, by world, each main preset leading. The examples of one-file
 * worlds follow, and then the user's presets. */
typedef struct {
    Listing *listing;
    size_t count;
} Catalogue;

bool catalogue_open(Catalogue *catalogue, Error *error);
void catalogue_close(Catalogue *catalogue);

/* The heading to show above a listing, or NULL if it is in the same group as the previous one. */
const char *catalogue_heading(const Catalogue *catalogue, size_t position, char *text, size_t size);

/* Returns NULL if no built-in preset has that name. */
const BuiltIn *catalogue_find(const char *name);

/* Finds a world by name, or builds a FILE.c. If the name is that of a preset, the error names the
 * preset's world. */
const World *catalogue_find_world(const char *name, Error *error);

/* The path of the user's preset with this name, whether or not the file exists. */
Path catalogue_own_path(const char *name);

/* Loads `source`, trying it as a built-in name, then as a path, then as the name of a user's
 * preset, and then as an example. A FILE.c is trusted and built. The caller still has to call
 * preset_check. */
bool catalogue_load(Preset *preset, const char *source, Error *error);

/* Saves a preset in the user's folder as STEM-N, with the first free N. Sets `name` and `path`. */
bool catalogue_add(const Preset *preset, ShortText *name, Path *path, Error *error);
