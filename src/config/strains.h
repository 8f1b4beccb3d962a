/* A run with strains has a World of its own, with a column, a chart and a figure for them. The rest
 * of the program then treats their counts like any other statistic. */
#pragma once

#include "config/schedule.h"
#include "core/agent_file.h"

typedef struct {
    ShortText name[MAX_STRAINS]; /* in alphabetical order */
    size_t count;
} StrainNames;

bool strain_names_add(StrainNames *names, const AgentFile *file, Error *error);

/* If a column counts a strain, returns the tick of the first edit that brings the strain in. It is
 * 0 for any other column, and for a strain that never comes. The schedule must be sorted. */
uint64_t strain_arrival(const World *world, const Schedule *schedule, int column);

/* Equal arguments give the same pointer, and with no names it is `base`. It is NULL on failure. */
const World *world_with_strains(const World *base, const StrainNames *names, Error *error);
