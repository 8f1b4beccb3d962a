/* Picks the agent nearest to a point, and describes it for the inspector. */
#pragma once

#include "core/world.h"

typedef struct {
    Projection projection;
    double x, y;
    double reach;      /* the largest distance from the point, after projection */
    uint64_t previous; /* the agent that was picked last, which loses a tie */
} Picker;

/* Returns the agent's watch id, or 0 if there is none in reach. */
uint64_t agent_pick(const Population *population, Picker picker);

enum { MAX_INFO_ROWS = 20 };

typedef struct {
    char name[20];
    ShortText value;
    double share; /* the value as a fraction of its range; NAN for no gauge */
} InfoRow;

/* This holds no pointer, since it is sent to viewers. */
typedef struct {
    uint64_t id; /* the watch id */
    ShortText name;
    Position at;
    double sight; /* the radius to draw around it, or 0 */
    size_t row_count;
    InfoRow row[MAX_INFO_ROWS];

    bool has_matrix;
    size_t kind, matrix_attribute; /* indexes into the world's tables, for the matrix's labels */
    int8_t weight[MAX_OUTPUTS][MAX_INPUTS];
    uint32_t active_inputs, active_outputs;
} AgentInfo;

void agent_describe(AgentInfo *info, Agent agent);

/* If the rows are full, this replaces the last. */
void agent_info_add(AgentInfo *info, const char *name, ShortText value, double share);
