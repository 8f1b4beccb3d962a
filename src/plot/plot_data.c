#include "plot/plot_data.h"

#include <stdlib.h>

/* More than MAX_PLOT_ROWS only slows gnuplot down. MIN_BUCKETS is a plot's width in pixels. */
enum { MAX_PLOT_ROWS = 20000, MIN_BUCKETS = 1400 };

typedef struct {
    const World *world;
    uint64_t rows;
    Report extreme[2 * MAX_COLUMNS + 2]; /* each column's min and max row, then first and last */
} Bucket;

static void bucket_add(Bucket *bucket, const Report *row)
{
    size_t columns = bucket->world->columns.count;
    for (size_t i = 0; i < columns; i++) {
        Report *lowest = &bucket->extreme[2 * i];
        Report *highest = lowest + 1;
        bool is_first = bucket->rows == 0 || (isnan(lowest->value[i]) && !isnan(row->value[i]));
        if (is_first || row->value[i] < lowest->value[i])
            *lowest = *row;
        if (is_first || row->value[i] > highest->value[i])
            *highest = *row;
    }
    if (bucket->rows++ == 0)
        bucket->extreme[2 * columns] = *row;
    bucket->extreme[2 * columns + 1] = *row;
}

static int compare_ticks(const void *first, const void *second)
{
    uint64_t a = ((const Report *)first)->tick;
    uint64_t b = ((const Report *)second)->tick;
    return (a > b) - (a < b);
}

/* Writes each kept row once, in order, and empties the bucket. */
static void bucket_write(Bucket *bucket, FILE *csv)
{
    size_t count = bucket->rows ? 2 * bucket->world->columns.count + 2 : 0;
    qsort(bucket->extreme, count, sizeof(Report), compare_ticks);
    for (const Report *row = bucket->extreme; row < bucket->extreme + count; row++) {
        if (row == bucket->extreme || row[-1].tick != row->tick)
            fputs(stats_format_row(bucket->world, row, NULL).text, csv);
    }
    bucket->rows = 0;
}

static bool scan_rows(PlotData *data, StatsReader *reader, Error *error)
{
    CsvStep step = CSV_ROW;
    while ((step = stats_reader_next(reader, error)) == CSV_ROW) {
        data->last_tick = reader->row.tick;
        if (data->rows++ == 0)
            data->first_tick = reader->row.tick;
        for (size_t i = 0; i < reader->world->columns.count; i++) {
            data->filled[i] |= !isnan(reader->row.value[i]);
            data->low[i] = fmin(data->low[i], reader->row.value[i]);
            data->high[i] = fmax(data->high[i], reader->row.value[i]);
        }
    }
    data->is_thinned = data->rows > MAX_PLOT_ROWS;
    return step == CSV_END;
}

/* Rows that a running job has added since scan_rows are left out. */
static bool copy_rows(const PlotData *data, StatsReader *reader, FILE *csv, Error *error)
{
    const World *world = reader->world;
    uint64_t buckets = MAX(MAX_PLOT_ROWS / (2 * world->columns.count + 2), MIN_BUCKETS);
    Bucket bucket = {world};
    CsvStep step = CSV_ROW;
    fputs(stats_format_header(world, false).text, csv);
    for (uint64_t i = 0; i < data->rows && (step = stats_reader_next(reader, error)) == CSV_ROW;
         i++) {
        if (data->is_thinned)
            bucket_add(&bucket, &reader->row);
        else
            fputs(stats_format_row(world, &reader->row, NULL).text, csv);
        if (bucket.rows > data->rows / buckets)
            bucket_write(&bucket, csv);
    }
    bucket_write(&bucket, csv);
    return step != CSV_ERROR;
}

bool plot_data_read(PlotData *data, const Directory *folder, const World *world,
                    uint64_t complete_through, Error *error)
{
    *data = (PlotData){0};
    size_t size = 0;
    FILE *csv = open_memstream(&data->csv, &size);
    if (!csv)
        return error_no_memory(error);
    bool ok = true;
    for (int pass = 0; ok && pass < 2; pass++) {
        StatsReader reader;
        ok = stats_reader_open(&reader, folder, world, error);
        reader.complete_through = MAX(reader.complete_through, complete_through);
        ok = ok &&
             (pass == 0 ? scan_rows(data, &reader, error) : copy_rows(data, &reader, csv, error));
        stats_reader_close(&reader);
    }
    return (file_close(csv) || error_no_memory(error)) && ok;
}
