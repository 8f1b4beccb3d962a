#include "tui/sweep/sweep_plot.h"

#include "tui/panes/axes.h"
#include "tui/sweep/heat_map.h"

#include <stdlib.h>

enum { MAX_POINTS = 2000, MAX_POINTS_WITH_BARS = 200 };

typedef struct {
    double x, mean, low, high;
    Value value;
    bool is_chosen;
} PlotPoint;

typedef struct {
    PlotPoint point[MAX_POINTS + 1];
    size_t count;
    bool is_joined;
} Points;

static int compare_points(const void *first, const void *second)
{
    double a = ((const PlotPoint *)first)->x;
    double b = ((const PlotPoint *)second)->x;
    return (a > b) - (a < b);
}

static void add_point(Points *points, const SweepScene *scene, size_t index, uint64_t combination)
{
    const Axis *axis = &scene->monitor.sweep.axis[index];
    const Estimate *estimate = sweep_scene_estimate(scene, combination);
    Value value = sweep_combination(&scene->monitor.sweep, combination).value[index];
    double x = axis_position(axis, value);
    Interval y =
        estimate_interval(estimate, sweep_is_proportion(&scene->monitor.sweep, scene->statistic));
    points->point[points->count++] = (PlotPoint){axis_has_log_scale(axis) ? log(x) : x,
                                                 y.mean,
                                                 fmin(y.low, y.mean),
                                                 fmax(y.high, y.mean),
                                                 value,
                                                 combination == scene->combination};
}

/* A long list is thinned, but always has the chosen combination. */
static void gather(Points *points, const SweepScene *scene, size_t index, size_t dimensions)
{
    const Sweep *sweep = &scene->monitor.sweep;
    bool is_slice = sweep_is_grid(sweep);
    uint64_t count = is_slice ? sweep->axis[index].count : sweep_combinations(sweep);
    uint64_t stride = is_slice ? sweep_stride(sweep, index) : 1;
    uint64_t first =
        is_slice ? scene->combination - sweep_position(sweep, scene->combination, index) * stride
                 : 0;
    uint64_t kept = MIN(count, MAX_POINTS);
    points->count = 0;
    points->is_joined = is_slice ? axis_is_numeric(&sweep->axis[index])
                                 : dimensions == 1 && sweep->refined_count > 0;
    for (uint64_t i = 0; i < kept; i++)
        add_point(points, scene, index, first + i * (count - 1) / MAX(kept - 1, 1) * stride);
    add_point(points, scene, index, scene->combination);
    qsort(points->point, points->count, sizeof *points->point, compare_points);
}

static void fit_y_axis(Plot *plot, const Points *points)
{
    plot->bottom = plot->top = (double)NAN;
    for (const PlotPoint *point = points->point; point < points->point + points->count; point++) {
        bool has_bar = points->count <= MAX_POINTS_WITH_BARS;
        plot->bottom = fmin(plot->bottom, has_bar ? point->low : point->mean);
        plot->top = fmax(plot->top, has_bar ? point->high : point->mean);
    }
    double span = plot->top > plot->bottom ? plot->top - plot->bottom : fmax(fabs(plot->top), 1);
    double step = pow(10, floor(log10(span))) / 2;
    plot->bottom = isnan(plot->bottom) ? 0 : floor(plot->bottom / step) * step;
    plot->top = fmax(ceil(plot->top / step) * step, plot->bottom + step);
}

static void draw_points(const Plot *plot, const Points *points)
{
    Canvas *canvas = plot->canvas;
    Pen bar = {canvas, plot->area, FAINT, '|', true};
    Pen pen = {canvas, plot->area, TINTED(HUE_CYAN), '*', true};
    const PlotPoint *end = points->point + points->count;
    for (const PlotPoint *point = points->point;
         point < end && points->count <= MAX_POINTS_WITH_BARS; point++) {
        if (point->low < point->high)
            braille_line(&bar, plot_x(plot, point->x), plot_y(plot, point->low),
                         plot_x(plot, point->x), plot_y(plot, point->high));
    }
    for (const PlotPoint *point = points->point; point < end; point++) {
        const PlotPoint *from = points->is_joined && point > points->point && !isnan(point[-1].mean)
                                    ? point - 1
                                    : point;
        if (!isnan(point->mean))
            braille_line(&pen, plot_x(plot, from->x), plot_y(plot, from->mean),
                         plot_x(plot, point->x), plot_y(plot, point->mean));
    }
    for (int pass = 2 * (int)points->count > plot->area.width; pass < 2; pass++) {
        for (const PlotPoint *point = points->point; point < end; point++) {
            if (point->is_chosen == pass && !isnan(point->mean))
                canvas_put(canvas, plot->area.x + (int)plot_x(plot, point->x) / DOTS_ACROSS,
                           plot->area.y + (int)plot_y(plot, point->mean) / DOTS_DOWN,
                           pass ? canvas_pick(canvas, L'◆', '@') : canvas_pick(canvas, L'●', 'o'),
                           pass ? WARNING : pen.style);
        }
    }
}

static void draw_curve(Canvas *canvas, Rect area, const SweepScene *scene, size_t index,
                       size_t dimensions)
{
    const Sweep *sweep = &scene->monitor.sweep;
    const Axis *axis = &sweep->axis[index];
    Points points;
    gather(&points, scene, index, dimensions);
    char title[160];
    snprintf(title, sizeof title, "%s by %s%s", scene->monitor.statistics.name[scene->statistic],
             key_name(axis->key[0]).text,
             sweep->replicates > 1 && points.count <= MAX_POINTS_WITH_BARS ? ", 95% intervals"
                                                                           : "");
    canvas_heading(canvas, rect_take_top(&area, 1), title);
    const PlotPoint *last = &points.point[points.count - 1];
    Plot plot = {canvas, area, points.point[0].x, last->x};
    fit_y_axis(&plot, &points);
    plot_draw_axes(&plot, axis_format_briefly(axis, points.point[0].value).text,
                   text_format("%s%s", axis_has_log_scale(axis) ? "(log) " : "",
                               axis_format_briefly(axis, last->value).text)
                       .text);
    draw_points(&plot, &points);
}

void sweep_plot_draw(Canvas *canvas, Rect area, const SweepScene *scene)
{
    const Sweep *sweep = &scene->monitor.sweep;
    size_t varied[MAX_AXES];
    size_t dimensions = sweep_varied_axes(sweep, varied);
    if (dimensions == 0) {
        canvas_text(canvas, &area, FAINT, "No parameter is varied.");
        return;
    }
    bool has_map = sweep_is_grid(sweep) && dimensions > 1;
    size_t plot = scene->plot % (dimensions + has_map);
    if (has_map && plot == 0)
        heat_map_draw(canvas, area, scene, varied[dimensions - 2], varied[dimensions - 1]);
    else
        draw_curve(canvas, area, scene, varied[dimensions - 1 - (plot - has_map)], dimensions);
}
