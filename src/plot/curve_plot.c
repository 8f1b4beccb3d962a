#include "plot/curve_plot.h"

#include "plot/gnuplot_script.h"

/* More vertical markers or labels than these would only clutter a plot. */
enum { MAX_MARKERS = 200, MAX_LABELS = 8 };

static bool has_values(const World *world, const PlotData *data, const char *name)
{
    int column = name ? world_find_column(world, name) : -1;
    return column >= 0 && data->filled[column];
}

bool figure_has_data(const Figure *figure, const World *world, const PlotData *data)
{
    bool any = false;
    for (int i = 0; i < MAX_SERIES; i++)
        any |= has_values(world, data, figure->curves[i]);
    return any;
}

static void write_marker(FILE *script, double x, const char *label)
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

static ShortText edit_label(const Edit *edit)
{
    if (edit_has_file(edit))
        return text_format("%s %.19s", edit->kind == EDIT_ADD ? "add" : "from",
                           edit->agents->name.text);
    if (!edit->param)
        return text_format(edit->kind == EDIT_PAINT ? "paint" : "new seed");
    return text_format("%.24s = %.16s", edit->param->name, edit_format_value(edit).text);
}

/* Marks the world's milestone and each tick with edits. The tick's last edit gives the label. */
static void write_event_markers(FILE *script, const Preset *preset, const PlotData *data,
                                double ticks_per_unit)
{
    uint64_t milestone = world_plan(preset->world, &preset->params).milestone;
    if (milestone > 0 && milestone >= data->first_tick && milestone < data->last_tick)
        write_marker(script, (double)milestone / ticks_per_unit, preset->world->milestone);

    const Edit *shown[MAX_MARKERS];
    size_t count = 0;
    for (size_t i = 0; i < preset->schedule.count && count < MAX_MARKERS; i++) {
        const Edit *edit = &preset->schedule.edit[i];
        bool is_last_of_tick = i + 1 == preset->schedule.count || edit[1].tick != edit->tick;
        if (is_last_of_tick && edit->tick >= data->first_tick && edit->tick <= data->last_tick)
            shown[count++] = edit;
    }
    for (size_t i = 0; i < count; i++)
        write_marker(script, (double)shown[i]->tick / ticks_per_unit,
                     count <= MAX_LABELS ? edit_label(shown[i]).text : NULL);
}

/* Thinned rows are far apart in time, so lines between them would cut across a phase plot. */
static const char *line_style(const Figure *figure, const PlotData *data)
{
    if (figure->x && data->is_thinned)
        return "points pointtype 7 pointsize 0.2";
    return data->rows > 1 ? "lines" : "points";
}

static void write_curves(FILE *script, const Figure *figure, const World *world,
                         const PlotData *data)
{
    static const Hue hues[MAX_SERIES] = {HUE_BLUE, HUE_RED, HUE_GREEN, HUE_MAGENTA};
    const char *prefix = "plot";
    for (int i = 0; i < MAX_SERIES; i++) {
        const char *name = figure->curves[i];
        if (!has_values(world, data, name))
            continue;
        char sd_name[64];
        snprintf(sd_name, sizeof sd_name, "%s_sd", name);
        if (has_values(world, data, sd_name)) {
            fprintf(script,
                    "%s for [band = 1:(kind ne 'terminal')] data using "
                    "(x(0)):(column('%s') - column('%s')):(column('%s') + column('%s')) \\\n"
                    "    with filledcurves fillcolor rgb '#%06x' title 'one standard deviation'",
                    prefix, name, sd_name, name, sd_name, gnuplot_colour(hues[i]));
            prefix = ", \\\n    ";
        }
        fprintf(script,
                "%s data using (x(0)):(column('%s')) with %s linewidth 1.5 "
                "linecolor rgb '#%06x' title '%s'",
                prefix, name, line_style(figure, data), gnuplot_colour(hues[i]), name);
        prefix = ", \\\n    ";
    }
    fputc('\n', script);
}

/* The axis always includes 0. gnuplot would warn about a column that is all 0, as those of
 * one-file worlds and of strains often are. */
static const char *y_range(const Figure *figure, const World *world, const PlotData *data)
{
    bool has_negative = false;
    bool has_positive = false;
    for (int i = 0; i < MAX_SERIES && figure->curves[i]; i++) {
        has_negative |= data->low[world_find_column(world, figure->curves[i])] < 0;
        has_positive |= data->high[world_find_column(world, figure->curves[i])] > 0;
    }
    if (has_negative)
        return has_positive ? "*:*" : "*:0";
    return has_positive || !(world->source || world->strain_count) ? "0:*" : "0:1";
}

void figure_write(FILE *script, const Figure *figure, const Preset *preset, const char *title,
                  const PlotData *data)
{
    uint64_t generation = world_plan(preset->world, &preset->params).generation_ticks;
    double ticks_per_unit = generation ? (double)generation : 1;
    gnuplot_begin(script, figure->name, title, false);
    fprintf(script,
            "data = '" PLOT_DATA_FILE "'\n"
            "x(unused) = column('%s') / %.1f\n"
            "set key autotitle columnhead\n"
            "set border 3\n"
            "set style fill transparent solid 0.2 noborder\n"
            "set xlabel '%s'\n"
            "set ylabel '%s'\n"
            "set yrange [%s]\n",
            figure->x ? figure->x : "tick", figure->x ? 1 : ticks_per_unit,
            figure->x    ? figure->x
            : generation ? "generation"
                         : "tick",
            figure->label, y_range(figure, preset->world, data));
    if (figure->x) {
        fputs("set xrange [0:*]\nunset key\n", script);
    } else {
        /* The margin keeps the first and last rows in range despite rounding. */
        double margin = data->rows > 1 ? 1e-9 * (double)data->last_tick : 1;
        fprintf(script, "set xrange [%.15g:%.15g]\n",
                ((double)data->first_tick - margin) / ticks_per_unit,
                ((double)data->last_tick + margin) / ticks_per_unit);
        write_event_markers(script, preset, data, ticks_per_unit);
    }
    write_curves(script, figure, preset->world, data);
}
