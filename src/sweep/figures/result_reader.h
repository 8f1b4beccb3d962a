/* Reads summary.csv, courses.csv or contrasts.csv for the plots, one record at a time. A record is
 * the consecutive rows that hold the statistics of one combination, at one tick in a course. */
#pragma once

#include "sweep/output_files.h"

typedef struct {
    uint64_t number; /* counted from 0; in summary.csv it is the combination's */
    char label[120]; /* the values of the axes that have several */
    double tick;     /* 0 unless it is from a course */
    Interval statistic[MAX_STATISTICS];
} ResultRecord;

typedef void RecordVisitor(void *context, const ResultRecord *record);

/* Visits each whole record. It fails if the plan has changed since the file was written, or if
 * summary.csv has other combinations than the plan. */
bool results_visit(const Sweep *sweep, Output file, RecordVisitor *visit, void *context,
                   Error *error);

/* The extent of each statistic in the records that were added. Start from results_range_empty. */
typedef struct {
    uint64_t records;
    double min[MAX_STATISTICS], max[MAX_STATISTICS];  /* of the means; NAN if there are none */
    double low[MAX_STATISTICS], high[MAX_STATISTICS]; /* the same, with the intervals */
    bool has_interval[MAX_STATISTICS];
} ResultRange;

ResultRange results_range_empty(void);

/* A RecordVisitor for a ResultRange. */
void results_range_add(void *context, const ResultRecord *record);

/* Writes the three numbers of each of the first `count` statistics after commas, and a newline. */
void results_write_intervals(FILE *file, const ResultRecord *record, size_t count);
