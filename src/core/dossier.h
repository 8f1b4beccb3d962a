/* Picking one agent, and what a world has to tell of it. */
#pragma once

#include "core/text.h"
#include "core/view.h"

/* Finds the agent that appears nearest to a point: the world offers it each in turn. */
typedef struct {
    Eye eye;
    double x, y;
    double reach;     /* the farthest that counts, and then the distance of the best */
    uint64_t passing; /* the one picked before, which loses a tie */
    uint64_t best;    /* 0 if there is none */
} Picker;

C_LINKAGE void picker_offer(Picker *picker, uint64_t id, Place at);

/* The cells of a grid that are worth offering. */
C_LINKAGE Patch picker_patch(const Picker *picker, uint32_t width, uint32_t height);

enum { MAX_FACTS = 16, MAX_INPUTS = 16, MAX_OUTPUTS = 8 };

typedef struct {
    char name[20];
    Word value;
    double share; /* of its range, or NAN if it has none */
} Fact;

typedef struct {
    uint64_t id;
    Word name;
    Place at;
    double sight; /* the radius to draw around it, or 0 */
    size_t fact_count;
    Fact fact[MAX_FACTS];

    bool has_brain; /* laid out as the world's Wiring says */
    int8_t weight[MAX_OUTPUTS][MAX_INPUTS];
    uint32_t inputs_lit, outputs_lit;
} Dossier;

C_LINKAGE void dossier_name(Dossier *dossier, const char *format, ...) PRINTF_LIKE(2, 3);
C_LINKAGE void dossier_say(Dossier *dossier, const char *name, const char *format, ...)
    PRINTF_LIKE(3, 4);
C_LINKAGE void dossier_gauge(Dossier *dossier, const char *name, double value, double low,
                             double high);
