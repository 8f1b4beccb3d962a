#include "tui/sliders.h"

#include <stdlib.h>

Sliders sliders_open(const World *world, const Params *start)
{
    return (Sliders){.world = world, .shown = *start, .restart = *start};
}

void sliders_choose(Sliders *sliders, int down)
{
    size_t count = sliders->world->params.count;
    sliders->chosen = (sliders->chosen + (down > 0 ? 1 : count - 1)) % count;
}

/* Steps grow with the value, so that a thousand and a million are both a short way off. */
static double stepped(const Param *param, double value, int direction)
{
    double toward = fabs(value) * (1 + direction * 1e-9);
    double step = fmax(param->step, pow(10, floor(log10(toward)) - 1));
    double steps = direction > 0 ? floor(value / step + 1e-6) + 1 : ceil(value / step - 1e-6) - 1;
    /* By way of text, so that 3 steps of 0.1 give the same number as typing 0.3. */
    char digits[32];
    snprintf(digits, sizeof digits, "%.12g", steps * step);
    return strtod(digits, NULL);
}

bool sliders_move(Sliders *sliders, int direction, Error *cause)
{
    const Param *param = &sliders->world->params.row[sliders->chosen];
    double min = 0;
    double max = 0;
    world_param_range(sliders->world, &sliders->shown, param, &min, &max);
    Params moved = sliders->shown;
    double value = stepped(param, moved.value[param->index], direction);
    value = CLAMP(value, min, max);
    if (value == moved.value[param->index])
        return false;

    moved.value[param->index] = value;
    const Param *culprit = NULL;
    if (!world_check(sliders->world, &moved, &culprit, cause))
        return false;
    sliders->shown = moved;
    sliders->restart.value[param->index] = value;
    return true;
}

void sliders_follow(Sliders *sliders, const Params *running)
{
    for (size_t i = 0; i < sliders->world->params.count; i++) {
        const Param *param = &sliders->world->params.row[i];
        if (param->timing == LIVE)
            sliders->shown.value[param->index] = running->value[param->index];
    }
}

static bool awaits_restart(const Sliders *sliders, const Param *param, const Params *running)
{
    return param->timing == AT_START &&
           sliders->shown.value[param->index] != running->value[param->index];
}

/* From 0 to 1 along the bar. A range of very many steps is drawn on a logarithmic scale. */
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
    Word text = param_format(param, value);
    bool numeric = param->type == PARAM_REAL || param->type == PARAM_WHOLE;
    if (numeric && strlen(text.text) > 6)
        text = short_number(value);

    Rect number = rect_take_right(&line, MAX((int)strlen(text.text), 6) + 1);
    Style style = awaits_restart(sliders, param, running) ? WARNING : chosen ? STRONG : PLAIN;
    canvas_text(canvas, &number, style, "%*s", number.width, text.text);
    canvas_fill(canvas, rect_take_left(&line, 1), chosen ? canvas_pick(canvas, L'▸', '>') : L' ',
                ACCENT);
    Rect name = rect_take_left(&line, MIN(22, line.width - 4));
    canvas_text(canvas, &name, chosen ? ACCENT : PLAIN, "%s", param->name);
    canvas_text(canvas, &name, FAINT, "%s", param->timing == AT_START ? "*" : "");
    draw_bar(canvas, line, position(sliders, param), chosen);
}

void sliders_draw(Canvas *canvas, Rect area, const Sliders *sliders, const Params *running)
{
    size_t count = sliders->world->params.count;
    size_t rows = MIN((size_t)MAX(area.height - 1, 0), count);
    size_t first = MIN(sliders->chosen - MIN(sliders->chosen, rows / 2), count - rows);
    char title[64] = "parameters";
    if (rows < count)
        snprintf(title, sizeof title, "parameters %zu/%zu", sliders->chosen + 1, count);
    canvas_heading(canvas, rect_take_top(&area, 1), title);
    for (size_t row = first; row < first + rows; row++)
        draw_slider(canvas, rect_take_top(&area, 1), sliders, row, running);
}

void sliders_draw_hint(Canvas *canvas, Rect line, const Sliders *sliders, const Params *running)
{
    const Param *param = &sliders->world->params.row[sliders->chosen];
    if (awaits_restart(sliders, param, running))
        canvas_text(canvas, &line, WARNING, " restart (r) to apply:");
    canvas_text(canvas, &line, PLAIN, " %s", param->help);

    char range[96];
    int length = snprintf(range, sizeof range, " (%s%s%s)", param_format_range(param).text,
                          *param->unit ? " " : "", param->unit);
    if (length <= line.width && !param->at_most)
        canvas_text(canvas, &line, FAINT, "%s", range);
}
