#include "sweep/figures/plot.h"

#include "sweep/figures/figure.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const FigureKind *kind;
    SweepFigure figure;
    void *state;
    Error *error;
} Job;

static SweepFigure make_figure(const Sweep *sweep)
{
    SweepFigure figure = {sweep, sweep_statistics(sweep), .range = results_range_empty()};
    figure.dimensions = sweep_varied_axes(sweep, figure.axis);
    snprintf(figure.title, sizeof figure.title, "%s, %" PRIu64 " replicate%s, %s",
             sweep->base.world->name, sweep->replicates, sweep->replicates > 1 ? "s" : "",
             *sweep->base.until.text && !*sweep->settings.window.text
                 ? "at the event or the end"
                 : window_describe(sweep->settings.window.text, &sweep->base).text);
    return figure;
}

/* A folder from a release that wrote no courses has none until the sweep is run again. */
static bool has_file(const Sweep *sweep, Output file)
{
    return output_is_wanted(sweep, file) && directory_has(&sweep->directory, output_names[file]);
}

bool sweep_has_plots(const Sweep *sweep)
{
    return make_figure(sweep).dimensions > 0 || has_file(sweep, COURSES_CSV);
}

static bool put_data(const void *context, FILE *file)
{
    const Job *job = context;
    return job->kind->write_data(&job->figure, job->state, file, job->error);
}

static bool put_script(const void *context, FILE *script)
{
    const Job *job = context;
    job->kind->write_script(&job->figure, job->state, script);
    return true;
}

static bool add_figures(PlotFolder *plots, const Sweep *sweep, const FigureKind *kind,
                        const StatisticChoice *choice, Error *error)
{
    Job job = {kind, make_figure(sweep), calloc(1, kind->state_size + 1), error};
    SweepFigure *figure = &job.figure;
    if (!job.state)
        return error_no_memory(error);
    bool ok = results_visit(sweep, kind->source, results_range_add, &figure->range, error) &&
              (figure->range.records == 0 ||
               plot_folder_save(plots, kind->data_file, put_data, &job, error));
    for (; ok && figure->statistic < figure->statistics.count; figure->statistic++) {
        figure->name =
            text_format("%s%s", kind->prefix, figure->statistics.name[figure->statistic]);
        if (statistic_choice_includes(choice, figure->statistic) &&
            !isnan(figure->range.max[figure->statistic]))
            ok = plot_folder_add_script(plots, figure->name.text, put_script, &job, error);
    }
    free(job.state);
    return ok;
}

bool sweep_plot(PlotFolder *plots, const Sweep *sweep, const char *columns, Error *error)
{
    if (!sweep_has_plots(sweep))
        return error_input(
            error, "%s varies no parameter and has no time courses, so there is nothing to plot",
            sweep->directory.path.text);
    SweepFigure figure = make_figure(sweep);
    const FigureKind *means = refined_figure_fits(sweep) ? &refined_figure
                              : !sweep_is_grid(sweep)    ? &scatter_figure
                              : figure.dimensions > 2    ? &panels_figure
                                                         : &grid_figure;
    StatisticChoice choice;
    return statistic_choice_parse(&choice, &figure.statistics, columns, error) &&
           (figure.dimensions == 0 || add_figures(plots, sweep, means, &choice, error)) &&
           (!has_file(sweep, COURSES_CSV) ||
            add_figures(plots, sweep, &courses_figure, &choice, error)) &&
           (!has_file(sweep, CONTRASTS_CSV) ||
            add_figures(plots, sweep, &contrasts_figure, &choice, error)) &&
           plot_folder_draw(plots, error);
}
