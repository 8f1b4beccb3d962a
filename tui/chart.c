#include "tui/chart.h"

enum { BRAILLE = 0x2800, DOTS_ACROSS = 2, DOTS_DOWN = 4 };

static size_t history_count(const History *history)
{
    return MIN(history->added, HISTORY_POINTS);
}

static const Report *history_at(const History *history, size_t i)
{
    return &history->reports[(history->added - history_count(history) + i) % HISTORY_POINTS];
}

void history_add(History *history, const Report *report)
{
    if (history->added > 0 && history_at(history, history_count(history) - 1)->tick == report->tick)
        history->added--;
    history->reports[history->added++ % HISTORY_POINTS] = *report;
}

typedef struct {
    Canvas *canvas;
    Rect area;
    double first, last; /* ticks */
    double top;         /* the bottom is 0 */
} Plot;

/* Without braille, the series differ by glyph. */
static char series_glyph(int series)
{
    return "*+ox"[series];
}

static void put_dot(const Plot *plot, int x, int y, int series, Hue hue)
{
    static const wchar_t bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    Canvas *canvas = plot->canvas;
    int column = plot->area.x + x / DOTS_ACROSS;
    int row = plot->area.y + y / DOTS_DOWN;
    wchar_t there = canvas->cells[row * canvas->width + column].glyph;
    wchar_t dots = MAX(there, BRAILLE) | bits[y % DOTS_DOWN][x % DOTS_ACROSS];
    canvas_put(canvas, column, row, canvas_pick(canvas, dots, series_glyph(series)), TINTED(hue));
}

static void draw_series(const Plot *plot, const History *history, const Chart *chart, int series)
{
    Series shown = chart->series[series];
    double from_x = NAN;
    double from_y = NAN;
    for (size_t i = 0; i < history_count(history); i++) {
        const Report *report = history_at(history, i);
        double x = ((double)report->tick - plot->first) / MAX(plot->last - plot->first, 1) *
                   (plot->area.width * DOTS_ACROSS - 1);
        double y = (1 - fmax(report->value[shown.column], 0) / plot->top) *
                   (plot->area.height * DOTS_DOWN - 1);
        if (isnan(report->value[shown.column])) {
            from_x = NAN;
            continue;
        }
        if (isnan(from_x)) {
            from_x = x;
            from_y = y;
        }
        int steps = (int)fmax(fabs(x - from_x), fabs(y - from_y)) + 1;
        for (int step = 1; step <= steps; step++)
            put_dot(plot, (int)lround(from_x + (x - from_x) * step / steps),
                    (int)lround(from_y + (y - from_y) * step / steps), series, shown.hue);
        from_x = x;
        from_y = y;
    }
}

/* A round number, so that the scale seldom jumps. */
static double top_of(const History *history, const Chart *chart)
{
    double most = 0;
    for (size_t i = 0; i < history_count(history); i++) {
        for (int series = 0; series < chart->series_count; series++)
            most = fmax(most, history_at(history, i)->value[chart->series[series].column]);
    }
    if (most <= 0)
        return 1;
    double step = pow(10, floor(log10(most))) / 2;
    return fmax(ceil(most / step) * step, most);
}

static void draw_legend(Canvas *canvas, Rect line, const World *world, const Chart *chart)
{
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

static void draw_axes(const Plot *plot, Rect labels, Rect axis, double ticks_per_unit,
                      const char *unit)
{
    Canvas *canvas = plot->canvas;
    canvas_fill(canvas, rect_take_right(&labels, 1), canvas_pick(canvas, L'│', '|'), FAINT);
    Rect top = rect_take_top(&labels, 1);
    Rect bottom = rect_take_bottom(&labels, 1);
    canvas_text(canvas, &top, FAINT, "%*s", top.width, short_number(plot->top).text);
    canvas_text(canvas, &bottom, FAINT, "%*s", bottom.width, "0");

    rect_take_left(&axis, plot->area.x - axis.x);
    canvas_text(canvas, &axis, FAINT, "%s", short_number(plot->first / ticks_per_unit).text);
    char end[80];
    snprintf(end, sizeof end, "%s %s", short_number(plot->last / ticks_per_unit).text, unit);
    canvas_text(canvas, &axis, FAINT, "%*s", axis.width, end);
}

void chart_draw(Canvas *canvas, Rect area, const World *world, const Chart *chart,
                const History *history, uint64_t generation_ticks)
{
    if (area.height < 4)
        return;
    draw_legend(canvas, rect_take_top(&area, 1), world, chart);
    if (history->added == 0) {
        rect_take_top(&area, (area.height - 1) / 2);
        canvas_text(canvas, &area, FAINT, "  drawn as each generation ends");
        return;
    }
    Rect axis = rect_take_bottom(&area, 1);
    Rect labels = rect_take_left(&area, 7);
    Plot plot = {canvas, area, (double)history_at(history, 0)->tick,
                 (double)history_at(history, history_count(history) - 1)->tick,
                 top_of(history, chart)};
    if (chart->by_generation)
        draw_axes(&plot, labels, axis, (double)generation_ticks, "generations");
    else
        draw_axes(&plot, labels, axis, 1, "ticks");
    for (int series = 0; series < chart->series_count; series++)
        draw_series(&plot, history, chart, series);
}
