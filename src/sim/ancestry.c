#include "sim/ancestry.h"

#include <stdlib.h>

enum { PREFETCH_AHEAD = 5 };

static const AgentKind *kind_of(const Ancestry *ancestry, const Individual *individual)
{
    return &ancestry->world->agents->kinds.row[individual->label.kind];
}

size_t gene_bytes(const Attribute *attribute)
{
    return attribute->matrix ? attribute->matrix->bytes : value_bytes(attribute->storage.type);
}

Ancestry *ancestry_open(const World *world, AncestryOptions options, Error *error)
{
    Ancestry *ancestry = malloc(sizeof *ancestry);
    if (!ancestry) {
        error_no_memory(error);
        return NULL;
    }
    size_t most = 0;
    EACH_ROW (kind, world->agents->kinds) {
        size_t bytes = 0;
        EACH_ROW (attribute, kind->attributes)
            bytes += options.with_genes && kind->lives && attribute->uses & INHERITED
                         ? gene_bytes(attribute)
                         : 0;
        most = MAX(most, bytes);
    }
    *ancestry =
        (Ancestry){world, options, .stride = sizeof(Individual) + most + -most % sizeof(uint64_t),
                   .first_free = NO_INDIVIDUAL};
    return ancestry;
}

void ancestry_close(Ancestry *ancestry)
{
    if (!ancestry)
        return;
    id_map_free(&ancestry->index_of);
    free(ancestry->pool);
    free(ancestry);
}

bool ancestry_is_living(const Ancestry *ancestry, uint32_t index)
{
    const Individual *individual = ancestry_at(ancestry, index);
    return individual->holds && individual->label.died == NOT_YET &&
           !kind_of(ancestry, individual)->is_egg;
}

const Individual *ancestry_find(const Ancestry *ancestry, uint64_t watch_id)
{
    uint32_t index = id_map_get(&ancestry->index_of, watch_id);
    return index == NO_INDIVIDUAL ? NULL : ancestry_at(ancestry, index);
}

/* Frees an individual that nothing holds, and then any ancestors that only it held. Free places are
 * linked through `parent`. */
static void release(Ancestry *ancestry, uint32_t index)
{
    while (index != NO_INDIVIDUAL && --ancestry_at(ancestry, index)->holds == 0) {
        uint32_t parent = ancestry_at(ancestry, index)->parent;
        ancestry_at(ancestry, index)->parent = ancestry->first_free;
        ancestry->first_free = index;
        index = parent;
    }
}

static uint32_t hold(Ancestry *ancestry, uint32_t index)
{
    if (index != NO_INDIVIDUAL)
        ancestry_at(ancestry, index)->holds++;
    return index;
}

static void mark_dead(Ancestry *ancestry, Individual *individual, uint64_t ticks, uint32_t cause)
{
    Label *label = &individual->label;
    if (label->died != NOT_YET || kind_of(ancestry, individual)->is_egg)
        return;
    label->died = ticks;
    label->cause = (uint16_t)cause;
    if (label->strain != NO_STRAIN)
        ancestry->living_of_strain[label->strain]--;
    if (ancestry->options.on_death)
        ancestry->options.on_death(ancestry->options.context, ancestry, individual);
}

static void record_death(Ancestry *ancestry, uint32_t index, uint64_t ticks, uint32_t cause)
{
    Individual *individual = ancestry_at(ancestry, index);
    mark_dead(ancestry, individual, ticks, cause);
    if (kind_of(ancestry, individual)->reuses_ids)
        return;
    id_map_remove(&ancestry->index_of, individual->label.watch_id);
    release(ancestry, index);
}

static uint32_t take_place(Ancestry *ancestry)
{
    uint32_t index = ancestry->first_free;
    if (index != NO_INDIVIDUAL) {
        ancestry->first_free = ancestry_at(ancestry, index)->parent;
        return index;
    }
    if (ancestry->places == ancestry->capacity) {
        size_t capacity = 2 * ancestry->capacity + 64;
        void *grown = capacity < NO_INDIVIDUAL
                          ? reallocarray(ancestry->pool, capacity, ancestry->stride)
                          : NULL;
        if (!grown)
            return NO_INDIVIDUAL;
        ancestry->pool = grown;
        ancestry->capacity = capacity;
    }
    return ancestry->places++;
}

/* Adds an individual, which takes over its hold on `parent`. Any other with its watch id dies of
 * `cause`. Returns NULL if memory runs out. */
