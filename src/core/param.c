#include "core/param.h"

#include "core/random.h"

void param_store(const Param *param, double value, void *state)
{
    void *member = (char *)state + param->member_offset;
    if (param->member_type == TYPE_CHANCE)
        *(Chance *)member = chance_of(value);
    else if (param->member_type == TYPE_SWITCH)
        *(bool *)member = value != 0;
    else
        value_store(param->member_type, member, value);
}

static bool parse_switch(const char *text, double *value, Error *error)
{
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1", NULL};
    int word = 0;
    if (!text_to_choice(text, words, "setting", &word, error))
        return false;
    *value = word % 2;
    return true;
}

static bool parse_choice(const Param *param, const char *text, double *value, Error *error)
{
    int choice = 0;
    if (!text_to_choice(text, param->choices, "setting", &choice, error))
        return false;
    *value = choice;
    return true;
}

bool param_parse(const Param *param, const char *text, double *value, Error *error)
{
    if (strstr(text, ".."))
        return error_input(
            error, "%s: '%.80s' is not one value (a ramp is written %s@FIRST..LAST=FROM..TO)",
            param->name, text, param->name);
    bool parsed = param->type == PARAM_SWITCH   ? parse_switch(text, value, error)
                  : param->type == PARAM_CHOICE ? parse_choice(param, text, value, error)
                                                : text_to_real(text, value, error);
    return parsed || error_at(error, "%s", param->name);
}

ShortText param_format(const Param *param, double value)
{
    if (param->type == PARAM_SWITCH)
        return text_format("%s", value != 0 ? "on" : "off");
    if (param->type == PARAM_CHOICE)
        return text_format("%s", param->choices[(int)value]);
    return text_of_real(value);
}

ShortText param_format_range(const Param *param)
{
    if (param->type == PARAM_REAL || param->type == PARAM_WHOLE)
        return text_format("%.15g to %.15g", param->min, param->max);
    ShortText range = {""};
    for (int value = 0; value <= (int)param->max; value++) {
        size_t used = strlen(range.text);
        snprintf(range.text + used, sizeof range.text - used, "%s%.20s", value ? ", " : "",
                 param_format(param, value).text);
    }
    return range;
}
