#include "study/figure.h"

#include "run/stats.h"
#include "study/gnuplot.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* More points than this add only time, and more marks than this only clutter. */
enum { MOST_POINTS = 20000, MOST_MARKS = 200, MOST_LABELS = 8 };

bool figure_survey(const char *folder, const World *world, Survey *survey, Error *error)
{
    *survey = (Survey){0};
    Path path = path_in(folder, "stats.csv");
    FILE *csv = fopen(path.text, "re");
    if (!csv)
        return error_input(error, "%s: %s", path.text, strerror(errno));
    char line[STATS_LINE];
    for (Report row; fgets(line, sizeof line, csv);) {
        if (!stats_parse_row(line, world, &row))
            continue;
        survey->last_tick = row.tick;
        if (survey->rows++ == 0)
            survey->first_tick = row.tick;
        for (size_t i = 0; i < world->columns.count; i++)
            survey->filled[i] |= !isnan(row.value[i]);
    }
    fclose(csv);
    return true;
}

static bool is_filled(const World *world, const Survey *survey, const char *name)
{
    int column = name ? world_find_column(world, name) : -1;
    return column >= 0 && survey->filled[column];
}

bool figure_has_data(const Figure *figure, const World *world, const Survey *survey)
{
    bool any = false;
    for (int i = 0; i < MAX_SERIES; i++)
        any |= is_filled(world, survey, figure->curves[i]);
    return any;
}

static void mark(FILE *script, double x, const char *label)
{
    fprintf(script,
            "set arrow from first %.15g, graph 0 to first %.15g, graph 1 nohead dashtype 2 "
            "linecolor rgb '#777777' front\n",
            x, x);
    if (label)
        fprintf(script,
                "if (kind ne 'terminal') set label '%s' at first %.15g, graph 0.98 right rotate by "
                "90 offset 1,0 textcolor rgb '#555555' front\n",
                label, x);
}

static Word label_of(const Edit *edit)
{
    Word label;
    if (edit->kind == EDIT_SET)
        snprintf(label.text, sizeof label.text, "%.24s = %.16s", edit->param->name,
                 param_format(edit->param, edit->value).text);
    else
        snprintf(label.text, sizeof label.text, edit->kind == EDIT_PAINT ? "paint" : "new seed");
    return label;
}

/* Of several edits at one tick, the last is named. */
static void mark_events(FILE *script, const Preset *preset, const Survey *survey,
                        double ticks_per_unit)
{
    uint64_t milestone = preset->world->plan(&preset->params).milestone;
    if (milestone > 0 && milestone >= survey->first_tick && milestone < survey->last_tick)
        mark(script, (double)milestone / ticks_per_unit, preset->world->milestone);

    const Edit *shown[MOST_MARKS];
    size_t count = 0;
    for (size_t i = 0; i < preset->schedule.count && count < MOST_MARKS; i++) {
        const Edit *edit = &preset->schedule.edit[i];
        bool ends_tick = i + 1 == preset->schedule.count || edit[1].tick != edit->tick;
        if (ends_tick && edit->tick >= survey->first_tick && edit->tick <= survey->last_tick)
            shown[count++] = edit;
    }
    for (size_t i = 0; i < count; i++)
        mark(script, (double)shown[i]->tick / ticks_per_unit,
             count <= MOST_LABELS ? label_of(shown[i]).text : NULL);
}

static void write_curves(FILE *script, const Figure *figure, const World *world,
                         const Survey *survey)
{
    static const Hue hues[MAX_SERIES] = {HUE_BLUE, HUE_RED, HUE_GREEN, HUE_MAGENTA};
    const char *start = "plot";
    for (int i = 0; i < MAX_SERIES; i++) {
        const char *name = figure->curves[i];
        if (!is_filled(world, survey, name))
            continue;
        char spread[64];
        snprintf(spread, sizeof spread, "%s_sd", name);
        if (is_filled(world, survey, spread)) {
            fprintf(script,
                    "%s for [band = 1:(kind ne 'terminal')] data every stride::0::last using "
                    "(x(0)):(column('%s') - column('%s')):(column('%s') + column('%s')) \\\n"
                    "    with filledcurves fillcolor rgb '#%06x' title 'one standard deviation'",
                    start, name, spread, name, spread, gnuplot_colour(hues[i]));
            start = ", \\\n    ";
        }
        fprintf(script,
                "%s data every stride::0::last using (x(0)):(column('%s')) with %s linewidth 1.5 "
                "linecolor rgb '#%06x' title '%s'",
                start, name, survey->rows > 1 ? "lines" : "points", gnuplot_colour(hues[i]), name);
        start = ", \\\n    ";
    }
    fputc('\n', script);
}

void figure_write(FILE *script, const Figure *figure, const Preset *preset, const char *title,
                  const Survey *survey)
{
    uint64_t generation = preset->world->plan(&preset->params).generation_ticks;
    double ticks_per_unit = generation ? (double)generation : 1;
    gnuplot_begin(script, figure->name, title, false);
    fprintf(script,
            "data = '../stats.csv'\n"
            "stride = %" PRIu64 "\n"
            "last = %" PRIu64 "\n"
            "x(unused) = column('%s') / %.1f\n"
            "set key autotitle columnhead\n"
            "set border 3\n"
            "set style fill transparent solid 0.2 noborder\n"
            "set xlabel '%s'\n"
            "set ylabel '%s'\n"
            "set yrange [0:*]\n",
            survey->rows / MOST_POINTS + 1, survey->rows - 1, figure->x ? figure->x : "tick",
            figure->x ? 1 : ticks_per_unit,
            figure->x    ? figure->x
            : generation ? "generation"
                         : "tick",
            figure->label);
    if (figure->x) {
        fputs("set xrange [0:*]\nunset key\n", script);
    } else {
        /* The margin keeps the first and last rows in range however they round. */
        double margin = survey->rows > 1 ? 1e-9 * (double)survey->last_tick : 1;
        fprintf(script, "set xrange [%.15g:%.15g]\n",
                ((double)survey->first_tick - margin) / ticks_per_unit,
                ((double)survey->last_tick + margin) / ticks_per_unit);
        mark_events(script, preset, survey, ticks_per_unit);
    }
    write_curves(script, figure, preset->world, survey);
}