static Individual *insert(Ancestry *ancestry, const Label *label, uint32_t parent, uint32_t cause)
{
    uint32_t old = id_map_get(&ancestry->index_of, label->watch_id);
    uint32_t index = take_place(ancestry);
    if (index == NO_INDIVIDUAL || !id_map_put(&ancestry->index_of, label->watch_id, index))
        return NULL;
    if (old != NO_INDIVIDUAL) {
        mark_dead(ancestry, ancestry_at(ancestry, old), label->born, cause);
        release(ancestry, old);
    }
    Individual *individual = ancestry_at(ancestry, index);
    *individual = (Individual){*label, parent, 1};
    if (ancestry_is_living(ancestry, index) && label->strain != NO_STRAIN)
        ancestry->living_of_strain[label->strain]++;
    individual->holds +=
        ancestry->options.keep == KEEP_ALL && !kind_of(ancestry, individual)->is_egg;
    return individual;
}

/* An egg gets no id, and keeps its parents' for the individual that hatches. */
static Label new_label(Ancestry *ancestry, uint64_t watch_id, size_t kind, uint64_t ticks)
{
    bool is_egg = ancestry->world->agents->kinds.row[kind].is_egg;
    uint64_t id = is_egg ? NOT_YET : ancestry->next_id++;
    return (Label){watch_id,
                   id,
                   ancestry->next_serial[kind]++,
                   NOT_YET,
                   NOT_YET,
                   id,
                   ticks,
                   NOT_YET,
                   (uint16_t)kind,
                   .strain = NO_STRAIN};
}

static void copy_genes(const Ancestry *ancestry, Individual *individual, Agent agent)
{
    if (!individual || !ancestry->options.with_genes)
        return;
    unsigned char *to = individual->genes;
    EACH_ROW (attribute, agent.kind->attributes) {
        if (attribute->uses & INHERITED)
            to = mempcpy(to, attribute_address(attribute, agent), gene_bytes(attribute));
    }
    individual->has_genes = true;
}

static int find_strain(const World *world, const char *name)
{
    for (size_t i = 0; name && i < world->strain_count; i++) {
        if (strcmp(world->strain[i], name) == 0)
            return (int)i;
    }
    return NO_STRAIN;
}

bool ancestry_add_founder(void *context, Agent agent, const char *strain, Error *error)
{
    Ancestry *ancestry = context;
    if (!ancestry || !agent.kind->lives)
        return true;
    Label label = new_label(ancestry, agent_watch_id(agent), agent.kind_index, agent.ticks);
    label.strain = find_strain(ancestry->world, strain);
    Individual *individual = insert(ancestry, &label, NO_INDIVIDUAL, CAUSE_REPLACED);
    if (individual)
        copy_genes(ancestry, individual, agent);
    return individual || error_no_memory(error);
}

/* `source` is the first parent or the egg, and is held. */
static bool record_birth(Ancestry *ancestry, const LifeEvent *event, uint32_t source, uint64_t mate)
{
    Label label = new_label(ancestry, event->id, event->detail, event->ticks);
    uint32_t parent = NO_INDIVIDUAL;
    uint32_t clade = 0;
    if (source != NO_INDIVIDUAL) {
        const Individual *from = ancestry_at(ancestry, source);
        bool is_egg = kind_of(ancestry, from)->is_egg;
        label.parent = is_egg ? from->label.parent : from->label.id;
        label.mate = is_egg ? from->label.mate : mate;
        label.founder = from->label.founder == NOT_YET ? label.id : from->label.founder;
        label.strain = from->label.strain;
        clade = from->clade;
        if (ancestry->options.keep != KEEP_LIVING)
            parent = hold(ancestry, is_egg ? from->parent : source);
        release(ancestry, source);
    }
    Individual *individual = insert(ancestry, &label, parent, CAUSE_OLD_AGE);
    if (individual)
        individual->clade = clade;
    return individual != NULL;
}

static uint64_t id_of(const Ancestry *ancestry, uint64_t watch_id)
{
    const Individual *individual = watch_id ? ancestry_find(ancestry, watch_id) : NULL;
    return individual ? individual->label.id : NOT_YET;
}

static void prefetch_individual(const Individual *individual)
{
    if (individual) {
        __builtin_prefetch(individual);
        __builtin_prefetch(&individual->has_genes);
    }
}

