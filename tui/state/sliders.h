/* The state of the sliders: one for each row of a world's parameter table. */
#pragma once

#include "core/world.h"

enum { REMEMBERED_STEPS = 256 };

typedef struct {
    size_t row;
    int steps;
    double from, to;
} SliderStep;

typedef struct {
    const World *world;
    Params shown;
    Params restart; /* for a restart: the starting values, with the user's changes since */
    Params preset;  /* the values before any --set; a slider that differs counts as changed */

    /* The list. */
    size_t chosen; /* a row of the table */
    bool changed_first;
    ShortText filter; /* unless it is empty, only the sliders that match it are listed */

    /* Private. The latest steps, which opposite steps undo. */
    SliderStep step[REMEMBERED_STEPS];
    size_t step_count;
} Sliders;

Sliders sliders_open(const World *world, const Params *start);

bool sliders_is_changed(const Sliders *sliders, size_t row);

/* The rows that are listed, in order. */
typedef struct {
    size_t count;
    size_t position; /* of the chosen row; 0 if it is not listed */
    size_t row[MAX_PARAMS];
} SliderList;

SliderList sliders_list(const Sliders *sliders);

/* Moves down the list. A single step wraps around, and a longer one stops at the end. */
void sliders_choose(Sliders *sliders, int down);

/* Sets the filter, and chooses the best match: by the start of the name, the name, or the help. */
void sliders_search(Sliders *sliders, const char *text);

void sliders_copy_list(Sliders *to, const Sliders *from);

/* The next four functions apply to the chosen slider. */
const Param *sliders_param(const Sliders *sliders);
ShortText sliders_range(const Sliders *sliders); /* includes the unit */

/* Returns false if the value is unchanged, or if it conflicts with others, which sets `cause`. */
bool sliders_set(Sliders *sliders, double value, Error *cause);

/* Like sliders_set, for the next round number. `steps` gives the direction, and the size in fine
 * steps. A step that is the opposite of the last one goes back to exactly the earlier value. */
bool sliders_step(Sliders *sliders, int steps, Error *cause);

/* Copies the simulation's live parameters, which a schedule may have changed. */
void sliders_sync(Sliders *sliders, const Params *running);
