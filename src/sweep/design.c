#include "sweep/design.h"

#include "base/csv_reader.h"

#include <ctype.h>

typedef struct {
    Sweep *sweep;
    CsvReader *csv;
    Path path;
    size_t first_column; /* the columns before it are the row numbers of pandas or R */
} DesignReader;

static size_t column_count(const Sweep *sweep)
{
    return sweep->design.record_size / sizeof(Value);
}

/* numpy writes "# " before a header, and runs.csv has "param_" before each key. */
static bool add_column(Sweep *sweep, const char *name, Error *error)
{
    name += strspn(name, "# ");
    if (strncasecmp(name, "param_", strlen("param_")) == 0 &&
        !world_find_param(sweep->base.world, name, error))
        name += strlen("param_");
    if (!isalpha((unsigned char)*name))
        return error_input(
            error, "the first row must name a parameter for each column, not '%.80s'", name);
    Axis *axis = sweep_add_axis(sweep, error);
    if (!axis)
        return false;
    *axis = (Axis){AXIS_DESIGN, .count = 1};
    char keys[512];
    snprintf(keys, sizeof keys, "%s", name);
    if (!text_copy(&axis->text, name, error) ||
        !axis_parse_keys(axis, sweep->base.world, keys, error))
        return false;
    for (const Axis *earlier = sweep->axis; earlier < axis; earlier++) {
        if (axis_has_same_keys(earlier, axis))
            return error_input(error, "two columns are named %s", name);
    }
    return true;
}

static bool read_header(DesignReader *reader, Error *error)
{
    size_t columns = csv_reader_column_count(reader->csv);
    while (columns > 1 && !*csv_reader_column_name(reader->csv, columns - 1))
        columns--;
    while (reader->first_column + 1 < columns &&
           csv_reader_has_row_numbers(reader->csv, reader->first_column) &&
           !world_find_param(reader->sweep->base.world,
                             csv_reader_column_name(reader->csv, reader->first_column), error))
        reader->first_column++;
    for (size_t i = reader->first_column; i < columns; i++) {
        if (!add_column(reader->sweep, csv_reader_column_name(reader->csv, i), error))
            return csv_reader_error_at(reader->csv, error);
    }
    return true;
}

/* A number goes through the CSV reader, which knows whether the file has decimal commas. */
static bool read_cell(DesignReader *reader, size_t index, Value *value, Error *error)
{
    Axis *axis = &reader->sweep->axis[index];
    size_t column = reader->first_column + index;
    const char *text = csv_reader_text(reader->csv, column);
    double number = *text ? 0 : (double)NAN;
    if (axis_is_numeric(axis) && !csv_reader_real(reader->csv, column, &number, error))
        return false;
    ShortText clean = text_of_real(number);
    bool read = isnan(number) ? error_input(error, "%s: the value is missing", axis->text)
                              : axis_parse_value(axis, &reader->sweep->base,
                                                 axis_is_numeric(axis) ? clean.text : text,
                                                 reader->path.text, value, error);
    return read || csv_reader_error_at(reader->csv, error);
}

/* A spreadsheet may save empty columns after the last named one. */
static bool check_unnamed_cells(DesignReader *reader, Error *error)
{
    for (size_t column = reader->first_column + reader->sweep->axis_count;
         column < csv_reader_column_count(reader->csv); column++) {
        if (*csv_reader_text(reader->csv, column)) {
            error_input(error, "column %zu has a value but no name", column + 1);
            return csv_reader_error_at(reader->csv, error);
        }
    }
    return true;
}

static bool read_rows(DesignReader *reader, Error *error)
{
    Sweep *sweep = reader->sweep;
    if (!record_file_open(&sweep->design, sweep->axis_count * sizeof(Value), error))
        return false;
    csv_reader_refuse_short_last_row(reader->csv);
    CsvStep step = CSV_ROW;
    while ((step = csv_reader_next(reader->csv, error)) == CSV_ROW) {
        Combination row;
        for (size_t i = 0; i < sweep->axis_count; i++) {
            if (!read_cell(reader, i, &row.value[i], error))
                return false;
        }
        if (!check_unnamed_cells(reader, error) ||
            !record_file_write(&sweep->design, sweep->design_rows++, row.value, error))
            return false;
    }
    return step == CSV_END && (sweep->design_rows > 0 ||
                               error_input(error, "%s has no rows of values", reader->path.text));
}

bool design_read(Sweep *sweep, const Directory *directory, const char *name, Error *error)
{
    DesignReader reader = {sweep, csv_reader_open(directory, name, error),
                           directory_path(directory, name)};
    bool read = reader.csv && read_header(&reader, error) && read_rows(&reader, error);
    csv_reader_close(reader.csv);
    return read;
}

bool design_put(const void *context, FILE *file)
{
    const Sweep *sweep = context;
    size_t columns = column_count(sweep);
    for (size_t i = 0; i < columns; i++) {
        for (size_t j = 0; j < sweep->axis[i].key_count; j++)
            fprintf(file, "%s%s", j ? "+" : "", key_name(sweep->axis[i].key[j]).text);
        fputc(i + 1 < columns ? ',' : '\n', file);
    }
    for (uint64_t row = 0; row < sweep->design_rows; row++) {
        Value values[MAX_AXES];
        if (!record_file_read(&sweep->design, row, values, &(Error){0}))
            return false;
        for (size_t i = 0; i < columns; i++)
            fprintf(file, "%s%c", axis_format(&sweep->axis[i], 0, values[i]).text,
                    i + 1 < columns ? ',' : '\n');
    }
    return true;
}

uint64_t design_row_id(const Sweep *sweep, const Combination *combination)
{
    uint64_t ids[MAX_AXES];
    for (size_t i = 0; i < column_count(sweep); i++)
        ids[i] = axis_value_id(&sweep->axis[i], combination->value[i]);
    return XXH64(ids, column_count(sweep) * sizeof *ids, 0) | 1;
}
