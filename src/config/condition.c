#include "config/condition.h"

#include <ctype.h>

enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };

/* Indexed by the set of outcomes that an operator accepts. */
static const char *const operators[] = {
    [BELOW] = "<",          [EQUAL] = "==",         [ABOVE] = ">",
    [BELOW | EQUAL] = "<=", [ABOVE | EQUAL] = ">=", [BELOW | ABOVE] = "!="};

static int find_operator(const char *text)
{
    for (int i = 1; i < (int)COUNT_OF(operators); i++) {
        if (strcmp(text, operators[i]) == 0)
            return i;
    }
    return strcmp(text, "=") == 0 ? EQUAL : 0;
}

bool condition_parse(Condition *condition, const World *world, const char *text, Error *error)
{
    Condition parsed = {.other_column = NO_COLUMN};
    char copy[256];
    snprintf(copy, sizeof copy, "%s", text);
    char *left = text_unquote(text_trim(copy));
    if (text_same_name(left, "never")) {
        *condition = parsed;
        return true;
    }
    char *sign = left + strcspn(left, "<>=!");
    int length = (int)strspn(sign, "<>=!");
    parsed.comparison = find_operator(text_format("%.*s", length, sign).text);
    if (!parsed.comparison || strpbrk(sign + length, "<>=!") || strlen(text) >= sizeof copy)
        return error_input(error,
                           "expected one comparison such as \"%s > 600\", with its quotes, and "
                           "not '%.80s'",
                           world->columns.row[0].name, text);
    *sign = '\0';
    const char *right = text_trim(sign + length);
    if (!world_parse_column(world, text_trim(left), &parsed.column, error) ||
        !(isalpha((unsigned char)*right)
              ? world_parse_column(world, right, &parsed.other_column, error)
              : text_to_real(right, &parsed.number, error)))
        return false;
    snprintf(parsed.text, sizeof parsed.text, "%.47s %s %.47s",
             world->columns.row[parsed.column].name, operators[parsed.comparison],
             parsed.other_column == NO_COLUMN ? text_of_real(parsed.number).text
                                              : world->columns.row[parsed.other_column].name);
    *condition = parsed;
    return true;
}

static double shown_value(const World *world, const Report *report, int column)
{
    double value = report->value[column];
    return world->columns.row[column].type == COLUMN_REAL ? text_round(value, COLUMN_DIGITS)
                                                          : value;
}

bool condition_holds(const Condition *condition, const World *world, const Report *report)
{
    double left = shown_value(world, report, condition->column);
    double right = condition->other_column == NO_COLUMN
                       ? condition->number
                       : shown_value(world, report, condition->other_column);
    int outcome = left < right ? BELOW : left > right ? ABOVE : left == right ? EQUAL : 0;
    return (condition->comparison & outcome) != 0;
}
