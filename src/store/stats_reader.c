#include "store/stats_reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

bool stats_reader_open(StatsReader *reader, const Directory *folder, const World *world,
                       Error *error)
{
    *reader = (StatsReader){.csv = csv_reader_open(folder, STATS_FILE, error), .world = world};
    reader->complete_through = directory_has(folder, "result") ? MAX_TICK : 0;
    bool found =
        reader->csv && csv_reader_find_column(reader->csv, "tick", &reader->tick_column, error);
    for (size_t i = 0; found && i < world->columns.count; i++)
        found = csv_reader_find_column(reader->csv, world->columns.row[i].name, &reader->column[i],
                                       error);
    return found;
}

void stats_reader_close(StatsReader *reader)
{
    csv_reader_close(reader->csv);
    reader->csv = NULL;
}

static CsvStep read_next_tick(StatsReader *reader, Error *error)
{
    CsvStep step = csv_reader_next(reader->csv, error);
    double tick = 0;
    if (step != CSV_ROW)
        return step;
    if (!csv_reader_whole(reader->csv, reader->tick_column, &tick, error))
        return CSV_ERROR;
    bool is_valid = tick >= 0 && tick <= (double)MAX_TICK;
    if (!is_valid || (reader->rows > 0 && (uint64_t)tick <= reader->row.tick)) {
        error_input(error, is_valid ? "the ticks must rise (sort the rows by tick)"
                                    : "the tick is missing or out of range");
        csv_reader_error_at(reader->csv, error);
        return CSV_ERROR;
    }
    if (!csv_reader_position(reader->csv).has_line_ending &&
        (reader->complete_through == 0 || (uint64_t)tick > reader->complete_through))
        return CSV_END;
    reader->row.tick = (uint64_t)tick;
    reader->rows++;
    return CSV_ROW;
}

CsvStep stats_reader_next(StatsReader *reader, Error *error)
{
    CsvStep step = read_next_tick(reader, error);
    for (size_t i = 0; step == CSV_ROW && i < reader->world->columns.count; i++) {
        bool is_count = reader->world->columns.row[i].type == COLUMN_COUNT;
        double *value = &reader->row.value[i];
        if (!(is_count ? csv_reader_whole : csv_reader_real)(reader->csv, reader->column[i], value,
                                                             error))
            return CSV_ERROR;
        if (fabs(*value) >= 0x1p63) {
            error_input(error, "%s is too large", reader->world->columns.row[i].name);
            csv_reader_error_at(reader->csv, error);
            return CSV_ERROR;
        }
    }
    return step;
}

bool stats_reader_hash(const StatsReader *reader, uint64_t *hash, Error *error)
{
    size_t column = 0;
    if (!csv_reader_find_column(reader->csv, "state_hash", &column, error))
        return false;
    const char *text = csv_reader_text(reader->csv, column);
    char *end = NULL;
    *hash = strtoull(text, &end, 16);
    if (!*end && end - text == 16)
        return true;
    error_input(error, "state_hash: '%.80s' is not 16 hexadecimal digits", text);
    return csv_reader_error_at(reader->csv, error);
}

/* The tail of the file is tried first, since reading the whole file can take seconds. */
Report stats_last_row(const Directory *folder, const World *world, uint64_t latest)
{
    Report last = {0};
    for (int pass = 0; pass < 2 && last.tick == 0; pass++) {
        Error ignored;
        StatsReader reader;
        bool opened = stats_reader_open(&reader, folder, world, &ignored);
        if (opened && pass == 0)
            csv_reader_skip_to_tail(reader.csv, 4 * sizeof(StatsLine));
        while (opened && stats_reader_next(&reader, &ignored) == CSV_ROW &&
               reader.row.tick <= latest)
            last = reader.row;
        stats_reader_close(&reader);
    }
    return last;
}

bool stats_error_edited(const Directory *folder, Error *error)
{
    Error cause = *error;
    return error_input(error,
                       "%s has been edited, or run.ini has: %.400s (undo the edit, or move "
                       "stats.csv away and it will be recomputed)",
                       directory_path(folder, STATS_FILE).text, cause.text);
}

/* Sets `has_header` to false if the file is missing or ends before the header is complete. */
static bool check_header(const Directory *folder, const Preset *preset, bool *has_header,
                         Error *error)
{
    StatsLine wanted = stats_format_header(preset->world, preset->hash);
    StatsLine found;
    *has_header = false;
    FILE *file = file_open_to_read(folder, STATS_FILE);
    if (!file)
        return errno == ENOENT || directory_error(folder, STATS_FILE, error);
    size_t size = fread(found.text, 1, strlen(wanted.text), file);
    fclose(file);
    size = strnlen(found.text, size); /* a power cut can leave NUL bytes */
    *has_header = size == strlen(wanted.text);
    return memcmp(found.text, wanted.text, size) == 0 ||
           error_input(error, "the first line is not this run's header");
}

/* Rows must follow the interval. Only the last may come early, because the run stopped there. */
static bool check_rows(StatsReader *reader, RowInterval row_interval, StatsExtent *extent,
                       Error *error)
{
    uint64_t due = stats_next_row(&row_interval, 0);
    bool has_stopped = false;
    CsvStep step = CSV_ROW;
    while ((step = read_next_tick(reader, error)) == CSV_ROW) {
        if (has_stopped)
            return error_input(error, "no row is due at tick %" PRIu64, extent->last_tick);
        if (reader->row.tick > due)
            return error_input(error, "the row of tick %" PRIu64 " is missing", due);
        has_stopped = reader->row.tick < due;
        CsvPosition position = csv_reader_position(reader->csv);
        *extent = (StatsExtent){reader->row.tick, position.start, position.end};
        due = stats_next_row(&row_interval, due + 1);
    }
    return step == CSV_END || csv_reader_met_nul(reader->csv);
}

bool stats_check_file(const Directory *folder, const Preset *preset, StatsExtent *extent,
                      Error *error)
{
    *extent = (StatsExtent){0};
    StatsReader reader = {0};
    bool has_header = false;
    bool valid = check_header(folder, preset, &has_header, error) &&
                 (!has_header || (stats_reader_open(&reader, folder, preset->world, error) &&
                                  check_rows(&reader, stats_row_interval(preset), extent, error)));
    stats_reader_close(&reader);
    return valid || (error->status == STATUS_BAD_INPUT && stats_error_edited(folder, error));
}
