#include "sweep/figures/result_reader.h"

#include "base/checksum_file.h"
#include "base/csv_reader.h"
#include "sweep/plan_file.h"

typedef struct {
    const Sweep *sweep;
    Output file;
    CsvReader *csv;
    size_t axis[MAX_AXES]; /* the column of each axis's first key */
    size_t tick, statistic, mean, low, high;
} Reader;

static bool find_columns(Reader *reader, Error *error)
{
    const CsvReader *csv = reader->csv;
    for (size_t i = 0; i < reader->sweep->axis_count; i++) {
        char name[sizeof(ShortText) + 8];
        snprintf(name, sizeof name, "param_%s", key_name(reader->sweep->axis[i].key[0]).text);
        if (!csv_reader_find_column(csv, name, &reader->axis[i], error))
            return false;
    }
    return csv_reader_find_column(csv, reader->file == CONTRASTS_CSV ? "difference" : "mean",
                                  &reader->mean, error) &&
           csv_reader_find_column(csv, "ci_low", &reader->low, error) &&
           csv_reader_find_column(csv, "ci_high", &reader->high, error) &&
           csv_reader_find_column(csv, "statistic", &reader->statistic, error) &&
           (reader->file != COURSES_CSV ||
            csv_reader_find_column(csv, "tick", &reader->tick, error));
}

static bool misplaced_row(const Reader *reader, Error *error)
{
    error_input(error, "this is not the row that sweep.ini has in this place");
    return csv_reader_error_at(reader->csv, error);
}

static bool read_keys(const Reader *reader, Combination *found, Error *error)
{
    for (size_t i = 0; i < reader->sweep->axis_count; i++) {
        const Axis *axis = &reader->sweep->axis[i];
        found->value[i] = (Value){0};
        if (axis_is_numeric(axis) &&
            !csv_reader_real(reader->csv, reader->axis[i], &found->value[i].number, error))
            return false;
        if (!axis_is_numeric(axis) &&
            !axis_parse_formatted(axis, csv_reader_text(reader->csv, reader->axis[i]),
                                  &found->value[i], error))
            return misplaced_row(reader, error);
    }
    return true;
}

/* Numbers match within a tolerance, because a spreadsheet that saved the file keeps 15 digits. */
static bool is_same_combination(const Sweep *sweep, const Combination *a, const Combination *b)
{
    bool same = true;
    for (size_t i = 0; i < sweep->axis_count; i++)
        same &= fabs(a->value[i].number - b->value[i].number) <= 1e-14 * fabs(b->value[i].number) &&
                a->value[i].ramp_to == b->value[i].ramp_to;
    return same;
}

static void make_label(const Sweep *sweep, const Combination *combination, ResultRecord *record)
{
    record->label[0] = '\0';
    for (size_t i = 0; i < sweep->axis_count; i++) {
        const Axis *axis = &sweep->axis[i];
        size_t used = strlen(record->label);
        if (axis_varies(axis))
            snprintf(record->label + used, sizeof record->label - used, "%s%s", used ? ", " : "",
                     axis_format_briefly(axis, combination->value[i]).text);
    }
}

/* `expected` is the combination of the record, which its first row sets. */
static bool read_row(const Reader *reader, const char *name, size_t statistic,
                     Combination *expected, ResultRecord *record, Error *error)
{
    const Sweep *sweep = reader->sweep;
    Combination found;
    if (!read_keys(reader, &found, error))
        return false;
    bool is_summary = reader->file == SUMMARY_CSV;
    if (is_summary && record->number >= sweep_combinations(sweep))
        return misplaced_row(reader, error);
    if (statistic == 0) {
        *expected = is_summary ? sweep_combination(sweep, record->number) : found;
        make_label(sweep, expected, record);
    }
    if (!is_same_combination(sweep, &found, expected) ||
        !text_same_name(csv_reader_text(reader->csv, reader->statistic), name))
        return misplaced_row(reader, error);
    Interval *interval = &record->statistic[statistic];
    return (reader->file != COURSES_CSV ||
            csv_reader_whole(reader->csv, reader->tick, &record->tick, error)) &&
           csv_reader_real(reader->csv, reader->mean, &interval->mean, error) &&
           csv_reader_real(reader->csv, reader->low, &interval->low, error) &&
           csv_reader_real(reader->csv, reader->high, &interval->high, error);
}

static bool read_records(const Reader *reader, RecordVisitor *visit, void *context, Error *error)
{
    Statistics statistics = sweep_statistics(reader->sweep);
    size_t count =
        reader->file == COURSES_CSV ? reader->sweep->base.world->columns.count : statistics.count;
    ResultRecord record = {0};
    for (size_t i = count; i < MAX_STATISTICS; i++)
        record.statistic[i] = (Interval){(double)NAN, (double)NAN, (double)NAN};
    Combination combination = {0};
    CsvStep step = CSV_ROW;
    for (size_t statistic = 0; (step = csv_reader_next(reader->csv, error)) == CSV_ROW;) {
        if (!read_row(reader, statistics.name[statistic], statistic, &combination, &record, error))
            return false;
        if (++statistic < count)
            continue;
        visit(context, &record);
        record.number++;
        statistic = 0;
    }
    return step == CSV_END &&
           (record.number > 0 || reader->file != SUMMARY_CSV ||
            error_input(error, "%s has no results yet", reader->sweep->directory.path.text));
}

bool results_visit(const Sweep *sweep, Output file, RecordVisitor *visit, void *context,
                   Error *error)
{
    const char *path = sweep->directory.path.text;
    Reader reader = {sweep, file};
    if (checksums_match(&sweep->directory, sweep_plan_files(sweep->design_rows > 0)))
        reader.csv = csv_reader_open(&sweep->directory, output_names[file], error);
    else
        error_input(error,
                    "the sweep.ini or start.ini of %s has changed since summary.csv was written",
                    path);
    bool read =
        reader.csv && find_columns(&reader, error) && read_records(&reader, visit, context, error);
    csv_reader_close(reader.csv);
    if (read || error->status != STATUS_BAD_INPUT)
        return read;
    Error cause = *error;
    return error_input(error, "%.600s; 'ecotone sweep %.300s' writes the summary again", cause.text,
                       path_for_shell(path).text);
}

ResultRange results_range_empty(void)
{
    ResultRange range = {0};
    for (size_t i = 0; i < MAX_STATISTICS; i++)
        range.min[i] = range.max[i] = range.low[i] = range.high[i] = (double)NAN;
    return range;
}

void results_range_add(void *context, const ResultRecord *record)
{
    ResultRange *range = context;
    range->records++;
    for (size_t i = 0; i < MAX_STATISTICS; i++) {
        const Interval *interval = &record->statistic[i];
        range->has_interval[i] |= !isnan(interval->high);
        range->min[i] = fmin(range->min[i], interval->mean);
        range->max[i] = fmax(range->max[i], interval->mean);
        range->low[i] = fmin(range->low[i], fmin(interval->mean, interval->low));
        range->high[i] = fmax(range->high[i], fmax(interval->mean, interval->high));
    }
}

void results_write_intervals(FILE *file, const ResultRecord *record, size_t count)
{
    for (const Interval *interval = record->statistic; interval < record->statistic + count;
         interval++)
        fprintf(file, ",%.9g,%.9g,%.9g", interval->mean, interval->low, interval->high);
    fputc('\n', file);
}
