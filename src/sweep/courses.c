#include "sweep/courses.h"

bool courses_open(Courses *courses, const World *world, Error *error)
{
    *courses = (Courses){.columns = world->columns.count, .combination = 1};
    return record_file_open(&courses->points,
                            offsetof(CoursePoint, estimate) + courses->columns * sizeof(Estimate),
                            error);
}

void courses_close(Courses *courses)
{
    record_file_close(&courses->points);
}

void courses_begin_run(Courses *courses, const Preset *preset)
{
    courses->interval = stats_row_interval(preset);
    courses->stop = preset_headless_stop(preset);
}

bool courses_read(const Courses *courses, uint64_t index, CoursePoint *point, Error *error)
{
    if (!record_file_read(&courses->points, index, point, error))
        return false;
    if (point->combination != courses->combination)
        *point = (CoursePoint){courses->combination};
    return true;
}

bool courses_add_row(Courses *courses, const Report *row, Error *error)
{
    const RowInterval *interval = &courses->interval;
    if (row->tick != courses->stop && row->tick != stats_next_row(interval, row->tick))
        return true;
    uint64_t index = row->tick <= interval->first ? 0
                                                  : (row->tick - 1) / interval->every + 1 -
                                                        interval->first / interval->every;
    CoursePoint point;
    if (!courses_read(courses, index, &point, error))
        return false;
    point.tick = row->tick;
    estimates_add(point.estimate, row->value, courses->columns);
    courses->count = MAX(courses->count, index + 1);
    return record_file_write(&courses->points, index, &point, error);
}

void courses_clear(Courses *courses)
{
    courses->combination++;
    courses->count = 0;
}
