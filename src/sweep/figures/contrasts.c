/* A forest plot: a row for each combination's difference from its control, with the interval. */
#include "plot/gnuplot_script.h"
#include "sweep/figures/figure.h"

#include <inttypes.h>

enum { MAX_CONTRASTS = 30 };

typedef struct {
    const SweepFigure *figure;
    FILE *file;
    size_t count;
    char label[MAX_CONTRASTS][sizeof((ResultRecord){0}.label)];
} Rows;

static void copy_record(void *context, const ResultRecord *record)
{
    Rows *rows = context;
    if (rows->count == MAX_CONTRASTS ||
        !figure_keeps(record->number, rows->figure->range.records, MAX_CONTRASTS))
        return;
    fprintf(rows->file, "%zu", rows->count);
    results_write_intervals(rows->file, record, rows->figure->statistics.count);
    memcpy(rows->label[rows->count++], record->label, sizeof record->label);
}

static bool write_data(const SweepFigure *figure, void *state, FILE *file, Error *error)
{
    *(Rows *)state = (Rows){figure, file};
    return results_visit(figure->sweep, CONTRASTS_CSV, copy_record, state, error);
}

static void write_script(const SweepFigure *figure, const void *state, FILE *script)
{
    const Rows *rows = state;
    const ResultRange *range = &figure->range;
    char title[400];
    snprintf(title, sizeof title, rows->count < range->records ? "%s (%zu of %" PRIu64 ")" : "%s",
             figure->title, rows->count, range->records);
    gnuplot_begin(script, figure->name.text, title, rows->count > MAX_CONTRASTS / 2);
    char label[sizeof figure->sweep->settings.control + 100];
    snprintf(label, sizeof label, "difference in %s from %s",
             figure->statistics.name[figure->statistic], figure->sweep->settings.control);
    for (char *end = label; (end = strchr(end, '\n'));)
        *end = ' ';
    fputs("set ylabel ", script);
    figure_write_keys(script, figure);
    fputs("\nset xlabel ", script);
    gnuplot_quote(script, label);
    fprintf(script,
            "\nunset key\nset border 3\nset yzeroaxis dashtype 2\nset yrange [%zu - 0.5:-0.5]\nset "
            "ytics (",
            rows->count);
    for (size_t i = 0; i < rows->count; i++) {
        fputs(i ? ", ''." : "''.", script);
        gnuplot_quote(script, rows->label[i]);
        fprintf(script, " %zu", i);
    }
    fputs(")\n", script);
    gnuplot_set_range(script, "x", fmin(range->low[figure->statistic], 0),
                      fmax(range->high[figure->statistic], 0));
    size_t x = figure_column(figure, 1);
    fprintf(script,
            "data = 'contrasts-data.csv'\nset style line 1 linewidth 1.5 pointtype 7 linecolor rgb "
            "'#%06x'\n"
            "plot data using %zu:1 with points linestyle 1",
            gnuplot_colour(HUE_BLUE), x);
    if (range->has_interval[figure->statistic])
        fprintf(script, ", data using %zu:1:%zu:%zu with xerrorbars linestyle 1", x, x + 1, x + 2);
    fputc('\n', script);
}

const FigureKind contrasts_figure = {CONTRASTS_CSV, "contrast-",  "contrasts-data.csv",
                                     write_data,    write_script, sizeof(Rows)};
