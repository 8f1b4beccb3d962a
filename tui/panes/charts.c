#include "tui/panes/charts.h"

#include "tui/panes/axes.h"

enum { MIN_ROWS = 4, IDEAL_ROWS = 8 };

static double column_max(const History *history, int column)
{
    float max = 0;
    for (const StatsSpan *span = history->span; span < history->span + history->count; span++)
        max = MAX(span->high[column], max);
    return (double)max;
}

static double column_min(const History *history, int column)
{
    float min = 0;
    for (const StatsSpan *span = history->span; span < history->span + history->count; span++)
        min = MIN(span->low[column], min);
    return (double)min;
}

/* X labels are divided by `scale`. */
static void draw_axes(Plot *plot, double scale, const char *unit)
{
    plot_draw_axes(plot, text_of_compact(plot->left / scale).text,
                   text_format("%s %s", text_of_compact(plot->right / scale).text, unit).text);
}

/* Without Unicode there is no braille, and each series gets its own glyph. */
static char series_glyph(int series)
{
    return "*+ox"[series];
}

/* The inactive twin's curves are grey. */
static void draw_series(const Plot *plot, const History *history, const Chart *chart, int series,
                        bool is_active)
{
    int column = chart->series[series].column;
    Pen pen = {plot->canvas, plot->area, is_active ? TINTED(chart->series[series].hue) : FAINT,
               is_active ? series_glyph(series) : '.', true};
    for (const StatsSpan *span = history->span; span < history->span + history->count; span++) {
        const StatsSpan *before = span > history->span ? span - 1 : span;
        double x = plot_x(plot, (double)span->tick);
        if (isnan(span->last[column]))
            continue;
        braille_line(&pen, x, plot_y(plot, (double)span->low[column]), x,
                     plot_y(plot, (double)span->high[column]));
        if (!isnan(before->last[column]))
            braille_line(&pen, plot_x(plot, (double)before->tick),
                         plot_y(plot, (double)before->last[column]), x,
                         plot_y(plot, (double)span->last[column]));
    }
}

static void mark_tick(const Plot *plot, uint64_t tick, wchar_t glyph, Style style)
{
    double column = plot_x(plot, (double)tick) / DOTS_ACROSS;
    if (column >= 0 && column < plot->area.width)
        canvas_fill(plot->canvas,
                    (Rect){plot->area.x + (int)column, plot->area.y, 1, plot->area.height}, glyph,
                    style);
}

static void draw_legend(Canvas *canvas, Rect line, const ChartData *data, const Chart *chart)
{
    const World *world = data->world;
    Rect end = rect_take_right(&line, data->other_by_tick ? (int)strlen(" A grey") : 0);
    canvas_text(canvas, &end, FAINT, " %c %s", 'A' + twin_other(data->frame->twin),
                canvas->unicode ? "grey" : "dots");
    canvas_text(canvas, &line, STRONG, "%s ", chart->title);
    for (int i = 0; i < chart->series_count; i++) {
        const char *name = world->columns.row[chart->series[i].column].name;
        if (strcmp(name, chart->title) == 0)
            continue;
        if (!canvas->unicode)
            canvas_text(canvas, &line, TINTED(chart->series[i].hue), "%c", series_glyph(i));
        canvas_text(canvas, &line, TINTED(chart->series[i].hue), "%s ", name);
    }
    canvas_fill(canvas, line, canvas_pick(canvas, L'─', '-'), FAINT);
}

static void fit_y_axis(Plot *plot, const History *history, const Chart *chart)
{
    for (int series = 0; history && series < chart->series_count; series++) {
        plot->top = MAX(column_max(history, chart->series[series].column), plot->top);
        plot->bottom = MIN(column_min(history, chart->series[series].column), plot->bottom);
    }
}

void chart_draw(Canvas *canvas, Rect area, const ChartData *data, const Chart *chart)
{
    const Frame *frame = data->frame;
    const History *history = chart->by_generation ? data->by_generation : data->by_tick;
    draw_legend(canvas, rect_take_top(&area, 1), data, chart);
    if (history->count == 0) {
        rect_take_top(&area, (area.height - 1) / 2);
        canvas_text(canvas, &area, FAINT, "  drawn as each generation ends");
        return;
    }
    Plot plot = {canvas, area,
                 (double)(history->span[0].tick >> history->width_bits << history->width_bits),
                 (double)history->span[history->count - 1].tick};
    if (chart->by_generation && plot.left < (double)frame->plan.generation_ticks * 2)
        plot.left = 0;
    const History *other = chart->by_generation ? data->other_by_generation : data->other_by_tick;
    if (other && other->count > 0)
        plot.right = fmax(plot.right, (double)other->span[other->count - 1].tick);
    fit_y_axis(&plot, history, chart);
    fit_y_axis(&plot, other, chart);
    plot.bottom = plot.bottom < 0 ? -plot_round_up(-plot.bottom) : 0;
    plot.top = plot.top > 0 || plot.bottom == 0 ? plot_round_up(plot.top) : 0;
    draw_axes(&plot, chart->by_generation ? (double)frame->plan.generation_ticks : 1,
              chart->by_generation ? "generations" : "ticks");

    for (size_t i = 0; i < frame->edit_count; i++)
        mark_tick(&plot, frame->edits[i], canvas_pick(canvas, L'┊', ':'), TINTED(HUE_YELLOW));
    if (frame->report.tick < frame->playback.farthest_tick)
        mark_tick(&plot, frame->report.tick, canvas_pick(canvas, L'│', '|'), ACCENT);
    for (int series = 0; other && series < chart->series_count; series++)
        draw_series(&plot, other, chart, series, false);
    for (int series = 0; series < chart->series_count; series++)
        draw_series(&plot, history, chart, series, true);
}

