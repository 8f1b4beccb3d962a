#include "tui/state/sliders.h"

#include <stdlib.h>

Sliders sliders_open(const World *world, const Params *start)
{
    return (Sliders){.world = world, .shown = *start, .restart = *start, .preset = *start};
}

bool sliders_is_changed(const Sliders *sliders, size_t row)
{
    size_t index = sliders->world->params.row[row].index;
    return sliders->shown.value[index] != sliders->preset.value[index];
}

enum { RANKS = 3 };

/* A lower rank is listed earlier, and RANKS is not listed. */
static int rank_of(const Sliders *sliders, size_t row)
{
    const Param *param = &sliders->world->params.row[row];
    if (!*sliders->filter.text)
        return sliders->changed_first && !sliders_is_changed(sliders, row);
    ShortText as_name = sliders->filter;
    for (char *blank = as_name.text; (blank = strpbrk(blank, " -"));)
        *blank = '_';
    const char *found = strcasestr(param->name, as_name.text);
    return found ? found > param->name : strcasestr(param->help, sliders->filter.text) ? 2 : RANKS;
}

SliderList sliders_list(const Sliders *sliders)
{
    SliderList list = {0};
    for (int rank = 0; rank < RANKS; rank++) {
        for (size_t row = 0; row < sliders->world->params.count; row++) {
            if (rank_of(sliders, row) != rank)
                continue;
            list.position = row == sliders->chosen ? list.count : list.position;
            list.row[list.count++] = row;
        }
    }
    return list;
}

void sliders_choose(Sliders *sliders, int down)
{
    SliderList list = sliders_list(sliders);
    int count = (int)list.count;
    int position = (int)list.position + down;
    if (count > 0)
        sliders->chosen =
            list.row[abs(down) == 1 ? (position + count) % count : CLAMP(position, 0, count - 1)];
}

void sliders_search(Sliders *sliders, const char *text)
{
    sliders->filter = text_format("%s", text);
    SliderList list = sliders_list(sliders);
    if (*text && list.count > 0)
        sliders->chosen = list.row[0];
}

void sliders_copy_list(Sliders *to, const Sliders *from)
{
    to->chosen = from->chosen;
    to->changed_first = from->changed_first;
}

const Param *sliders_param(const Sliders *sliders)
{
    return sliders->world->params.count ? &sliders->world->params.row[sliders->chosen] : NULL;
}

ShortText sliders_range(const Sliders *sliders)
{
    Param param = *sliders_param(sliders);
    world_param_range(sliders->world, &sliders->shown, sliders_param(sliders), &param.min,
                      &param.max);
    ShortText range = param_format_range(&param);
    size_t used = strlen(range.text);
    snprintf(range.text + used, sizeof range.text - used, "%s%s", *param.unit ? " " : "",
             param.unit);
    return range;
}

/* Steps grow with the value, so that both a thousand and a million take few key presses. */
static double next_round_value(const Sliders *sliders, int steps)
{
    const Param *param = sliders_param(sliders);
    double value = sliders->shown.value[param->index];
    double toward = fabs(value) * (steps > 0 ? 1 + 1e-9 : 1 - 1e-9);
    double step = abs(steps) * fmax(param->step, pow(10, floor(log10(toward)) - 1));
    double count = steps > 0 ? floor(value / step + 1e-6) + 1 : ceil(value / step - 1e-6) - 1;
    /* Round through text, so that 3 steps of 0.1 give the same number as typing 0.3. */
    char digits[32];
    snprintf(digits, sizeof digits, "%.12g", count * step + 0.0);
    double min = 0;
    double max = 0;
    world_param_range(sliders->world, &sliders->shown, param, &min, &max);
    return fmin(fmax(strtod(digits, NULL), min), max);
}

bool sliders_set(Sliders *sliders, double value, Error *cause)
{
    const Param *param = sliders_param(sliders);
    Params moved = sliders->shown;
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

static void forget_step(Sliders *sliders, size_t index)
{
    memmove(&sliders->step[index], &sliders->step[index + 1],
            (--sliders->step_count - index) * sizeof *sliders->step);
}

bool sliders_step(Sliders *sliders, int steps, Error *cause)
{
    double from = sliders->shown.value[sliders_param(sliders)->index];
    size_t last = sliders->step_count;
    while (last > 0 && sliders->step[last - 1].row != sliders->chosen)
        last--;
    bool undoes =
        last > 0 && sliders->step[last - 1].steps == -steps && sliders->step[last - 1].to == from;
    double to = undoes ? sliders->step[last - 1].from : next_round_value(sliders, steps);
    if (!sliders_set(sliders, to, cause))
        return false;
    if (undoes || sliders->step_count == REMEMBERED_STEPS)
        forget_step(sliders, undoes ? last - 1 : 0);
    if (!undoes)
        sliders->step[sliders->step_count++] = (SliderStep){sliders->chosen, steps, from, to};
    return true;
}

void sliders_sync(Sliders *sliders, const Params *running)
{
    EACH_ROW (param, sliders->world->params) {
        if (param->timing == LIVE)
            sliders->shown.value[param->index] = running->value[param->index];
    }
}
