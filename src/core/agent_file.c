#include "core/agent_file.h"

#include <stdlib.h>

enum { DRAW_REPLACED = 0x10000, DRAW_CELL };

static AgentValue value_named(const Arrival *arrival, const char *name)
{
    const AgentFile *file = arrival->file;
    for (size_t i = 0; i < file->column_count; i++) {
        if (strcmp(file->column[i].name.text, name) == 0)
            return file->value[arrival->row * file->column_count + i];
    }
    return (AgentValue){(double)NAN};
}

double arrival_value(const Arrival *arrival, const char *column, double otherwise)
{
    double value = value_named(arrival, column).number;
    return isnan(value) ? otherwise : value;
}

uint64_t arrival_tag(const Arrival *arrival, const char *column, uint64_t otherwise)
{
    uint64_t tag = value_named(arrival, column).tag;
    return tag == (AgentValue){(double)NAN}.tag ? otherwise : tag;
}

/* Sets the stored attributes. The kind's `finish` sets the computed ones. */
static void store_values(const Arrival *arrival, Agent agent)
{
    const AgentFile *file = arrival->file;
    for (size_t i = 0; i < file->column_count; i++) {
        const Attribute *attribute = file->column[i].of_kind[agent.kind_index];
        double value = file->value[arrival->row * file->column_count + i].number;
        if (!attribute || attribute->uses & TAG || isnan(value))
            continue;
        if (attribute->matrix) {
            int inputs = (int)strlen(attribute->matrix->ascii);
            attribute->matrix->set((void *)attribute_address(attribute, agent),
                                   file->column[i].weight / inputs, file->column[i].weight % inputs,
                                   (int)value);
        } else if (attribute->storage.stride) {
            value_store(attribute->storage.type, (void *)attribute_address(attribute, agent),
                        value);
        }
    }
}

typedef struct {
    uint64_t rank, id;
    size_t row;
} Member;

static int compare_members(const void *first, const void *second)
{
    const Member *a = first;
    const Member *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->id > b->id) - (a->id < b->id);
}

/* The agents that a kind's arrivals take the place of, in order. */
typedef struct {
    Member *member;
    size_t count, used;
} Members;

/* At the start they are in order of id, which is the order of a dump. */
static bool list_members(const Population *population, size_t kind, const Arrival *first,
                         Members *members, Error *error)
{
    size_t rows = population_rows(population, kind);
    members->member = calloc(rows + 1, sizeof *members->member);
    if (!members->member)
        return error_no_memory(error);
    for (size_t row = 0; row < rows; row++) {
        Agent agent = population_agent(population, kind, row);
        if (!agent.kind->maker->count_param && !agent.kind->exists(agent))
            continue;
        uint64_t id = agent_id(agent);
        uint32_t rank =
            random_draw(first->tick, DRAW_REPLACED, (uint32_t)id, (uint32_t)kind).word[0];
        members->member[members->count++] = (Member){first->is_start ? 0 : rank, id, row};
    }
    qsort(members->member, members->count, sizeof *members->member, compare_members);
    return true;
}

/* Finds the members to replace, and at the start removes those that the file has no row for. */
static bool make_room(const Population *population, size_t index, const Arrival *first,
                      Members *members, Error *error)
{
    const AgentKind *kind = &population->world->agents->kinds.row[index];
    size_t arrivals = first->file->count_of_kind[index];
    if (arrivals == 0 || !(first->is_start || kind->maker->count_param))
        return true;
    if (!list_members(population, index, first, members, error))
        return false;
    size_t kept = kind_is_cells(kind) ? 0 : MIN(arrivals, members->count);
    for (size_t i = kept; first->is_start && kind->maker->remove && i < members->count; i++)
        kind->maker->remove(population_agent(population, index, members->member[i].row), first);
    members->count = kept;
    return true;
}

/* A row with no x and y gets a random cell that is free of its kind, if there is one. */
static size_t choose_cell(const Population *population, size_t kind, const Arrival *arrival)
{
    double x = arrival_value(arrival, "x", -1);
    if (x >= 0)
        return (size_t)(arrival_value(arrival, "y", 0) * ceil(population->plan->width) + x);
    const uint32_t tries = 64;
    size_t cells = population_rows(population, kind);
    size_t cell = 0;
    for (size_t i = 0; i < tries + cells; i++) {
        RandomDraw draw =
            random_draw(arrival->tick, DRAW_CELL, (uint32_t)arrival->row, (uint32_t)i);
        cell = i < tries ? random_below(draw.word[0], (uint32_t)cells) : (cell + 1) % cells;
        Agent agent = population_agent(population, kind, cell);
        if (agent.kind->is_ground || !agent.kind->exists(agent))
            break;
    }
    return cell;
}

static bool place(const Population *population, const Arrival *arrival, Members *members,
                  Agent *agent, Error *error)
{
    size_t index = arrival->file->row[arrival->row].kind;
    const AgentKind *kind = &population->world->agents->kinds.row[index];
    bool replaces = members->used < members->count;
    *agent = population_agent(population, index,
                              replaces              ? members->member[members->used++].row
                              : kind_is_cells(kind) ? choose_cell(population, index, arrival)
                                                    : NEW_ROW);
    if (!(replaces && arrival->is_start) && !kind->maker->create(agent, arrival))
        return error_failed(error, "a START of the world failed for an agent of %s",
                            arrival->file->path);
    store_values(arrival, *agent);
    if (kind->maker->finish)
        kind->maker->finish(*agent, arrival);
    return true;
}

/* Rows that name their cells go first, so that a random cell never takes one of theirs. */
bool agent_file_apply(const Population *population, Arrival first, ArrivalVisitor *visit,
                      void *context, Error *error)
{
    const AgentFile *file = first.file;
    const AgentTables *tables = population->world->agents;
    Members members[MAX_KINDS] = {0};
    bool ok = true;
    for (size_t kind = 0; ok && kind < tables->kinds.count; kind++)
        ok = make_room(population, kind, &first, &members[kind], error);
    Arrival arrival = first;
    for (int pass = 0; pass < 2; pass++) {
        for (arrival.row = 0; ok && arrival.row < file->row_count; arrival.row++) {
            const AgentRow *row = &file->row[arrival.row];
            bool is_late = kind_is_cells(&tables->kinds.row[row->kind]) &&
                           arrival_value(&arrival, "x", -1) < 0;
            Agent agent;
            ok = is_late != pass ||
                 (place(population, &arrival, &members[row->kind], &agent, error) &&
                  visit(context, agent, row->strain < 0 ? NULL : file->strain[row->strain].text,
                        error));
        }
    }
    for (size_t kind = 0; kind < MAX_KINDS; kind++)
        free(members[kind].member);
    return ok;
}
