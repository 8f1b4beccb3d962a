/* A run with strains has a World of its own, with a column, a chart and a figure for them. The rest
 * of the program then treats their counts like any other statistic. */
#pragma once

#include "core/agent_file.h"

typedef struct {
    ShortText name[MAX_STRAINS]; /* in alphabetical order */
    size_t count;
} StrainNames;

bool strain_names_add(StrainNames *names, const AgentFile *file, Error *error);

/* Equal arguments give the same pointer, and with no names it is `base`. It is NULL on failure. */
const World *world_with_strains(const World *base, const StrainNames *names, Error *error);
