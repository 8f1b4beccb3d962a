/* Reads a file of agents from CSV. Each distinct file is kept until the program ends, so that any
 * number of presets and schedules can point to it. */
#pragma once

#include "core/agent_file.h"

/* These return NULL on failure. `world` may have strains. */
const AgentFile *agent_csv_read(const World *world, const char *path, Error *error);

/* `name` is only for messages and labels. */
const AgentFile *agent_csv_parse(const World *world, const char *name, const char *text,
                                 Error *error);
