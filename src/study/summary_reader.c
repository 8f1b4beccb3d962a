#include "study/summary_reader.h"

#include "base/checksum_file.h"
#include "base/csv_reader.h"
#include "study/sweep_folder.h"

enum { MEAN, CI_LOW, CI_HIGH, MEASURES };

static const char *const measure_names[MEASURES] = {"mean", "ci_low", "ci_high"};

typedef struct {
    CsvReader *csv;
    size_t axis[MAX_AXES]; /* the column of each axis's first key */
    size_t statistic, measure[MEASURES];
} SummaryCsv;

static bool fail_with_advice(const Sweep *sweep, Error *error)
{
    Error cause = *error;
    return error_input(error, "%.600s; 'ecotone sweep %.300s' writes the summary again", cause.text,
                       path_for_shell(sweep->directory.path.text).text);
}

static bool copy_header(SummaryCsv *input, const Sweep *sweep, FILE *copy, Error *error)
{
    for (size_t i = 0; i < sweep->axis_count; i++) {
        char name[sizeof(ShortText) + 8];
        snprintf(name, sizeof name, "param_%s", key_name(sweep->axis[i].key[0]).text);
        if (!csv_reader_find_column(input->csv, name, &input->axis[i], error))
            return false;
        fprintf(copy, "%s,", name);
    }
    fputs("statistic", copy);
    for (int i = 0; i < MEASURES; i++) {
        if (!csv_reader_find_column(input->csv, measure_names[i], &input->measure[i], error))
            return false;
        fprintf(copy, ",%s", measure_names[i]);
    }
    fputc('\n', copy);
    return csv_reader_find_column(input->csv, "statistic", &input->statistic, error);
}

/* Checks a row's parameter values and statistic against the plan, and copies them. Numbers match
 * within a tolerance, because a spreadsheet that saved the file keeps only 15 digits. */
static bool copy_labels(const SummaryCsv *input, const Sweep *sweep, uint64_t combination,
                        const char *statistic, FILE *copy, Error *error)
{
    bool is_planned = combination < sweep_combinations(sweep) &&
                      text_same_name(csv_reader_text(input->csv, input->statistic), statistic);
    for (size_t i = 0; is_planned && i < sweep->axis_count; i++) {
        const Param *param = sweep->axis[i].key[0].param;
        double planned = sweep_value(sweep, combination, i);
        double found = 0;
        if (param->type == PARAM_SWITCH || param->type == PARAM_CHOICE)
            is_planned =
                param_parse(param, csv_reader_text(input->csv, input->axis[i]), &found, error);
        else if (!csv_reader_real(input->csv, input->axis[i], &found, error))
            return false;
        is_planned = is_planned && fabs(found - planned) <= 1e-14 * fabs(planned);
        fprintf(copy, "%s,", param_format(param, planned).text);
    }
    fputs(statistic, copy);
    if (is_planned)
        return true;
    error_input(error, "this is not the row that sweep.ini has in this place");
    return csv_reader_error_at(input->csv, error);
}

static bool copy_rows(SummaryData *data, const SummaryCsv *input, const Sweep *sweep, FILE *copy,
                      Error *error)
{
    const World *world = sweep->base.world;
    uint64_t rows = 0;
    CsvStep step = CSV_ROW;
    for (; (step = csv_reader_next(input->csv, error)) == CSV_ROW; rows++) {
        size_t column = rows % world->columns.count;
        double measure[MEASURES];
        if (!copy_labels(input, sweep, rows / world->columns.count, world->columns.row[column].name,
                         copy, error))
            return false;
        for (int i = 0; i < MEASURES; i++) {
            if (!csv_reader_real(input->csv, input->measure[i], &measure[i], error))
                return false;
            fprintf(copy, isnan(measure[i]) ? "," : ",%.9g", measure[i]);
        }
        fputc('\n', copy);
        data->has_interval[column] |= !isnan(measure[CI_HIGH]);
        data->min[column] = fmin(data->min[column], measure[MEAN]);
        data->max[column] = fmax(data->max[column], measure[MEAN]);
    }
    return step == CSV_END &&
           (rows >= world->columns.count ||
            error_input(error, "%s has no results yet", sweep->directory.path.text));
}

bool summary_read(SummaryData *data, const Sweep *sweep, Error *error)
{
    *data = (SummaryData){0};
    for (size_t i = 0; i < MAX_COLUMNS; i++)
        data->min[i] = data->max[i] = (double)NAN;
    if (!checksums_match(&sweep->directory, sweep_plan_files)) {
        error_input(error,
                    "the sweep.ini or start.ini of %s has changed since summary.csv was written",
                    sweep->directory.path.text);
        return fail_with_advice(sweep, error);
    }
    size_t size = 0;
    FILE *copy = open_memstream(&data->csv, &size);
    if (!copy)
        return error_no_memory(error);
    SummaryCsv input = {csv_reader_open(&sweep->directory, "summary.csv", error)};
    bool read = input.csv && copy_header(&input, sweep, copy, error) &&
                copy_rows(data, &input, sweep, copy, error);
    csv_reader_close(input.csv);
    if (!file_close(copy))
        return error_no_memory(error);
    return read || (error->status == STATUS_BAD_INPUT && fail_with_advice(sweep, error));
}
