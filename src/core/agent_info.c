#include "core/agent_info.h"

#include <math.h>
#include <stdarg.h>

void picker_offer(Picker *picker, uint64_t id, Position at)
{
    Position seen = project_point(&picker->projection, at);
    double dx = seen.x - picker->x;
    double dy = seen.y - picker->y;
    double distance = sqrt(dx * dx + dy * dy);
    bool wins_tie = !picker->best || picker->best == picker->passing ||
                    (id < picker->best && id != picker->passing);
    if (distance < picker->reach || (distance == picker->reach && wins_tie)) {
        picker->reach = distance;
        picker->best = id;
    }
}

CellRect picker_patch(const Picker *picker, uint32_t width, uint32_t height)
{
    return (CellRect){patch_edge(picker->x - picker->reach, width),
                      patch_edge(picker->x + picker->reach + 1, width),
                      patch_edge(picker->y - picker->reach, height),
                      patch_edge(picker->y + picker->reach + 1, height)};
}

void agent_info_set_title(AgentInfo *info, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(info->name.text, sizeof info->name.text, format, arguments);
    va_end(arguments);
}

static InfoRow *add_fact(AgentInfo *info, const char *name, double share)
{
    info->row_count = MIN(info->row_count + 1, MAX_INFO_ROWS); /* one too many replaces the last */
    InfoRow *fact = &info->fact[info->row_count - 1];
    snprintf(fact->name, sizeof fact->name, "%s", name);
    fact->share = share;
    return fact;
}

void agent_info_add_text(AgentInfo *info, const char *name, const char *format, ...)
{
    ShortText *value = &add_fact(info, name, (double)NAN)->value;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value->text, sizeof value->text, format, arguments);
    va_end(arguments);
}

void agent_info_add_gauge(AgentInfo *info, const char *name, double value, double low, double high)
{
    double share = high > low ? CLAMP((value - low) / (high - low), 0, 1) : 1;
    add_fact(info, name, share)->value = text_of_size(value);
}
