#include "core/dossier.h"

#include <math.h>
#include <stdarg.h>

void picker_offer(Picker *picker, uint64_t id, Place at)
{
    Place seen = eye_project(&picker->eye, at);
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

Patch picker_patch(const Picker *picker, uint32_t width, uint32_t height)
{
    return (Patch){patch_edge(picker->x - picker->reach, width),
                   patch_edge(picker->x + picker->reach + 1, width),
                   patch_edge(picker->y - picker->reach, height),
                   patch_edge(picker->y + picker->reach + 1, height)};
}

void dossier_name(Dossier *dossier, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(dossier->name.text, sizeof dossier->name.text, format, arguments);
    va_end(arguments);
}

static Fact *add_fact(Dossier *dossier, const char *name, double share)
{
    dossier->fact_count =
        MIN(dossier->fact_count + 1, MAX_FACTS); /* one too many replaces the last */
    Fact *fact = &dossier->fact[dossier->fact_count - 1];
    snprintf(fact->name, sizeof fact->name, "%s", name);
    fact->share = share;
    return fact;
}

void dossier_say(Dossier *dossier, const char *name, const char *format, ...)
{
    Word *value = &add_fact(dossier, name, (double)NAN)->value;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value->text, sizeof value->text, format, arguments);
    va_end(arguments);
}

void dossier_gauge(Dossier *dossier, const char *name, double value, double low, double high)
{
    double share = high > low ? CLAMP((value - low) / (high - low), 0, 1) : 1;
    add_fact(dossier, name, share)->value = text_of_size(value);
}
