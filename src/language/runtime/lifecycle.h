/* Births and deaths, and the checks on a row after a rule has changed it.
 *
 * A rule with births runs twice. The first run, on copies, only counts them. A prefix sum of the
 * counts then gives each child a row and an id that do not depend on the order of threads. */
#pragma once

#include "language/runtime/space.h"

/* With no parent, the child's fields are zero and its position is random. */
ECO_INLINE void *eco_add_child(ECO_CONTEXT, uint32_t table, size_t size, const void *parent)
{
    const EcoWorld *world = eco->world;
    uint32_t birth = eco->births++;
    uint32_t number = eco->first_child + birth;
    void *row = birth < eco->child_rows ? world->table[table].rows +
                                              (size_t)(world->totals->used[table] + number) * size
                                        : eco->dummy_child;
    EcoAgent *child = (EcoAgent *)row;
    if (!parent) {
        __builtin_memset(row, 0, size);
        eco_place(eco, child, eco_random_point(world, eco_key));
    } else if (parent != row) {
        __builtin_memcpy(row, parent, size);
    }
    child->parent = child->id;
    child->id = world->totals->next_id + number;
    child->death = 0;
    return row;
}

#define eco_give_birth(key, Kind, mother)                                                          \
    ({                                                                                             \
        const struct Kind *eco_mother = (mother);                                                  \
        (struct Kind *)eco_add_child(eco, key, eco_table_##Kind, sizeof(struct Kind), eco_mother); \
    })

ECO_LARGE void eco_log_event(const EcoLog *log, uint32_t type, uint32_t detail, uint64_t ticks,
                             const EcoAgent *agent, uint64_t mate)
{
    EcoEvent event = {type, detail, ticks, agent->id, agent->parent, mate, UINT32_MAX};
    uint64_t place = eco_atomic_increment(log->count);
    if (place < log->capacity)
        log->event[place] = event;
}

/* In a PAIR, the mate is whichever of the two is not the child's parent. Ids of 0 are no agents. */
ECO_INLINE void eco_log_birth(const EcoCall *eco, uint32_t table, const void *row, uint64_t me,
                              uint64_t other)
{
    const EcoAgent *child = (const EcoAgent *)row;
    if (eco->world->death_watch.log.event)
        eco_log_event(&eco->world->death_watch.log, ECO_BORN, table, eco->tick + 1, child,
                      child->parent == me      ? other
                      : child->parent == other ? me
                                               : 0);
}

/* The id in a row of the child's table, or else 0. `row` may be NULL. */
ECO_INLINE uint64_t eco_id_if_same(uint32_t table, uint32_t child_table, const void *row)
{
    return row && table == child_table ? ((const EcoAgent *)row)->id : 0;
}

ECO_INLINE void eco_mark_dead(EcoAgent *agent, uint32_t cause)
{
    agent->death = cause + 1;
}

#define eco_die(agent, cause) eco_mark_dead(&(agent)->eco_agent, cause)

/* Vacates the row of an agent that the rule has killed, and tells any viewer that is watching it.
 */
ECO_INLINE void eco_remove_if_dead(const EcoCall *eco, uint32_t table, EcoAgent *agent)
{
    if (!agent->death)
        return;
    const EcoDeathWatch *death_watch = &eco->world->death_watch;
    EcoDeath death = {agent->id, eco->tick + 1, agent->death - 1};
    for (int i = 0; eco->is_watched && i < ECO_WATCHES; i++) {
        if (death_watch->watch[i].id == agent->id)
            death_watch->death[i] = death;
    }
    if (death_watch->log.event)
        eco_log_event(&death_watch->log, ECO_DIED, agent->death - 1, death.ticks, agent, 0);
    eco_atomic_max(&eco->world->totals->last_death[table], death.ticks);
    agent->id = 0;
}

/* A NaN is replaced, so that it causes no second fault before the tick ends. */
ECO_INLINE void eco_check_float(const EcoCall *eco, float *value, uint32_t table, uint32_t field)
{
    if (__builtin_expect(!eco_is_finite(*value), 0)) {
        eco_fail(eco, ECO_BAD_FIELD, table << 8 | field);
        *value = 0;
    }
}
