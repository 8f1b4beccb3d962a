/* The names of the statistics that can be plotted, and the choice among them that --columns makes.
 */
#pragma once

#include "core/world.h"

/* A sweep may add two to its world's columns. */
enum { MAX_STATISTICS = MAX_COLUMNS + 2 };

typedef struct {
    size_t count;
    const char *name[MAX_STATISTICS + 1]; /* ends with NULL */
} Statistics;

Statistics statistics_of_world(const World *world);

typedef struct {
    size_t count; /* 0 if the user has made no choice */
    size_t index[MAX_STATISTICS];
} StatisticChoice;

/* Parses names that are separated by commas. The list may be NULL. */
bool statistic_choice_parse(StatisticChoice *choice, const Statistics *statistics, const char *list,
                            Error *error);

/* Does nothing if the statistic is already chosen. */
void statistic_choice_add(StatisticChoice *choice, size_t index);

/* An empty choice includes every statistic. */
bool statistic_choice_includes(const StatisticChoice *choice, size_t index);
