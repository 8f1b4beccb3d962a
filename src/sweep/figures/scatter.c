/* Scatter plots, for combinations that are not on a grid: a panel for each axis. Two axes also get
 * a map, in which colour shows the statistic. */
#include "plot/gnuplot_script.h"
#include "sweep/figures/figure.h"

#include <inttypes.h>

enum { MAX_POINTS = 5000, MAX_POINTS_WITH_BARS = 100, MAX_PANELS = 25 };

typedef struct {
    const SweepFigure *figure;
    FILE *file;
    uint64_t count;
} Points;

/* A hash chooses the points to keep, since a regular step could skip all of one value of a list. */
static void copy_record(void *context, const ResultRecord *record)
{
    Points *points = context;
    const SweepFigure *figure = points->figure;
    if (XXH64(&record->number, sizeof record->number, 0) % figure->range.records >= MAX_POINTS)
        return;
    Combination combination = sweep_combination(figure->sweep, record->number);
    for (size_t i = 0; i < figure->dimensions; i++)
        fprintf(points->file, "%s%.15g", i ? "," : "",
                axis_position(figure_axis(figure, i), combination.value[figure->axis[i]]));
    results_write_intervals(points->file, record, figure->statistics.count);
    points->count++;
}

static bool write_data(const SweepFigure *figure, void *state, FILE *file, Error *error)
{
    *(Points *)state = (Points){figure, file};
    return results_visit(figure->sweep, SUMMARY_CSV, copy_record, state, error);
}

static void write_panel(const SweepFigure *figure, const Points *points, size_t dimension,
                        FILE *script)
{
    size_t x = dimension + 1;
    size_t y = figure_column(figure, figure->dimensions);
    figure_set_axis(script, 'x', figure_axis(figure, dimension));
    fprintf(script, "plot data using %zu:%zu with points linestyle 1", x, y);
    if (figure->range.has_interval[figure->statistic] && points->count <= MAX_POINTS_WITH_BARS)
        fprintf(script, ", data using %zu:%zu:%zu:%zu with yerrorbars linestyle 1", x, y, y + 1,
                y + 2);
    fputc('\n', script);
}

static void write_map(const SweepFigure *figure, FILE *script)
{
    figure_set_axis(script, 'x', figure_axis(figure, 1));
    figure_set_axis(script, 'y', figure_axis(figure, 0));
    gnuplot_set_range(script, "cb", figure->range.min[figure->statistic],
                      figure->range.max[figure->statistic]);
    fprintf(script,
            GNUPLOT_PALETTE
            "set cblabel '%s'\nplot data using 2:1:%zu with points pointtype 7 linecolor palette\n",
            figure->name.text, figure_column(figure, figure->dimensions));
}

static void write_script(const SweepFigure *figure, const void *state, FILE *script)
{
    const Points *points = state;
    const ResultRange *range = &figure->range;
    size_t panels = MIN(figure->dimensions, MAX_PANELS);
    char title[400];
    snprintf(title, sizeof title,
             points->count < range->records ? "%s (%" PRIu64 " of %" PRIu64 " points)" : "%s",
             figure->title, points->count, range->records);
    gnuplot_begin_panels(script, figure->name.text, title, panels == 2 ? 4 : panels);
    fprintf(script,
            "data = 'data.csv'\nunset key\nset ylabel '%s'\nset xtics %s\n"
            "set style line 1 pointtype 7 pointsize %g linecolor rgb '#%06x'\n",
            figure->name.text, panels > 2 ? "rotate by 45 right" : "norotate",
            points->count > 500 ? 0.3 : 0.7, gnuplot_colour(HUE_BLUE));
    bool has_bars = points->count <= MAX_POINTS_WITH_BARS;
    gnuplot_set_range(script, "y", (has_bars ? range->low : range->min)[figure->statistic],
                      (has_bars ? range->high : range->max)[figure->statistic]);
    for (size_t i = 0; i < panels; i++)
        write_panel(figure, points, i, script);
    if (panels == 2)
        write_map(figure, script);
    fputs("unset multiplot\n", script);
}

const FigureKind scatter_figure = {SUMMARY_CSV, "",           "data.csv",
                                   write_data,  write_script, sizeof(Points)};
