#include "config/ramps.h"

#include <inttypes.h>

/* Rounding to 13 digits makes the middle of 0.1..0.2 the same 0.15 that --set would parse. */
double ramp_value(const Edit *ramp, uint64_t tick)
{
    if (tick == ramp->tick || tick >= ramp->last_tick)
        return tick == ramp->tick ? ramp->ramp.from : ramp->ramp.to;
    double share = (double)(tick - ramp->tick) / (double)(ramp->last_tick - ramp->tick);
    double value = ramp->ramp.from + (ramp->ramp.to - ramp->ramp.from) * share;
    value = ramp->param->type == PARAM_WHOLE ? round(value) + 0.0 : text_round(value, 13);
    return CLAMP(value, MIN(ramp->ramp.from, ramp->ramp.to), MAX(ramp->ramp.from, ramp->ramp.to));
}

void ramps_advance(Ramps *ramps, uint64_t tick, Params *params)
{
    for (size_t i = ramps->count; i-- > 0;) {
        const Edit *ramp = &ramps->ramp[i];
        params->value[ramp->param->index] = ramp_value(ramp, tick);
        if (tick >= ramp->last_tick)
            ramps->ramp[i] = ramps->ramp[--ramps->count];
    }
}

static size_t find_ramp(const Ramps *ramps, const Param *param)
{
    size_t i = 0;
    while (i < ramps->count && ramps->ramp[i].param != param)
        i++;
    return i;
}

bool ramps_include(const Ramps *ramps, const Param *param)
{
    return find_ramp(ramps, param) < ramps->count;
}

void ramps_apply(Ramps *ramps, const Edit *edit, Params *params)
{
    if (!edit->param)
        return;
    size_t earlier = find_ramp(ramps, edit->param);
    if (earlier < ramps->count)
        ramps->ramp[earlier] = ramps->ramp[--ramps->count];
    if (edit->kind == EDIT_RAMP)
        ramps->ramp[ramps->count++] = *edit;
    params->value[edit->param->index] = edit->kind == EDIT_RAMP ? edit->ramp.from : edit->value;
}

/* The limits between parameters are linear, so only the ticks where a slope changes need a check.
 */
bool ramps_check_before(Ramps *ramps, uint64_t tick, const World *world, Params *params, int *line,
                        Error *error)
{
    for (uint64_t checked = 0; ramps->count > 0 && checked + 1 < tick;) {
        checked = tick - 1;
        for (size_t i = 0; i < ramps->count; i++)
            checked = MIN(checked, ramps->ramp[i].last_tick);
        *line = ramps->ramp[0].line;
        ramps_advance(ramps, checked, params);
        if (!world_check(world, params, &(const Param *){NULL}, error))
            return error_at(error, "at tick %" PRIu64, checked);
    }
    ramps_advance(ramps, tick, params);
    return true;
}