/* The existing individual that an event changes. */
static const Individual *subject_of(const Ancestry *ancestry, const LifeEvent *event)
{
    bool changes_itself = event->type == LIFE_FERTILISED || event->type == LIFE_DIED;
    return ancestry_find(ancestry, changes_itself ? event->id : event->parent);
}

/* Each load needs the one before it: an entry of the map, its individual, and that one's parent. So
 * they are prefetched for events at three distances. */
static void prefetch_event(const Ancestry *ancestry, const LifeEvent *event, const LifeEvent *end)
{
    if (end - event <= 3L * PREFETCH_AHEAD)
        return;
    const LifeEvent *far = event + 3L * PREFETCH_AHEAD;
    const LifeEvent *middle = event + 2L * PREFETCH_AHEAD;
    id_map_prefetch(&ancestry->index_of, far->id);
    id_map_prefetch(&ancestry->index_of, far->type == LIFE_FERTILISED ? far->mate : far->parent);
    prefetch_individual(subject_of(ancestry, middle));
    if (event->type == LIFE_FERTILISED) {
        prefetch_individual(ancestry_find(ancestry, middle->mate));
    } else if (event->type != LIFE_LAID) {
        const Individual *subject = subject_of(ancestry, event + PREFETCH_AHEAD);
        if (subject && subject->parent != NO_INDIVIDUAL)
            __builtin_prefetch(&ancestry_at(ancestry, subject->parent)->holds);
    }
}

/* Where ids are reused, a child takes the id of someone else's parent. So all the parents are found
 * first, and the events then hold the first's index and the mate's id. */
static bool record_births(Ancestry *ancestry, LifeEvent *first, LifeEvent *end)
{
    const AgentKind *kinds = ancestry->world->agents->kinds.row;
    for (int pass = 0; pass < 2; pass++) {
        for (LifeEvent *event = first; event < end; event++) {
            if (pass == !kinds[event->detail].reuses_ids) {
                prefetch_event(ancestry, event, end);
                event->parent = hold(ancestry, id_map_get(&ancestry->index_of, event->parent));
                event->mate = id_of(ancestry, event->mate);
            }
            if (pass == 1 && !record_birth(ancestry, event, (uint32_t)event->parent, event->mate))
                return false;
        }
    }
    return true;
}

/* A newborn that is not in the row where it was born is found by one pass over the rows. */
static void find_genes(Ancestry *ancestry, const LifeEvent *first, const LifeEvent *end,
                       const Population *population)
{
    uint32_t lost_kinds = 0;
    for (const LifeEvent *event = first; event < end; event++) {
        Agent agent = population_agent(population, event->detail, event->row);
        if (event->row < population_rows(population, event->detail) &&
            agent_watch_id(agent) == event->id)
            copy_genes(ancestry, (Individual *)ancestry_find(ancestry, event->id), agent);
        else
            lost_kinds |= 1U << event->detail;
    }
    for (; lost_kinds; lost_kinds &= lost_kinds - 1) {
        Agent agent = population_agent(population, (size_t)__builtin_ctz(lost_kinds), 0);
        for (size_t rows = population_rows(population, agent.kind_index); agent.row < rows;
             agent.row++) {
            uint64_t id = agent_watch_id(agent);
            Individual *individual = id >= first->id && id <= end[-1].id
                                         ? (Individual *)ancestry_find(ancestry, id)
                                         : NULL;
            if (individual && !individual->has_genes)
                copy_genes(ancestry, individual, agent);
        }
    }
}

static int compare_events(const void *first, const void *second)
{
    const LifeEvent *a = first;
    const LifeEvent *b = second;
    return a->ticks != b->ticks ? (a->ticks > b->ticks) - (a->ticks < b->ticks)
                                : (a->id > b->id) - (a->id < b->id);
}

/* Moves the events of one type to the front, and returns their end. */
static LifeEvent *gather(LifeEvent *first, const LifeEvent *end, uint32_t type)
{
    for (LifeEvent *event = first; event < end; event++) {
        if (event->type == type) {
            LifeEvent other = *first;
            *first++ = *event;
            *event = first - 1 == event ? *event : other;
        }
    }
    return first;
}

