/* Who descends from whom. It follows a run through its log of births and deaths, on the host, and
 * changes nothing in the world. */
#pragma once

#include "base/id_map.h"
#include "sim/label.h"

#define NO_INDIVIDUAL NOT_IN_MAP

typedef struct {
    Label label;
    uint32_t parent; /* an index, if ancestors are kept; otherwise NO_INDIVIDUAL */
    uint32_t holds;  /* by the map and by its children; 0 if this place is free */
    uint32_t clade;  /* inherited from the first parent; study/muller.c gives it a meaning */
    bool has_genes;
    unsigned char genes[]; /* the stored bytes of its INHERITED attributes, at birth */
} Individual;

typedef struct Ancestry Ancestry;

typedef struct {
    enum { KEEP_LIVING, KEEP_ANCESTORS, KEEP_ALL } keep;
    bool with_genes; /* every call must then be given a state that is up to date */
    void (*on_death)(void *context, const Ancestry *ancestry,
                     const Individual *individual); /* may be NULL */
    void *context;
} AncestryOptions;

struct Ancestry {
    const World *world;
    AncestryOptions options;
    uint32_t places; /* individuals have indexes below this */
    uint64_t living_of_strain[MAX_STRAINS];

    /* Private. */
    IdMap
        index_of; /* by watch id; it keeps the dead of a kind that reuses ids, as they may breed */
    unsigned char *pool;
    size_t stride, capacity;
    uint32_t first_free;
    uint64_t next_id, next_serial[MAX_KINDS];
};

Ancestry *ancestry_open(const World *world, AncestryOptions options, Error *error);
void ancestry_close(Ancestry *ancestry);

static inline Individual *ancestry_at(const Ancestry *ancestry, uint32_t index)
{
    return (Individual *)(ancestry->pool + index * ancestry->stride);
}

/* Whether the place holds a living individual, and not an egg. */
bool ancestry_is_living(const Ancestry *ancestry, uint32_t index);

/* Returns NULL if the agent is not known. */
const Individual *ancestry_find(const Ancestry *ancestry, uint64_t watch_id);

/* Takes in the events of one tick, or of part of one generation. It reorders them. */
bool ancestry_record(Ancestry *ancestry, LifeEvent *events, size_t count,
                     const Population *population, Error *error);

/* Makes an agent a founder. This is an ArrivalVisitor. */
bool ancestry_add_founder(void *ancestry, Agent agent, const char *strain, Error *error);

/* After a change that was not logged: unknown agents become founders, and missing ones die. */
bool ancestry_match(Ancestry *ancestry, const Population *population, Error *error);

/* The caller frees labels->label. */
bool ancestry_save(const Ancestry *ancestry, Labels *labels, Error *error);
bool ancestry_load(Ancestry *ancestry, const Labels *labels, Error *error);

/* The bytes that an INHERITED attribute takes among an individual's genes. */
size_t gene_bytes(const Attribute *attribute);
