#include "study/sweep_plot.h"

#include "plot/gnuplot_script.h"
#include "study/summary_reader.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const Sweep *sweep;
    const Axis *axis[MAX_AXES];
    size_t dimensions;
    size_t column;
    SummaryData data;
} SweepPlot;

static SweepPlot make_plot(const Sweep *sweep)
{
    SweepPlot plot = {sweep};
    for (size_t i = 0; i < sweep->axis_count; i++) {
        if (sweep->axis[i].count > 1)
            plot.axis[plot.dimensions++] = &sweep->axis[i];
    }
    return plot;
}

size_t sweep_dimensions(const Sweep *sweep)
{
    return make_plot(sweep).dimensions;
}

static void label_axis(FILE *script, char letter, const Axis *axis)
{
    const char *unit = axis->key[0].param->unit;
    fprintf(script, "set %clabel '", letter);
    for (size_t i = 0; i < axis->key_count; i++)
        fprintf(script, "%s%s", i ? " and " : "", key_name(axis->key[i]).text);
    fprintf(script, *unit ? " (%s)'\n" : "'\n", unit);
}

static ShortText value_label(const void *context, size_t position)
{
    const Axis *axis = context;
    return param_format(axis->key[0].param, axis->value[position]);
}

static bool is_numeric_and_sorted(const Axis *axis)
{
    bool ordered =
        axis->key[0].param->type == PARAM_REAL || axis->key[0].param->type == PARAM_WHOLE;
    for (size_t i = 2; i < axis->count; i++)
        ordered &= (axis->value[i] > axis->value[i - 1]) == (axis->value[1] > axis->value[0]);
    return ordered;
}

static void write_points(FILE *script, const Axis *axis, bool has_interval)
{
    gnuplot_name_tics(script, 'x', axis->count, value_label, axis);
    fputs("plot ", script);
    if (has_interval)
        fputs("@rows using 0:'mean':'ci_low':'ci_high' with yerrorbars linestyle 1 "
              "title '95% interval', \\\n    ",
              script);
    fputs("@rows using 0:'mean' with points linestyle 1 title 'mean'\n", script);
}

static void write_curve(FILE *script, const Axis *axis, bool has_interval)
{
    double min = fmin(axis->value[0], axis->value[axis->count - 1]);
    double max = fmax(axis->value[0], axis->value[axis->count - 1]);
    if (min > 0 && axis->count > 2 && min + max > 8 * axis->value[axis->count / 2])
        fputs("set logscale x\n", script);
    fprintf(script,
            "x = 'param_%s'\nset xrange [%.15g:%.15g]\n"
            "set style fill transparent solid 0.2 noborder\nplot ",
            key_name(axis->key[0]).text, min, max);
    if (has_interval)
        fputs("for [band = 1:(kind ne 'terminal')] @rows using x:'ci_low':'ci_high' with "
              "filledcurves linestyle 1 title '95% interval', \\\n    ",
              script);
    fprintf(script, "@rows using x:'mean' with %s linestyle 1 title 'mean'\n",
            axis->count <= 50 ? "linespoints" : "lines");
}

static void write_one_axis(FILE *script, const Axis *axis, const char *name, bool has_interval)
{
    label_axis(script, 'x', axis);
    fprintf(script,
            "set ylabel '%s'\nset border 3\nset offsets 0, 0, graph 0.03, graph 0.03\n"
            "set style line 1 linewidth 1.5 pointtype 7 linecolor rgb '#%06x'\n",
            name, gnuplot_colour(HUE_BLUE));
    (is_numeric_and_sorted(axis) ? write_curve : write_points)(script, axis, has_interval);
}

static void write_heat_map(FILE *script, const Axis *down, const Axis *across, const char *name)
{
    label_axis(script, 'x', across);
    label_axis(script, 'y', down);
    gnuplot_name_tics(script, 'x', across->count, value_label, across);
    gnuplot_name_tics(script, 'y', down->count, value_label, down);
    char xy[64];
    snprintf(xy, sizeof xy, "(int($0) %% %zu):(int($0) / %zu)", across->count, across->count);
    gnuplot_heat_map(script, "@rows", xy, "column('mean')", name, across->count * down->count);
}

static bool write_plot(const void *context, FILE *script)
{
    const SweepPlot *plot = context;
    const Sweep *sweep = plot->sweep;
    const World *world = sweep->base.world;
    const char *name = world->columns.row[plot->column].name;
    char title[256];
    snprintf(title, sizeof title, "%s, %" PRIu64 " replicate%s, %s", world->name, sweep->replicates,
             sweep->replicates > 1 ? "s" : "", sweep_describe_window(sweep).text);
    gnuplot_begin(script, name, title, false);
    fprintf(script, "set key autotitle columnhead\nrows = \"'data.csv' every %zu::%zu\"\n",
            world->columns.count, plot->column);
    double max = plot->data.max[plot->column];
    double margin = fmax(0.01 * max, 1);
    if (plot->data.min[plot->column] == max) /* gnuplot warns of an empty range */
        fprintf(script, "set %srange [%g:%g]\n", plot->dimensions == 1 ? "y" : "cb", max - margin,
                max + margin);
    if (plot->dimensions == 1)
        write_one_axis(script, plot->axis[0], name, plot->data.has_interval[plot->column]);
    else
        write_heat_map(script, plot->axis[0], plot->axis[1], name);
    return true;
}

static bool add_scripts(PlotFolder *plots, SweepPlot *plot, Error *error)
{
    const World *world = plot->sweep->base.world;
    for (; plot->column < world->columns.count; plot->column++) {
        if (!isnan(plot->data.max[plot->column]) &&
            !plot_folder_add_script(plots, world->columns.row[plot->column].name, write_plot, plot,
                                    error))
            return false;
    }
    return true;
}

bool sweep_plot(PlotFolder *plots, const Sweep *sweep, Error *error)
{
    SweepPlot plot = make_plot(sweep);
    if (plot.dimensions < 1 || plot.dimensions > 2)
        return error_input(error, "plots need one or two varied parameters, and %s has %zu",
                           sweep->directory.path.text, plot.dimensions);
    bool added = summary_read(&plot.data, sweep, error) &&
                 plot_folder_save(plots, "data.csv", file_put_text, plot.data.csv, error) &&
                 add_scripts(plots, &plot, error);
    free(plot.data.csv);
    return added && plot_folder_draw(plots, error);
}
