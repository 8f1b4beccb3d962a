/* A curve with a band if one listed axis has several values, and a heat map if two do. */
#include "plot/gnuplot_script.h"
#include "sweep/figures/figure.h"

typedef struct {
    const SweepFigure *figure;
    FILE *file;
} Copy;

static void copy_record(void *context, const ResultRecord *record)
{
    const Copy *copy = context;
    const Sweep *sweep = copy->figure->sweep;
    Combination combination = sweep_combination(sweep, record->number);
    for (size_t i = 0; i < copy->figure->statistics.count; i++) {
        for (size_t axis = 0; axis < sweep->axis_count; axis++)
            fprintf(copy->file, "%s,",
                    axis_format(&sweep->axis[axis], 0, combination.value[axis]).text);
        fputs(copy->figure->statistics.name[i], copy->file);
        const Interval *interval = &record->statistic[i];
        output_end_with_numbers(copy->file,
                                (double[]){interval->mean, interval->low, interval->high}, 3);
    }
}

static bool write_data(const SweepFigure *figure, void *state UNUSED, FILE *file, Error *error)
{
    for (size_t i = 0; i < figure->sweep->axis_count; i++)
        fprintf(file, "param_%s,", key_name(figure->sweep->axis[i].key[0]).text);
    fputs("statistic,mean,ci_low,ci_high\n", file);
    return results_visit(figure->sweep, SUMMARY_CSV, copy_record, &(Copy){figure, file}, error);
}

static bool is_numeric_and_sorted(const Axis *axis)
{
    bool ordered = axis_is_numeric(axis);
    for (size_t i = 2; i < axis->count; i++)
        ordered &= (axis->value[i].number > axis->value[i - 1].number) ==
                   (axis->value[1].number > axis->value[0].number);
    return ordered;
}

static void write_points(FILE *script, const Axis *axis, bool has_interval)
{
    figure_name_values(script, 'x', axis);
    fputs("plot ", script);
    if (has_interval)
        fputs("@rows using 0:'mean':'ci_low':'ci_high' with yerrorbars linestyle 1 "
              "title '95% interval', \\\n    ",
              script);
    fputs("@rows using 0:'mean' with points linestyle 1 title 'mean'\n", script);
}

static void write_curve(FILE *script, const Axis *axis, bool has_interval)
{
    double min = fmin(axis->value[0].number, axis->value[axis->count - 1].number);
    double max = fmax(axis->value[0].number, axis->value[axis->count - 1].number);
    if (min > 0 && axis->count > 2 &&
        (axis->is_logarithmic || min + max > 8 * axis->value[axis->count / 2].number))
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
    figure_label_axis(script, 'x', axis);
    fprintf(script,
            "set ylabel '%s'\nset border 3\nset offsets 0, 0, graph 0.03, graph 0.03\n"
            "set style line 1 linewidth 1.5 pointtype 7 linecolor rgb '#%06x'\n",
            name, gnuplot_colour(HUE_BLUE));
    (is_numeric_and_sorted(axis) ? write_curve : write_points)(script, axis, has_interval);
}

static void write_heat_map(FILE *script, const Axis *down, const Axis *across, const char *name)
{
    figure_label_axis(script, 'x', across);
    figure_label_axis(script, 'y', down);
    figure_name_values(script, 'x', across);
    figure_name_values(script, 'y', down);
    char xy[64];
    snprintf(xy, sizeof xy, "(int($0) %% %zu):(int($0) / %zu)", across->count, across->count);
    gnuplot_heat_map(script, "@rows", xy, "column('mean')", name, across->count * down->count);
}

static void write_script(const SweepFigure *figure, const void *state UNUSED, FILE *script)
{
    const char *name = figure->name.text;
    gnuplot_begin(script, name, figure->title, false);
    fprintf(script, "set key autotitle columnhead\nrows = \"'data.csv' every %zu::%zu\"\n",
            figure->statistics.count, figure->statistic);
    double max = figure->range.max[figure->statistic];
    if (figure->range.min[figure->statistic] == max) /* gnuplot warns of an empty range */
        gnuplot_set_range(script, figure->dimensions == 1 ? "y" : "cb", max, max);
    if (figure->dimensions == 1)
        write_one_axis(script, figure_axis(figure, 0), name,
                       figure->range.has_interval[figure->statistic]);
    else
        write_heat_map(script, figure_axis(figure, 0), figure_axis(figure, 1), name);
}

const FigureKind grid_figure = {SUMMARY_CSV, "", "data.csv", write_data, write_script};
