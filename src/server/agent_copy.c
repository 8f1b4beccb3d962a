#include "server/agent_copy.h"

#include "base/files.h"
#include "config/agent_csv.h"
#include "core/dump.h"
#include "sim/agent_lookup.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    DumpFormat format;
    Agent agent;
    const char *strain;
} Row;

static const char *strain_of(void *row, Agent agent UNUSED)
{
    return ((const Row *)row)->strain;
}

static bool put_row(const void *context, FILE *csv)
{
    const Row *row = context;
    dump_header(&row->format, csv);
    dump_agent(&row->format, row->agent, csv);
    return true;
}

static void drop_x_and_y(DumpColumns *columns, size_t kind)
{
    size_t kept = 0;
    for (size_t i = 0; i < columns->count; i++) {
        columns->column[kept] = columns->column[i];
        columns->of_kind[kind][kept] = columns->of_kind[kind][i];
        kept += strcmp(columns->column[i]->name, "x") != 0 &&
                strcmp(columns->column[i]->name, "y") != 0;
    }
    columns->count = kept;
}

bool agent_copy_take(AgentCopy *copy, Sim *sim, uint64_t watch_id, Error *error)
{
    const World *world = sim->preset.world;
    Row row = {.format.context = &row};
    if (!watch_id || !world->agents->kinds.row[0].maker)
        return true;
    bool looked = sim_find_agent(sim, watch_id, &row.agent, error);
    if (!looked || !row.agent.kind)
        return looked;
    const Individual *individual = sim->ancestry ? ancestry_find(sim->ancestry, watch_id) : NULL;
    row.strain = individual && individual->label.strain != NO_STRAIN
                     ? world->strain[individual->label.strain]
                     : NULL;
    row.format.strain = row.strain ? strain_of : NULL;
    dump_find_columns(&row.format.columns, world);
    agent_copy_free(copy);
    copy->name = path_stem(row.agent.kind->name);
    copy->csv = file_write_to_string(put_row, &row, &(size_t){0}, error);
    drop_x_and_y(&row.format.columns, row.agent.kind_index);
    copy->placeless = copy->csv ? file_write_to_string(put_row, &row, &(size_t){0}, error) : NULL;
    return copy->placeless != NULL;
}

void agent_copy_free(AgentCopy *copy)
{
    free(copy->csv);
    free(copy->placeless);
    *copy = (AgentCopy){0};
}

static bool check_copy(const AgentCopy *copy, Error *error)
{
    return copy->placeless || error_input(error, "there is no agent to copy (inspect one first)");
}

void agent_copy_save(const AgentCopy *copy, Error *notice)
{
    ShortText name = {""};
    for (unsigned number = 1; !*name.text || path_exists(name.text); number++)
        name = text_format("%.20s-%u.csv", copy->name.text, number);
    Path folder = {"."};
    if (check_copy(copy, notice) &&
        file_write(&working_directory, name.text, file_put_text, copy->csv, notice))
        error_input(notice, "wrote %s, in %s", name.text,
                    getcwd(folder.text, sizeof folder.text) ? folder.text : ".");
}

bool agent_copy_edit(const AgentCopy *copy, const Sim *sim, double x, double y, Edit *edit,
                     Error *error)
{
    if (!check_copy(copy, error))
        return false;
    const char *row = strchr(copy->placeless, '\n') + 1;
    char *text = NULL;
    if (asprintf(&text, "x,y,%.*s%s,%s,%s", (int)(row - copy->placeless), copy->placeless,
                 text_of_real(x).text, text_of_real(y).text, row) < 0)
        return error_no_memory(error);
    *edit = (Edit){EDIT_ADD, .agents = agent_csv_parse(sim->preset.world, "copy", text, error)};
    free(text);
    return edit->agents && agent_file_check(edit->agents, &sim->params, error);
}
