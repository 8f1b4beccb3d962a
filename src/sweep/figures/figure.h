/* What the kinds of figure of a sweep share. Each kind writes one file of data from one of the
 * result files, and one script for each statistic. */
#pragma once

#include "sweep/figures/result_reader.h"

typedef struct {
    const Sweep *sweep;
    Statistics statistics;
    size_t axis[MAX_AXES]; /* those that have several values */
    size_t dimensions;
    ResultRange range; /* of the kind's result file */

    /* The script that is being written. */
    size_t statistic;
    ShortText name;
    char title[256];
} SweepFigure;

typedef struct {
    Output source;
    const char *prefix; /* of the scripts' names */
    const char *data_file;
    bool (*write_data)(const SweepFigure *figure, void *state, FILE *file, Error *error);
    void (*write_script)(const SweepFigure *figure, const void *state, FILE *script);
    size_t state_size; /* the state starts zeroed, and passes from the data to the scripts */
} FigureKind;

extern const FigureKind grid_figure, panels_figure, scatter_figure, refined_figure, courses_figure,
    contrasts_figure;

/* Whether the sweep has refined values, and few enough curves to show in one plot. */
bool refined_figure_fits(const Sweep *sweep);

static inline const Axis *figure_axis(const SweepFigure *figure, size_t dimension)
{
    return &figure->sweep->axis[figure->axis[dimension]];
}

/* The column of the current statistic's mean, in a row that has `leading` columns and then those of
 * results_write_intervals. The ends of the interval follow it. */
static inline size_t figure_column(const SweepFigure *figure, size_t leading)
{
    return leading + 1 + 3 * figure->statistic;
}

/* Whether item `index` is among `kept` that are evenly spread over `count`, with both ends. */
bool figure_keeps(uint64_t index, uint64_t count, uint64_t kept);

/* Writes a string expression that names the values in a ResultRecord's label. */
void figure_write_keys(FILE *script, const SweepFigure *figure);

/* These set up the scale "x" or "y". The second labels it, and places values by axis_position.
 * The third puts a list's values at 0, 1, 2 and so on, even if they are numbers. */
void figure_label_axis(FILE *script, char letter, const Axis *axis);
void figure_set_axis(FILE *script, char letter, const Axis *axis);
void figure_name_values(FILE *script, char letter, const Axis *axis);
