/* The gnuplot script for one of a world's figures. */
#pragma once

#include "run/preset.h"

/* What a run folder's stats.csv holds. */
typedef struct {
    uint64_t rows; /* whole ones */
    uint64_t first_tick, last_tick;
    bool filled[MAX_COLUMNS]; /* the column has a value somewhere */
} Survey;

bool figure_survey(const char *folder, const World *world, Survey *survey, Error *error);

/* Whether there is anything to draw. */
bool figure_has_data(const Figure *figure, const World *world, const Survey *survey);

void figure_write(FILE *script, const Figure *figure, const Preset *preset, const char *title,
                  const Survey *survey);
