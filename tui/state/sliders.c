#include "tui/state/sliders.h"

#include <stdlib.h>

Sliders sliders_open(const World *world, const Params *start)
{
    return (Sliders){.world = world, .shown = *start, .restart = *start};
}

void sliders_choose(Sliders *sliders, int down)
{
    size_t count = sliders->world->params.count;
    if (count > 0)
        sliders->chosen = (sliders->chosen + (down > 0 ? 1 : count - 1)) % count;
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
double sliders_stepped(const Sliders *sliders, int steps)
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

void sliders_sync(Sliders *sliders, const Params *running)
{
    EACH_ROW (param, sliders->world->params) {
        if (param->timing == LIVE)
            sliders->shown.value[param->index] = running->value[param->index];
    }
}
