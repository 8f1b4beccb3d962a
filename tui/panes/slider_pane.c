#include "tui/panes/slider_pane.h"

static bool awaits_restart(const Sliders *sliders, const Param *param, const Params *running)
{
    return param->timing == AT_START &&
           sliders->shown.value[param->index] != running->value[param->index];
}

/* Returns the knob's position, from 0 to 1. A range of very many steps has a logarithmic scale. */
static double position(const Sliders *sliders, const Param *param)
{
    double min = 0;
    double max = 0;
    world_param_range(sliders->world, &sliders->shown, param, &min, &max);
    double steps = (sliders->shown.value[param->index] - min) / param->step;
    double span = (max - min) / param->step;
    if (span <= 0)
        return 0;
    return span > 200 ? log1p(steps) / log1p(span) : steps / span;
}

static void draw_bar(Canvas *canvas, Rect bar, double position, bool chosen)
{
    int knob = (int)lround(position * (bar.width - 1));
    Style filled = chosen ? ACCENT : TINTED(HUE_BLUE);
    canvas_fill(canvas, rect_take_left(&bar, knob), canvas_pick(canvas, L'━', '='), filled);
    canvas_fill(canvas, rect_take_left(&bar, 1), canvas_pick(canvas, L'●', 'O'), filled);
    canvas_fill(canvas, bar, canvas_pick(canvas, L'─', '-'), FAINT);
}

static void draw_slider(Canvas *canvas, Rect line, const Sliders *sliders, size_t row,
                        const Params *running)
{
    const Param *param = &sliders->world->params.row[row];
    bool chosen = row == sliders->chosen;
    double value = sliders->shown.value[param->index];
    ShortText text = param_format(param, value);
    bool numeric = param->type == PARAM_REAL || param->type == PARAM_WHOLE;
    if (numeric && strlen(text.text) > 6)
        text = text_of_compact(value);

    Rect number = rect_take_right(&line, MAX((int)strlen(text.text), 6) + 1);
    Style style = awaits_restart(sliders, param, running) ? WARNING : chosen ? STRONG : PLAIN;
    canvas_text(canvas, &number, style, "%*s", number.width, text.text);
    canvas_choice(canvas, &line, chosen);
    Rect name = rect_take_left(&line, MIN(22, line.width - 4));
    canvas_text(canvas, &name, chosen ? ACCENT : PLAIN, "%s", param->name);
    canvas_text(canvas, &name, FAINT, "%s", param->timing == AT_START ? "*" : "");
    draw_bar(canvas, line, position(sliders, param), chosen);
}

void sliders_draw(Canvas *canvas, Rect area, const Sliders *sliders, const Params *running)
{
    size_t count = sliders->world->params.count;
    size_t rows = MIN((size_t)MAX(area.height - 2, 0), count);
    size_t first = MIN(sliders->chosen - MIN(sliders->chosen, rows / 2), count - rows);
    char title[64] = "parameters";
    if (rows < count)
        snprintf(title, sizeof title, "parameters %zu/%zu", sliders->chosen + 1, count);
    canvas_heading(canvas, rect_take_top(&area, 1), title);
    for (size_t row = first; row < first + rows; row++)
        draw_slider(canvas, rect_take_top(&area, 1), sliders, row, running);
    if (count == 0)
        canvas_text(canvas, &area, FAINT, " this world has none");
    else
        canvas_text(canvas, &area, FAINT, " %s%s",
                    sliders_param(sliders)->timing == LIVE ? "" : "* at a restart; ",
                    sliders_range(sliders).text);
}

void sliders_draw_hint(Canvas *canvas, Rect line, const Sliders *sliders, const Params *running)
{
    const Param *param = sliders_param(sliders);
    if (!param)
        return;
    if (awaits_restart(sliders, param, running))
        canvas_text(canvas, &line, WARNING, " restart (r) to apply:");
    canvas_text(canvas, &line, PLAIN, " %s", param->help);
}
