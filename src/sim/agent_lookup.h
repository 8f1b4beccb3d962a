/* Describes one agent for the inspector. From a GPU, only the rows of that agent are copied. */
#pragma once

#include "core/agent_info.h"
#include "sim/sim.h"

/* Sets agent->kind to NULL if no existing agent has the watch id. */
bool sim_find_agent(Sim *sim, uint64_t watch_id, Agent *agent, Error *error);

/* Sets info->id to 0 if no existing agent has the watch id. */
bool sim_describe_agent(Sim *sim, uint64_t watch_id, AgentInfo *info, Error *error);
