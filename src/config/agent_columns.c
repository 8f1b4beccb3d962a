#include "config/agent_columns.h"

#include <stdlib.h>

/* Returns whether the attribute has a dump column of this name, and offers its names to `closest`.
 */
static bool matches(const Attribute *attribute, const char *name, AgentColumn *column,
                    ClosestName *closest)
{
    const WeightMatrix *matrix = attribute->matrix;
    for (int i = 0; matrix && i < weight_count(matrix); i++) {
        if (text_same_name(name, weight_name(matrix, i).text)) {
            column->name = weight_name(matrix, i);
            column->weight = i;
            return true;
        }
    }
    if (matrix)
        return false;
    closest_name_offer(closest, attribute->name);
    if (!text_same_name(name, attribute->name))
        return false;
    column->name = text_format("%s", attribute->name);
    return true;
}

static bool add_column(AgentHeader *header, AgentFile *file, const char *name, size_t source,
                       Error *error)
{
    AgentColumn *column = &file->column[file->column_count];
    ClosestName closest = {name};
    closest_name_offer(&closest, "strain");
    bool is_known = false;
    bool sets_something = false;
    for (size_t kind = 0; kind < file->world->agents->kinds.count; kind++) {
        header->is_ignored[file->column_count][kind] = false;
        EACH_ROW (attribute, file->world->agents->kinds.row[kind].attributes) {
            if (!(attribute->uses & DUMP) || !matches(attribute, name, column, &closest))
                continue;
            is_known = header->is_ignored[file->column_count][kind] = true;
            sets_something |= (attribute->uses & IMPORT) != 0;
            column->of_kind[kind] = attribute->uses & IMPORT ? attribute : NULL;
        }
    }
    header->source[file->column_count] = source;
    file->column_count += sets_something;
    return is_known ||
           error_input(error, "%s has no column '%.60s' (%s'ecotone dump' shows the columns)",
                       file->world->name, name, closest_name_suggestion(&closest).text);
}

static bool has_later_x(const CsvReader *csv)
{
    for (size_t i = 1; i < csv_reader_column_count(csv); i++) {
        if (strcmp(csv_reader_column_name(csv, i), "x") == 0)
            return true;
    }
    return false;
}

static bool read_name(AgentHeader *header, AgentFile *file, const CsvReader *csv, size_t column,
                      Error *error)
{
    const char *name = csv_reader_column_name(csv, column);
    if (csv_reader_has_row_numbers(csv, column) && (*name != 'X' || has_later_x(csv)))
        return true;
    for (size_t i = column + 1; i < csv_reader_column_count(csv); i++) {
        if (text_same_name(name, csv_reader_column_name(csv, i)))
            return error_input(error, "more than one column is named '%.60s'", name);
    }
    const char *kind_column = file->world->agents->kinds.row[0].attributes.row[0].name;
    if (text_same_name(name, "species") || text_same_name(name, kind_column))
        header->species = column;
    else if (text_same_name(name, "strain"))
        header->strain = column;
    else if (text_same_name(name, "tick"))
        header->tick = column;
    else
        return add_column(header, file, name, column, error);
    return true;
}

bool agent_columns_read(AgentHeader *header, AgentFile *file, const CsvReader *csv, Error *error)
{
    if (!file->world->agents->kinds.row[0].maker)
        return error_input(error, "%s cannot take agents from a file, since they have no traits",
                           file->world->name);
    header->species = header->strain = header->tick = NO_CSV_COLUMN;
    file->column = calloc(csv_reader_column_count(csv) + 1, sizeof *file->column);
    if (!file->column)
        return error_no_memory(error);
    for (size_t column = 0; column < csv_reader_column_count(csv); column++) {
        if (!read_name(header, file, csv, column, error))
            return csv_reader_error_at(csv, error);
    }
    return true;
}
