/* Gathers the time course of one combination: an estimate of each column at each tick that has a
 * row. The estimates are in a temporary file, so a run may have any number of rows. */
#pragma once

#include "sim/stats_format.h"
#include "study/confidence.h"
#include "sweep/plan.h"

typedef struct {
    uint64_t combination; /* counted from 1, so that an older combination's point is ignored */
    uint64_t tick;
    Estimate estimate[MAX_COLUMNS];
} CoursePoint;

typedef struct {
    uint64_t count; /* of points */

    /* Private. */
    RecordFile points;
    size_t columns;
    uint64_t combination, stop;
    RowInterval interval;
} Courses;

/* Close it even on failure. */
bool courses_open(Courses *courses, const World *world, Error *error);
void courses_close(Courses *courses);

void courses_begin_run(Courses *courses, const Preset *preset);

/* A last row that was written only because its run ended early is ignored. */
bool courses_add_row(Courses *courses, const Report *row, Error *error);

bool courses_read(const Courses *courses, uint64_t index, CoursePoint *point, Error *error);

/* Forgets the points, ready for the next combination. */
void courses_clear(Courses *courses);
