#include "core/dump.h"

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

/* With no agent, this writes the names of the weights. An agent without the matrix gets blanks. */
static void write_weights(const WeightMatrix *matrix, const Agent *agent, bool has_matrix,
                          FILE *csv)
{
    int inputs = (int)strlen(matrix->ascii);
    for (int i = 0; i < inputs * (int)matrix->output_count; i++) {
        fputs(i ? "," : "", csv);
        if (!agent)
            fprintf(csv, "%s_%d", matrix->outputs[i / inputs], i % inputs + 1);
        else if (has_matrix)
            fprintf(csv, "%d", matrix->weight(*agent, i / inputs, i % inputs));
    }
}

/* With no agent, this writes the header. */
static void write_row(const DumpColumns *columns, size_t kind, const Agent *agent, FILE *csv)
{
    for (size_t i = 0; i < columns->count; i++) {
        const Attribute *own = agent ? columns->of_kind[kind][i] : columns->column[i];
        if (columns->column[i]->matrix)
            write_weights((own ? own : columns->column[i])->matrix, agent, own != NULL, csv);
        else if (own)
            fputs(agent ? attribute_format(own, *agent).text : own->name, csv);
        fputc(i + 1 < columns->count ? ',' : '\n', csv);
    }
}

static void write_agent(const DumpColumns *columns, const Population *population, size_t kind,
                        size_t row, FILE *csv)
{
    Agent agent = population_agent(population, kind, row);
    if (agent.kind->dumps_all_rows || agent.kind->exists(agent))
        write_row(columns, kind, &agent, csv);
}

static int compare_ids(const void *first, const void *second, void *context)
{
    Agent a = *(const Agent *)context;
    Agent b = a;
    a.row = *(const uint32_t *)first;
    b.row = *(const uint32_t *)second;
    return (agent_id(a) > agent_id(b)) - (agent_id(a) < agent_id(b));
}

bool dump_agents(const Population *population, FILE *csv, Error *error)
{
    const World *world = population->world;
    size_t kinds = world->agents->kinds.count;
    DumpColumns columns;
    dump_find_columns(&columns, world);
    write_row(&columns, 0, NULL, csv);
    if (!world->agents->kinds.row[0].position) {
        for (size_t i = 0; i < population_rows(population, 0) * kinds; i++)
            write_agent(&columns, population, i % kinds, i / kinds, csv);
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
            write_agent(&columns, population, kind, order[i], csv);
        free(order);
    }
    return true;
}