/* Threads log in any order, so the events are sorted wherever their order would show. */
bool ancestry_record(Ancestry *ancestry, LifeEvent *events, size_t count,
                     const Population *population, Error *error)
{
    LifeEvent *end = events + count;
    LifeEvent *fertilised = gather(events, end, LIFE_LAID);
    LifeEvent *born = gather(fertilised, end, LIFE_FERTILISED);
    LifeEvent *died = gather(born, end, LIFE_BORN);
    qsort(born, (size_t)(died - born), sizeof *events, compare_events);
    if (ancestry->options.on_death)
        qsort(died, (size_t)(end - died), sizeof *events, compare_events);

    if (!record_births(ancestry, events, fertilised))
        return error_no_memory(error);
    for (const LifeEvent *event = fertilised; event < born; event++) {
        prefetch_event(ancestry, event, born);
        Individual *egg = (Individual *)ancestry_find(ancestry, event->id);
        if (egg)
            egg->label.mate = id_of(ancestry, event->mate);
    }
    if (!record_births(ancestry, born, died))
        return error_no_memory(error);
    if (ancestry->options.with_genes)
        find_genes(ancestry, born, died, population);
    for (const LifeEvent *event = died; event < end; event++) {
        prefetch_event(ancestry, event, end);
        uint32_t index = id_map_get(&ancestry->index_of, event->id);
        if (index != NO_INDIVIDUAL)
            record_death(ancestry, index, event->ticks, event->detail);
    }
    return true;
}

/* Lists the agents that live, as events with their rows, and marks those that are known. */
static size_t list_unknown(const Ancestry *ancestry, const Population *population, bool *is_present,
                           LifeEvent *unknown)
{
    size_t count = 0;
    for (uint32_t kind = 0; kind < ancestry->world->agents->kinds.count; kind++) {
        Agent agent = population_agent(population, kind, 0);
        for (size_t rows = population_rows(population, kind); agent.kind->lives && agent.row < rows;
             agent.row++) {
            if (!agent.kind->lives(agent))
                continue;
            uint32_t index = id_map_get(&ancestry->index_of, agent_watch_id(agent));
            if (index != NO_INDIVIDUAL && ancestry_at(ancestry, index)->label.died == NOT_YET)
                is_present[index] = true;
            else if (count++, unknown)
                unknown[count - 1] =
                    (LifeEvent){LIFE_BORN, kind, 0, agent_watch_id(agent), .row = agent.row};
        }
    }
    return count;
}

bool ancestry_match(Ancestry *ancestry, const Population *population, Error *error)
{
    bool *is_present = calloc((size_t)ancestry->places + 1, sizeof *is_present);
    size_t count = is_present ? list_unknown(ancestry, population, is_present, NULL) : 0;
    LifeEvent *unknown = is_present ? calloc(count + 1, sizeof *unknown) : NULL;
    if (!unknown) {
        free(is_present);
        return error_no_memory(error);
    }
    list_unknown(ancestry, population, is_present, unknown);
    qsort(unknown, count, sizeof *unknown, compare_events);
    for (uint32_t index = 0; index < ancestry->places; index++) {
        const Individual *individual = ancestry_at(ancestry, index);
        if (individual->holds && individual->label.died == NOT_YET && !is_present[index])
            record_death(ancestry, index, population->ticks, CAUSE_ERASED);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = ancestry_add_founder(
            ancestry, population_agent(population, unknown[i].detail, unknown[i].row), NULL, error);
    free(unknown);
    free(is_present);
    return ok;
}

static int compare_labels(const void *first, const void *second)
{
    const Label *a = first;
    const Label *b = second;
    return (a->watch_id > b->watch_id) - (a->watch_id < b->watch_id);
}

bool ancestry_save(const Ancestry *ancestry, Labels *labels, Error *error)
{
    const IdMap *map = &ancestry->index_of;
    *labels = (Labels){calloc(map->count + 1, sizeof(Label)), 0, ancestry->world};
    if (!labels->label)
        return error_no_memory(error);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entry[i].id)
            labels->label[labels->count++] = ancestry_at(ancestry, map->entry[i].value)->label;
    }
    qsort(labels->label, labels->count, sizeof(Label), compare_labels);
    return true;
}

bool ancestry_load(Ancestry *ancestry, const Labels *labels, Error *error)
{
    for (size_t i = 0; i < labels->count; i++) {
        Label label = labels->label[i];
        if (label.strain != NO_STRAIN)
            label.strain = find_strain(ancestry->world, labels->world->strain[label.strain]);
        if (!insert(ancestry, &label, NO_INDIVIDUAL, CAUSE_REPLACED))
            return error_no_memory(error);
        ancestry->next_id = MAX(ancestry->next_id, label.id + 1);
        ancestry->next_serial[label.kind] =
            MAX(ancestry->next_serial[label.kind], label.serial + 1);
    }
    return true;
}
