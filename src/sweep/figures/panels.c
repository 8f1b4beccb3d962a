/* Small multiples, for three or more listed axes. The last two vary within a panel: as curves if
 * there are few of them, and otherwise as a heat map. All the panels have the same scales. */
#include "plot/gnuplot_script.h"
#include "sweep/figures/figure.h"

#include <inttypes.h>

enum { MAX_PANELS = 25, MAX_CURVES = 5 };

/* A row of the data has the x position, the positions on the last two axes, and the intervals. */
enum { LEADING_COLUMNS = 3 };

typedef struct {
    const SweepFigure *figure;
    FILE *file;
    size_t count;
    uint64_t first[MAX_PANELS]; /* the combination that each panel starts with */
} Panels;

static const Axis *axis_across(const SweepFigure *figure)
{
    return figure_axis(figure, figure->dimensions - 1);
}

static const Axis *axis_down(const SweepFigure *figure)
{
    return figure_axis(figure, figure->dimensions - 2);
}

static uint64_t panel_count(const SweepFigure *figure)
{
    return sweep_grid_size(figure->sweep) / axis_across(figure)->count / axis_down(figure)->count;
}

static void copy_record(void *context, const ResultRecord *record)
{
    Panels *panels = context;
    const SweepFigure *figure = panels->figure;
    const Axis *across = axis_across(figure);
    uint64_t cells = across->count * axis_down(figure)->count;
    uint64_t cell = record->number % cells;
    if (!figure_keeps(record->number / cells, panel_count(figure), MAX_PANELS))
        return;
    if (cell == 0) {
        fputs(panels->count ? "\n\n" : "", panels->file);
        panels->first[panels->count++] = record->number;
    }
    fprintf(panels->file, "%.15g,%" PRIu64 ",%" PRIu64,
            axis_position(across, across->value[cell % across->count]), cell % across->count,
            cell / across->count);
    results_write_intervals(panels->file, record, figure->statistics.count);
}

static bool write_data(const SweepFigure *figure, void *state, FILE *file, Error *error)
{
    *(Panels *)state = (Panels){figure, file};
    return results_visit(figure->sweep, SUMMARY_CSV, copy_record, state, error);
}

static void write_curves(const SweepFigure *figure, size_t panel, FILE *script)
{
    const Axis *down = axis_down(figure);
    size_t column = figure_column(figure, LEADING_COLUMNS);
    for (size_t i = 0; i < down->count; i++) {
        uint32_t colour = gnuplot_series_colour(i, down->count);
        fprintf(script,
                "%s data index %zu using ($3 == %zu ? $1 : NaN):%zu smooth unique with linespoints "
                "pointtype 7 pointsize 0.7 linecolor rgb '#%06x' title '%s'",
                i ? ", \\\n    " : "plot", panel, i, column, colour,
                axis_format(down, 0, down->value[i]).text);
        if (figure->range.has_interval[figure->statistic])
            fprintf(script,
                    ", \\\n    data index %zu using ($3 == %zu ? $1 : NaN):%zu:%zu:%zu with "
                    "yerrorbars pointtype -1 linecolor rgb '#%06x' notitle",
                    panel, i, column, column + 1, column + 2, colour);
    }
    fputs("\nunset key\n", script);
}

static void write_panel_title(const SweepFigure *figure, uint64_t first, FILE *script)
{
    Combination combination = sweep_combination(figure->sweep, first);
    fputs("set title ''", script);
    for (size_t i = 0; i + 2 < figure->dimensions; i++)
        fprintf(script, "%s.'%s=%s'", i ? ".\"\\n\"" : "",
                key_name(figure_axis(figure, i)->key[0]).text,
                axis_format(figure_axis(figure, i), 0, combination.value[figure->axis[i]]).text);
    fputc('\n', script);
}

static void set_scales(const SweepFigure *figure, bool as_curves, FILE *script)
{
    const ResultRange *range = &figure->range;
    size_t statistic = figure->statistic;
    if (as_curves) {
        figure_set_axis(script, 'x', axis_across(figure));
        gnuplot_set_range(script, "y", range->low[statistic], range->high[statistic]);
        fprintf(
            script,
            "set key inside top left vertical height 0 title '%s'\nset xtics rotate by 45 right\n",
            key_name(axis_down(figure)->key[0]).text);
        return;
    }
    figure_label_axis(script, 'x', axis_across(figure));
    figure_label_axis(script, 'y', axis_down(figure));
    figure_name_values(script, 'x', axis_across(figure));
    figure_name_values(script, 'y', axis_down(figure));
    fputs("set xtics rotate by 45 right\n", script);
    gnuplot_set_range(script, "cb", range->min[statistic], range->max[statistic]);
}

static void write_script(const SweepFigure *figure, const void *state, FILE *script)
{
    const Panels *panels = state;
    char title[400];
    int used = snprintf(title, sizeof title, "%s: %s", figure->name.text, figure->title);
    if (panels->count < panel_count(figure))
        snprintf(title + used, sizeof title - (size_t)used, " (%zu of %" PRIu64 " panels)",
                 panels->count, panel_count(figure));
    gnuplot_begin_panels(script, figure->name.text, title, panels->count);
    fputs("data = 'data.csv'\n", script);
    bool as_curves = axis_down(figure)->count <= MAX_CURVES;
    set_scales(figure, as_curves, script);
    for (size_t panel = 0; panel < panels->count; panel++) {
        write_panel_title(figure, panels->first[panel], script);
        if (as_curves)
            write_curves(figure, panel, script);
        else
            gnuplot_heat_map(script, text_format("data index %zu", panel).text, "2:3",
                             text_format("$%zu", figure_column(figure, LEADING_COLUMNS)).text, "",
                             SIZE_MAX);
    }
    fputs("unset multiplot\n", script);
}

const FigureKind panels_figure = {SUMMARY_CSV, "",           "data.csv",
                                  write_data,  write_script, sizeof(Panels)};
