#include "study/dump_selection.h"

#include <stdlib.h>
#include <xxhash.h>

static const Label *label_of(const DumpSelection *selection, Agent agent)
{
    const Ancestry *ancestry = selection->sim->ancestry;
    const Individual *individual =
        ancestry && agent.kind->lives ? ancestry_find(ancestry, agent_watch_id(agent)) : NULL;
    return individual ? &individual->label : NULL;
}

static const char *strain_of(void *context, Agent agent)
{
    const DumpSelection *selection = context;
    const Label *label = label_of(selection, agent);
    return label && label->strain != NO_STRAIN ? selection->sim->preset.world->strain[label->strain]
                                               : "";
}

static bool lasting_id(void *context, Agent agent, uint64_t *id)
{
    const Label *label = agent.kind->reuses_ids ? label_of(context, agent) : NULL;
    *id = label ? label->serial : agent_id(agent);
    return label != NULL;
}

/* A number that is as good as random, the same for an agent's whole life, and never 0. */
static uint64_t sampling_key(DumpSelection *selection, Agent agent)
{
    uint64_t id = agent_id(agent);
    if (selection->format.id)
        lasting_id(selection, agent, &id);
    return XXH64(&id, sizeof id, agent.kind_index) | 1;
}

static bool is_candidate(const DumpSelection *selection, Agent agent)
{
    return selection->kind == MAX_KINDS || selection->kind == agent.kind_index;
}

static bool includes(void *context, Agent agent)
{
    DumpSelection *selection = context;
    return is_candidate(selection, agent) &&
           (!selection->sample ||
            id_map_get(&selection->sampled, sampling_key(selection, agent)) != NOT_IN_MAP);
}

static bool choose_species(DumpSelection *selection, const char *name, Error *error)
{
    const AgentTables *tables = selection->sim->preset.world->agents;
    const char *names[MAX_KINDS + 1] = {0};
    for (size_t i = 0; i < tables->kinds.count; i++)
        names[i] = tables->kinds.row[i].name;
    int choice = 0;
    bool found = text_to_choice(name, names, "species", &choice, error);
    selection->kind = (size_t)choice;
    return found || error_at(error, "--species");
}

bool dump_selection_init(DumpSelection *selection, Sim *sim, const DumpOptions *options,
                         bool is_trajectory, Error *error)
{
    const World *world = sim->preset.world;
    *selection = (DumpSelection){{.with_tick = is_trajectory,
                                  selection,
                                  includes,
                                  is_trajectory ? lasting_id : NULL,
                                  world->strain_count ? strain_of : NULL},
                                 sim,
                                 MAX_KINDS,
                                 options->sample};
    dump_find_columns(&selection->format.columns, world);
    return (!options->species || choose_species(selection, options->species, error)) &&
           (!options->columns ||
            dump_choose_columns(&selection->format.columns, options->columns, error) ||
            error_at(error, "--columns"));
}

void dump_selection_free(DumpSelection *selection)
{
    id_map_free(&selection->sampled);
}

typedef struct {
    bool is_new;
    uint64_t key;
} Candidate;

static int compare_candidates(const void *first, const void *second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    return a->is_new != b->is_new ? a->is_new - b->is_new : (a->key > b->key) - (a->key < b->key);
}

/* An agent stays in the sample for as long as it is dumped, and then another takes its place. */
static bool update_sample(DumpSelection *selection, const Population *population, Error *error)
{
    size_t kinds = population->world->agents->kinds.count;
    size_t count = 0;
    for (size_t kind = 0; kind < kinds; kind++)
        count += population_rows(population, kind);
    Candidate *candidates = calloc(count + 1, sizeof *candidates);
    if (!candidates)
        return error_no_memory(error);
    count = 0;
    for (size_t kind = 0; kind < kinds; kind++) {
        Agent agent = population_agent(population, kind, 0);
        for (size_t rows = population_rows(population, kind); agent.row < rows; agent.row++) {
            if (!is_candidate(selection, agent) || !agent_is_dumped(agent))
                continue;
            uint64_t key = sampling_key(selection, agent);
            candidates[count++] =
                (Candidate){id_map_get(&selection->sampled, key) == NOT_IN_MAP, key};
        }
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    id_map_free(&selection->sampled);
    bool ok = true;
    for (size_t i = 0; ok && i < MIN(count, selection->sample); i++)
        ok = id_map_put(&selection->sampled, candidates[i].key, 0);
    free(candidates);
    return ok || error_no_memory(error);
}

bool dump_selection_write(DumpSelection *selection, FILE *csv, Error *error)
{
    Population population = sim_population(selection->sim, error);
    return population.state &&
           (!selection->sample || update_sample(selection, &population, error)) &&
           dump_rows(&selection->format, &population, csv, error);
}
