/* The table that a sweep prints when it ends: a few statistics of its first combinations. */
#pragma once

#include "study/confidence.h"
#include "sweep/plan.h"

enum { MAX_PRINTED_ROWS = 20 };

typedef struct {
    const Sweep *sweep;
    bool has_differences; /* the rows are contrasts, and not means */
    uint64_t count;       /* of all the rows that were added */

    /* Private. */
    StatisticChoice shown;
    struct PrintedRow {
        uint64_t combination;
        Estimate estimate[MAX_HEADLINES];
    } row[MAX_PRINTED_ROWS];
} SummaryTable;

/* The statistics that are shown unless others are chosen: those of --refine and --until, and then
 * the world's headlines. */
StatisticChoice sweep_headlines(const Sweep *sweep);

void summary_table_init(SummaryTable *table, const Sweep *sweep, const StatisticChoice *choice);

/* `estimates` has one for each statistic. */
void summary_table_add(SummaryTable *table, uint64_t combination, const Estimate *estimates);

void summary_table_print(const SummaryTable *table, FILE *file);
