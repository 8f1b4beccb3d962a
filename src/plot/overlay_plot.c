#include "plot/overlay_plot.h"

#include "plot/gnuplot_script.h"
#include "plot/plot_data.h"
#include "plot/statistics.h"

#include <stdlib.h>

enum { MAX_RUNS_IN_PLOT = 50 };

typedef struct {
    const char *path;
    Preset preset;
    PlotData data;
    const Param *x_param; /* NULL if the x axis is a column */
    const char *x_column;
} OverlaidRun;

typedef struct {
    OverlaidRun *run;
    size_t count;
    const char *column; /* that the script being written draws */
    ShortText name;
} Plot;

static bool find_x(OverlaidRun *run, const char *against, Error *error)
{
    const World *world = run->preset.world;
    int column = 0;
    run->x_column = "tick";
    if (!against || text_same_name(against, "tick"))
        return true;
    if (world_parse_column(world, against, &column, error)) {
        run->x_column = world->columns.row[column].name;
        return true;
    }
    run->x_param = world_find_param(world, against, error);
    run->x_column = "parameter value";
    return run->x_param || error_at(error, "--against names no column, and");
}

static bool read_run(OverlaidRun *run, const char *path, const char *against, Error *error)
{
    Directory folder;
    run->path = path;
    bool read = folder_open(&folder, path, error) &&
                folder_read_preset(&folder, &run->preset, error) && find_x(run, against, error) &&
                plot_data_read(&run->data, &folder, run->preset.world, 0, error) &&
                (run->data.rows > 0 || error_input(error, "%s has no statistics yet", path));
    directory_close(&folder);
    return read;
}

/* Each line starts with its tick, which gives the parameter's value. */
static bool write_data(const void *context, FILE *file)
{
    const OverlaidRun *run = context;
    for (const char *line = run->data.csv, *end; (end = strchr(line, '\n')); line = end + 1) {
        fwrite(line, 1, (size_t)(end - line), file);
        if (run->x_param && line == run->data.csv)
            fprintf(file, ",%s", run->x_column);
        else if (run->x_param)
            fprintf(file, ",%.9g",
                    preset_params_at(&run->preset, strtoull(line, NULL, 10))
                        .value[run->x_param->index]);
        fputc('\n', file);
    }
    return true;
}

static ShortText data_name(size_t run)
{
    return text_format("overlay-%zu.csv", run + 1);
}

/* Returns the column's index, or -1 if the run has no values of it. */
static int find_filled(const OverlaidRun *run, const char *name)
{
    int column = world_find_column(run->preset.world, name);
    return column >= 0 && run->data.filled[column] ? column : -1;
}

/* Against anything but time, one run's curve is coloured by the tick, to show its direction. */
static bool write_script(const void *context, FILE *script)
{
    const Plot *plot = context;
    const OverlaidRun *first = plot->run;
    bool shows_time = plot->count == 1 && strcmp(first->x_column, "tick") != 0;
    gnuplot_begin(script, plot->name.text, first->preset.world->name, false);
    fprintf(script,
            "set key autotitle columnhead\nset border 3\nset autoscale xfix\nset xlabel '%s'\nset "
            "ylabel '%s'\n"
            "set cblabel 'tick'\nset autoscale cbfix\n" GNUPLOT_PALETTE,
            first->x_param ? first->x_param->name : first->x_column, plot->column);
    double low = 0;
    double high = 0;
    for (const OverlaidRun *run = first; run < first + plot->count; run++) {
        int column = find_filled(run, plot->column);
        low = column < 0 ? low : fmin(low, run->data.low[column]);
        high = column < 0 ? high : fmax(high, run->data.high[column]);
    }
    gnuplot_set_range(script, "y", low, high);
    const char *prefix = "plot";
    for (size_t i = 0; i < plot->count; i++) {
        const OverlaidRun *run = &plot->run[i];
        if (find_filled(run, plot->column) < 0)
            continue;
        fprintf(script, "%s '%s' using '%s':'%s'%s with %s linewidth 1.5 linecolor ", prefix,
                data_name(i).text, run->x_column, plot->column, shows_time ? ":'tick'" : "",
                run->data.rows > 1 ? "lines" : "points");
        fprintf(script, shows_time ? "palette title " : "rgb '#%06x' title ",
                gnuplot_series_colour(i, plot->count));
        gnuplot_quote(script, run->path);
        prefix = ", \\\n    ";
    }
    fputc('\n', script);
    return true;
}

static size_t count_runs_with(const Plot *plot, const char *column)
{
    size_t count = 0;
    for (size_t i = 0; i < plot->count; i++)
        count += find_filled(&plot->run[i], column) >= 0;
    return count;
}

static bool add_scripts(PlotFolder *plots, Plot *plot, const Statistics *statistics,
                        const StatisticChoice *choice, Error *error)
{
    size_t added = 0;
    for (size_t i = 0; i < statistics->count; i++) {
        plot->column = statistics->name[i];
        if (!statistic_choice_includes(choice, i) ||
            strcmp(plot->column, plot->run->x_column) == 0 ||
            count_runs_with(plot, plot->column) < (choice->count ? 1 : MIN(plot->count, 2)))
            continue;
        const char *x = plot->run->x_param ? plot->run->x_param->name : plot->run->x_column;
        plot->name = plot->count > 1 && strcmp(x, "tick") == 0
                         ? text_format("%s", plot->column)
                         : text_format("%s-by-%s", plot->column, x);
        if (!plot_folder_add_script(plots, plot->name.text, write_script, plot, error))
            return false;
        added++;
    }
    return added > 0 || error_input(error, "there is no column with values to draw");
}

static bool open_folder(PlotFolder *plots, const Overlay *overlay, const Request *request,
                        const char *format, Error *error)
{
    if (overlay->count > 1) {
        Path name =
            path_format("%s-vs-%s", path_stem(overlay->folders[0]).text,
                        overlay->count > 2 ? "others" : path_stem(overlay->folders[1]).text);
        return plot_folder_open_apart(plots, name.text, request, format, error);
    }
    Directory folder;
    bool opened = folder_open(&folder, overlay->folders[0], error) &&
                  plot_folder_open(plots, &folder, request, format, error);
    directory_close(&folder);
    return opened;
}

bool overlay_plot(PlotFolder *plots, const Overlay *overlay, const Request *request,
                  const char *format, Error *error)
{
    if (overlay->count > MAX_RUNS_IN_PLOT)
        return error_input(error, "at most %d runs can be overlaid", MAX_RUNS_IN_PLOT);
    Plot plot = {calloc(overlay->count, sizeof(OverlaidRun))};
    if (!plot.run)
        return error_no_memory(error);
    bool ok = true;
    for (; ok && plot.count < overlay->count; plot.count++)
        ok = read_run(&plot.run[plot.count], overlay->folders[plot.count], overlay->against, error);
    Statistics statistics = ok ? statistics_of_world(plot.run->preset.world) : (Statistics){0};
    StatisticChoice choice;
    ok = ok && statistic_choice_parse(&choice, &statistics, overlay->columns, error) &&
         open_folder(plots, overlay, request, format, error);
    for (size_t i = 0; ok && i < plot.count; i++)
        ok = plot_folder_save(plots, data_name(i).text, write_data, &plot.run[i], error);
    ok = ok && add_scripts(plots, &plot, &statistics, &choice, error) &&
         plot_folder_draw(plots, error);
    for (size_t i = 0; i < plot.count; i++) {
        preset_free(&plot.run[i].preset);
        free(plot.run[i].data.csv);
    }
    free(plot.run);
    return ok;
}
