/* A comparison on a column of the statistics, such as "predators > 600", at which a run stops. */
#pragma once

#include "core/world.h"

typedef struct {
    char text[112];           /* in a standard spelling; empty if there is no condition */
    int column, other_column; /* the second is NO_COLUMN for a comparison with `number` */

    /* Private. */
    double number;
    int comparison;
} Condition;

/* The text is COLUMN, one of < <= > >= == !=, and a number or another column. It may also be
 * "never", which gives no condition. */
bool condition_parse(Condition *condition, const World *world, const char *text, Error *error);

/* Compares the values as stats.csv would show them. A column with no value meets no condition. */
bool condition_holds(const Condition *condition, const World *world, const Report *report);
