/* The time courses of the combinations in one plot, each as a curve with a band. */
#include "plot/gnuplot_script.h"
#include "sweep/figures/figure.h"

#include <inttypes.h>

enum { MAX_CURVES = 12, MAX_POINTS = 1000 };

typedef struct {
    const SweepFigure *figure;
    FILE *file;
    ResultRecord previous;
    uint64_t course, point; /* the position of that record; courses are counted from 1 */
    uint64_t courses;
    ResultRange range; /* of the points that are drawn */
    size_t count;
    char label[MAX_CURVES][sizeof((ResultRecord){0}.label)];
} Curves;

static void find_position(void *context, const ResultRecord *record)
{
    Curves *curves = context;
    bool is_new = record->number == 0 || record->tick <= curves->previous.tick;
    curves->course = record->number == 0 ? 1 : curves->course + is_new;
    curves->point = is_new ? 0 : curves->point + 1;
    curves->previous = *record;
}

static void copy_record(void *context, const ResultRecord *record)
{
    Curves *curves = context;
    const SweepFigure *figure = curves->figure;
    find_position(curves, record);
    uint64_t step = figure->range.records / curves->courses / MAX_POINTS + 1;
    if (!figure_keeps(curves->course - 1, curves->courses, MAX_CURVES) || curves->point % step)
        return;
    if (curves->point == 0 && curves->count == MAX_CURVES) /* a running sweep has added courses */
        return;
    if (curves->point == 0) {
        fputs(curves->count ? "\n\n" : "", curves->file);
        memcpy(curves->label[curves->count++], record->label, sizeof record->label);
    }
    results_range_add(&curves->range, record);
    fprintf(curves->file, "%.15g", record->tick);
    results_write_intervals(curves->file, record, figure->sweep->base.world->columns.count);
}

static bool write_data(const SweepFigure *figure, void *state, FILE *file, Error *error)
{
    Curves *curves = state;
    *curves = (Curves){figure, file, .range = results_range_empty()};
    if (!results_visit(figure->sweep, COURSES_CSV, find_position, curves, error))
        return false;
    curves->courses = curves->course;
    return results_visit(figure->sweep, COURSES_CSV, copy_record, curves, error);
}

static void write_script(const SweepFigure *figure, const void *state, FILE *script)
{
    const Curves *curves = state;
    const Sweep *sweep = figure->sweep;
    const ResultRange *range =
        isnan(curves->range.low[figure->statistic]) ? &figure->range : &curves->range;
    char title[200];
    int used = snprintf(title, sizeof title, "%s, %" PRIu64 " replicate%s", sweep->base.world->name,
                        sweep->replicates, sweep->replicates > 1 ? "s, with 95% intervals" : "");
    if (curves->count < curves->courses && (size_t)used < sizeof title)
        snprintf(title + used, sizeof title - (size_t)used, " (%zu of %" PRIu64 " combinations)",
                 curves->count, curves->courses);
    gnuplot_begin(script, figure->name.text, title, false);
    fprintf(script,
            "data = 'courses-data.csv'\nset border 3\nset xlabel \"tick\\n \"\nset ylabel '%s'\n"
            "set style fill transparent solid 0.15 noborder\n",
            figure->statistics.name[figure->statistic]);
    fputs("set key title ", script);
    figure_write_keys(script, figure);
    fputc('\n', script);
    gnuplot_set_range(script, "y", range->low[figure->statistic], range->high[figure->statistic]);
    if (curves->range.records > curves->count)
        fputs("set autoscale xfix\nset style data lines\n", script);
    else
        gnuplot_set_range(script, "x", curves->previous.tick, curves->previous.tick);
    size_t y = figure_column(figure, 1);
    for (size_t i = 0; i < curves->count; i++) {
        uint32_t colour = gnuplot_series_colour(i, curves->count);
        fputs(i ? ", \\\n    " : "plot ", script);
        if (range->has_interval[figure->statistic])
            fprintf(script,
                    "for [band = 1:(kind ne 'terminal')] data index %zu using 1:%zu:%zu with "
                    "filledcurves fillcolor rgb '#%06x' notitle, \\\n    ",
                    i, y + 1, y + 2, colour);
        fprintf(script, "data index %zu using 1:%zu linewidth 1.5 linecolor rgb '#%06x' title ", i,
                y, colour);
        gnuplot_quote(script, curves->label[i]);
    }
    fputc('\n', script);
}

const FigureKind courses_figure = {COURSES_CSV, "course-",    "courses-data.csv",
                                   write_data,  write_script, sizeof(Curves)};
