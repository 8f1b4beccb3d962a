#include "core/dump.h"

#include <inttypes.h>
#include <stdlib.h>

void dump_find_columns(DumpColumns *columns, const World *world)
{
    *columns = (DumpColumns){0};
    for (size_t kind = 0; kind < world->agents->kinds.count; kind++) {
        EACH_ROW (attribute, world->agents->kinds.row[kind].attributes) {
            if (!(attribute->uses & DUMP))
                continue;
            size_t at = 0;
            while (at < columns->count && strcmp(columns->column[at]->name, attribute->name) != 0)
                at++;
            if (at == columns->count)
                columns->column[columns->count++] = attribute;
            columns->of_kind[kind][at] = attribute;
        }
    }
}

bool dump_choose_columns(DumpColumns *columns, const char *names, Error *error)
{
    const DumpColumns all = *columns;
    const char *choices[MAX_DUMPED + 1] = {0};
    for (size_t i = 0; i < all.count; i++)
        choices[i] = all.column[i]->name;
    for (columns->count = 0; *names && columns->count < MAX_DUMPED; columns->count++) {
        size_t length = strcspn(names, ",");
        ShortText name = text_format("%.*s", (int)length, names);
        names += length + (names[length] == ',');
        int choice = 0;
        if (!text_to_choice(text_trim(name.text), choices, "column", &choice, error))
            return false;
        columns->column[columns->count] = all.column[choice];
        for (size_t kind = 0; kind < MAX_KINDS; kind++)
            columns->of_kind[kind][columns->count] = all.of_kind[kind][choice];
    }
    return columns->count > 0 || error_input(error, "name at least one column");
}

void dump_header(const DumpFormat *format, FILE *csv)
{
    fputs(format->with_tick ? "tick," : "", csv);
    for (size_t i = 0; i < format->columns.count; i++) {
        const Attribute *column = format->columns.column[i];
        fputs(i ? "," : "", csv);
        for (int weight = 0; column->matrix && weight < weight_count(column->matrix); weight++)
            fprintf(csv, "%s%s", weight ? "," : "", weight_name(column->matrix, weight).text);
        fputs(column->matrix ? "" : column->name, csv);
    }
    fputs(format->strain ? ",strain\n" : "\n", csv);
}

void dump_weights(const WeightMatrix *matrix, const void *stored, FILE *csv)
{
    int inputs = (int)strlen(matrix->ascii);
    for (int i = 0; i < inputs * (int)matrix->output_count; i++) {
        fputs(i ? "," : "", csv);
        if (stored)
            fprintf(csv, "%d", matrix->get(stored, i / inputs, i % inputs));
    }
}

void dump_agent(const DumpFormat *format, Agent agent, FILE *csv)
{
    const DumpColumns *columns = &format->columns;
    if (format->with_tick)
        fprintf(csv, "%" PRIu64 ",", agent.ticks);
    for (size_t i = 0; i < columns->count; i++) {
        const Attribute *own = columns->of_kind[agent.kind_index][i];
        uint64_t id = 0;
        fputs(i ? "," : "", csv);
        if (columns->column[i]->matrix)
            dump_weights(columns->column[i]->matrix, own ? attribute_address(own, agent) : NULL,
                         csv);
        else if (own && format->id && strcmp(own->name, "id") == 0 &&
                 format->id(format->context, agent, &id))
            fprintf(csv, "%" PRIu64, id);
        else if (own)
            fputs(attribute_format(own, agent).text, csv);
    }
    if (format->strain)
        fprintf(csv, ",%s", format->strain(format->context, agent));
    fputc('\n', csv);
}

static void write_agent(const DumpFormat *format, const Population *population, size_t kind,
                        size_t row, FILE *csv)
{
    Agent agent = population_agent(population, kind, row);
    if (agent_is_dumped(agent) && (!format->includes || format->includes(format->context, agent)))
        dump_agent(format, agent, csv);
}

static int compare_ids(const void *first, const void *second, void *context)
{
    Agent a = *(const Agent *)context;
    Agent b = a;
    a.row = *(const uint32_t *)first;
    b.row = *(const uint32_t *)second;
    return (agent_id(a) > agent_id(b)) - (agent_id(a) < agent_id(b));
}

bool dump_rows(const DumpFormat *format, const Population *population, FILE *csv, Error *error)
{
    const World *world = population->world;
    size_t kinds = world->agents->kinds.count;
    if (!world->agents->kinds.row[0].position) {
        for (size_t i = 0; i < population_rows(population, 0) * kinds; i++)
            write_agent(format, population, i % kinds, i / kinds, csv);
        return true;
    }
    for (size_t kind = 0; kind < kinds; kind++) {
        size_t rows = population_rows(population, kind);
        uint32_t *order = calloc(rows + 1, sizeof *order);
        if (!order)
            return error_no_memory(error);
        for (uint32_t row = 0; row < rows; row++)
            order[row] = row;
        Agent any = population_agent(population, kind, 0);
        qsort_r(order, rows, sizeof *order, compare_ids, &any);
        for (size_t i = 0; i < rows; i++)
            write_agent(format, population, kind, order[i], csv);
        free(order);
    }
    return true;
}
