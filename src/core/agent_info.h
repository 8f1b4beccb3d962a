/* Picking one agent, and what a world has to tell of it. */
#pragma once

#include "base/text.h"
#include "core/view.h"

/* Finds the agent that appears nearest to a point: the world offers it each in turn. */
typedef struct {
    Projection projection;
    double x, y;
    double reach;     /* the farthest that counts, and then the distance of the best */
    uint64_t passing; /* the one picked before, which loses a tie */
    uint64_t best;    /* 0 if there is none */
} Picker;

C_LINKAGE void picker_offer(Picker *picker, uint64_t id, Position at);

/* The cells of a grid that are worth offering. */
C_LINKAGE CellRect picker_patch(const Picker *picker, uint32_t width, uint32_t height);

enum { MAX_INFO_ROWS = 16, MAX_INPUTS = 16, MAX_OUTPUTS = 8 };

typedef struct {
    char name[20];
    ShortText value;
    double share; /* of its range, or NAN if it has none */
} InfoRow;

typedef struct {
    uint64_t id;
    ShortText name;
    Position at;
    double sight; /* the radius to draw around it, or 0 */
    size_t row_count;
    InfoRow fact[MAX_INFO_ROWS];

    bool has_brain; /* laid out as the world's Wiring says */
    int8_t weight[MAX_OUTPUTS][MAX_INPUTS];
    uint32_t inputs_lit, outputs_lit;
} AgentInfo;

C_LINKAGE void agent_info_set_title(AgentInfo *info, const char *format, ...) PRINTF_LIKE(2, 3);
C_LINKAGE void agent_info_add_text(AgentInfo *info, const char *name, const char *format, ...)
    PRINTF_LIKE(3, 4);
C_LINKAGE void agent_info_add_gauge(AgentInfo *info, const char *name, double value, double low,
                                    double high);
