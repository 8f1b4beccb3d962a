/* The curves of a refined sweep in one plot, with a dashed line at each one's boundary. */
#include "base/csv_reader.h"
#include "plot/gnuplot_script.h"
#include "sweep/figures/figure.h"
#include "sweep/refine.h"

enum { MAX_CURVES = 12 };

typedef struct {
    const SweepFigure *figure;
    FILE *file;
    uint64_t curve; /* the one that is being copied */
    double boundary[MAX_CURVES];
} Curves;

bool refined_figure_fits(const Sweep *sweep)
{
    return sweep->refined_count > 0 && sweep_rows(sweep) == 1 &&
           refine_curve_count(sweep) <= MAX_CURVES;
}

static void copy_record(void *context, const ResultRecord *record)
{
    const Curves *curves = context;
    const Sweep *sweep = curves->figure->sweep;
    if (refine_start_of(sweep, record->number) != refine_curve_start(sweep, curves->curve))
        return;
    fprintf(curves->file, "%.15g",
            sweep_combination(sweep, record->number).value[sweep_refined_axis(sweep)].number);
    results_write_intervals(curves->file, record, curves->figure->statistics.count);
}

/* A sweep that is still running has no boundaries yet, so a missing one is not an error. */
static void read_boundaries(Curves *curves)
{
    const Sweep *sweep = curves->figure->sweep;
    Error ignored;
    CsvReader *csv = csv_reader_open(&sweep->directory, output_names[BOUNDARY_CSV], &ignored);
    for (size_t curve = 0; curve < MAX_CURVES; curve++) {
        bool has_row = csv && csv_reader_next(csv, &ignored) == CSV_ROW;
        curves->boundary[curve] = (double)NAN;
        for (size_t i = 0; has_row && i < csv_reader_column_count(csv); i++) {
            if (strcmp(csv_reader_column_name(csv, i), "boundary") == 0)
                csv_reader_real(csv, i, &curves->boundary[curve], &ignored);
        }
    }
    csv_reader_close(csv);
}

static bool write_data(const SweepFigure *figure, void *state, FILE *file, Error *error)
{
    Curves *curves = state;
    *curves = (Curves){figure, file};
    read_boundaries(curves);
    for (; curves->curve < refine_curve_count(figure->sweep); curves->curve++) {
        if (!results_visit(figure->sweep, SUMMARY_CSV, copy_record, curves, error))
            return false;
        fputs("\n\n", file);
    }
    return true;
}

static void write_curve(const SweepFigure *figure, size_t curve, FILE *script)
{
    size_t y = figure_column(figure, 1);
    if (figure->range.has_interval[figure->statistic])
        fprintf(script,
                "data index %zu using 1:%zu:%zu:%zu with yerrorbars linestyle %zu notitle, ", curve,
                y, y + 1, y + 2, curve + 1);
    fprintf(script,
            "data index %zu using 1:%zu smooth unique with linespoints linestyle %zu title ", curve,
            y, curve + 1);
    gnuplot_quote(script, refine_curve_name(figure->sweep, curve).text);
}

static void write_script(const SweepFigure *figure, const void *state, FILE *script)
{
    const Curves *curves = state;
    const Sweep *sweep = figure->sweep;
    size_t count = refine_curve_count(sweep);
    gnuplot_begin(script, figure->name.text, figure->title, false);
    fprintf(script, "data = 'data.csv'\nset border 3\nset ylabel '%s'\n%s", figure->name.text,
            count > 1 ? "" : "unset key\n");
    figure_set_axis(script, 'x', &sweep->axis[sweep_refined_axis(sweep)]);
    gnuplot_set_range(script, "y", figure->range.low[figure->statistic],
                      figure->range.high[figure->statistic]);
    for (size_t i = 0; i < count; i++) {
        fprintf(script, "set style line %zu pointtype 7 pointsize 0.7 linecolor rgb '#%06x'\n",
                i + 1, gnuplot_series_colour(i, count));
        if (!isnan(curves->boundary[i]))
            fprintf(script,
                    "set arrow from first %.9g, graph 0 to first %.9g, graph 1 nohead "
                    "linestyle %zu dashtype 2\n",
                    curves->boundary[i], curves->boundary[i], i + 1);
    }
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", \\\n    " : "plot ", script);
        write_curve(figure, i, script);
    }
    fputc('\n', script);
}

const FigureKind refined_figure = {SUMMARY_CSV, "",           "data.csv",
                                   write_data,  write_script, sizeof(Curves)};
