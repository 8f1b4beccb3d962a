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
    if (numeric && !chosen && strlen(text.text) > 6)
        text = text_of_compact(value);

    Rect number = rect_take_right(&line, MAX((int)strlen(text.text), 6) + 1);
    Style style = {.hue = sliders_is_changed(sliders, row) ? HUE_MAGENTA : HUE_TEXT,
                   .bold = chosen};
    style = awaits_restart(sliders, param, running) ? WARNING : style;
    canvas_text(canvas, &number, style, "%*s", number.width, text.text);
    canvas_choice(canvas, &line, chosen);
    int name_width = (int)strlen(param->name) + (param->timing == AT_START);
    Rect name = rect_take_left(&line, chosen ? MAX(MIN(22, line.width - 4), name_width)
                                             : MIN(22, line.width - 4));
    canvas_text(canvas, &name, chosen ? ACCENT : PLAIN, "%s", param->name);
    canvas_text(canvas, &name, FAINT, "%s", param->timing == AT_START ? "*" : "");
    draw_bar(canvas, line, position(sliders, param), chosen);
}

void sliders_draw(Canvas *canvas, Rect area, const Sliders *sliders, const Params *running)
{
    SliderList list = sliders_list(sliders);
    size_t rows = MIN((size_t)MAX(area.height - 2, 0), list.count);
    size_t first = MIN(list.position - MIN(list.position, rows / 2), list.count - rows);
    const char *name = *sliders->filter.text    ? "matches"
                       : sliders->changed_first ? "changed first"
                                                : "parameters";
    canvas_heading(
        canvas, rect_take_top(&area, 1),
        text_format(rows < list.count ? "%s %zu/%zu" : "%s", name, list.position + 1, list.count)
            .text);
    for (size_t i = first; i < first + rows; i++)
        draw_slider(canvas, rect_take_top(&area, 1), sliders, list.row[i], running);
    if (list.count == 0)
        canvas_text(canvas, &area, FAINT, *sliders->filter.text ? " none" : " this world has none");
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
