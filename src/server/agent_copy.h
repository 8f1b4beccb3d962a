/* A copy of the agent that a viewer last inspected, to be written to a file or used as a brush. */
#pragma once

#include "sim/sim.h"

typedef struct {
    char *csv;       /* its row of a dump, with the header; NULL if there is no copy */
    char *placeless; /* the same without x and y */
    ShortText name;  /* for its file */
} AgentCopy;

/* Keeps the old copy if the agent is gone, or if its world takes no agents from a file. */
bool agent_copy_take(AgentCopy *copy, Sim *sim, uint64_t watch_id, Error *error);
void agent_copy_free(AgentCopy *copy);

/* Writes a new file in the working directory, and sets `notice` to say which, or why not. */
void agent_copy_save(const AgentCopy *copy, Error *notice);

/* Makes the edit that adds the copy at a point. */
bool agent_copy_edit(const AgentCopy *copy, const Sim *sim, double x, double y, Edit *edit,
                     Error *error);