/* Plots one statistic against another. The whole run is faint, and its latest part is bright. */
static void draw_phase(Canvas *canvas, Rect area, const ChartData *data, const Figure *figure)
{
    const History *history = data->by_tick;
    int x = world_find_column(data->world, figure->x);
    int y = world_find_column(data->world, figure->curves[0]);
    char title[64];
    snprintf(title, sizeof title, "%s: %s by %s", figure->name, figure->label, figure->x);
    canvas_heading(canvas, rect_take_top(&area, 1), title);
    Plot plot = {canvas, area, .right = plot_round_up(column_max(history, x)),
                 .top = plot_round_up(column_max(history, y))};
    draw_axes(&plot, 1, figure->x);

    Pen pen = {canvas, plot.area, FAINT, '.', true};
    for (const StatsSpan *span = history->span; span < history->span + history->count; span++)
        braille_dot(&pen, plot_x(&plot, (double)span->last[x]),
                    plot_y(&plot, (double)span->last[y]));
    pen = (Pen){canvas, plot.area, TINTED(HUE_MAGENTA), '*', true};
    for (size_t i = history->added - MIN(history->added, RECENT_REPORTS) + 1; i < history->added;
         i++) {
        const float *from = history->recent[(i - 1) % RECENT_REPORTS];
        const float *to = history->recent[i % RECENT_REPORTS];
        braille_line(&pen, plot_x(&plot, (double)from[x]), plot_y(&plot, (double)from[y]),
                     plot_x(&plot, (double)to[x]), plot_y(&plot, (double)to[y]));
    }
    const double *now = data->frame->report.value;
    if (now[x] <= plot.right && now[y] <= plot.top)
        canvas_put(canvas, plot.area.x + (int)plot_x(&plot, now[x]) / DOTS_ACROSS,
                   plot.area.y + (int)plot_y(&plot, now[y]) / DOTS_DOWN,
                   canvas_pick(canvas, L'◆', '@'), WARNING);
}

static void draw_bar(const Plot *plot, Rect bar, double count, Style style)
{
    int eighths = (int)ceil(8 * bar.height * count / plot->top);
    for (; eighths > 0; eighths -= 8)
        canvas_fill(
            plot->canvas, rect_take_bottom(&bar, 1),
            canvas_pick(plot->canvas, L" ▁▂▃▄▅▆▇█"[MIN(eighths, 8)], eighths > 4 ? '#' : '_'),
            style);
}

static void draw_histogram(Canvas *canvas, Rect area, const ChartData *data)
{
    const Frame *frame = data->frame;
    char title[64];
    snprintf(title, sizeof title, "spread of %s",
             world_trait(data->world, frame->view.trait - 1)->name);
    canvas_heading(canvas, rect_take_top(&area, 1), title);

    int bins = CLAMP(area.width - LABEL_COLUMNS, 1, TRAIT_LEVELS / 2);
    while (TRAIT_LEVELS % bins)
        bins--;
    double counts[TRAIT_LEVELS] = {0};
    Plot plot = {canvas, area, (double)frame->view.low, (double)frame->view.high};
    for (int level = 0; level < TRAIT_LEVELS; level++)
        plot.top = fmax(plot.top, counts[level * bins / TRAIT_LEVELS] += frame->histogram[level]);
    plot.top = plot_round_up(plot.top);
    draw_axes(&plot, 1, "");
    for (int bin = 0; bin < bins; bin++)
        draw_bar(&plot, rect_take_left(&plot.area, plot.area.width / (bins - bin)), counts[bin],
                 TINTED(HUE_COUNT + bin * RAMP_HUES / bins));
}

void charts_draw(Canvas *canvas, Rect area, const ChartData *data, long first)
{
    const World *world = data->world;
    struct {
        const Chart *chart;
        const Figure *phase;
    } all[2 * MAX_COLUMNS] = {0};
    long count = data->frame->view.trait > 0;
    EACH_ROW (chart, world->charts) {
        if (data->frame->plan.generation_ticks || !chart->by_generation)
            all[count++].chart = chart;
    }
    EACH_ROW (figure, world->figures) {
        if (figure->x)
            all[count++].phase = figure;
    }

    long shown = area.height < MIN_ROWS ? 0 : MIN(MAX(area.height / IDEAL_ROWS, 1), count);
    for (long i = 0; i < shown; i++) {
        long which = ((first + i) % count + count) % count;
        Rect part = rect_take_top(&area, (int)(area.height / (shown - i)));
        if (all[which].chart)
            chart_draw(canvas, part, data, all[which].chart);
        else if (all[which].phase)
            draw_phase(canvas, part, data, all[which].phase);
        else
            draw_histogram(canvas, part, data);
    }
}
