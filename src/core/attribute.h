/* Descriptions of a world's agents and of their attributes. Dump, the inspector, colouring by trait
 * and the checks on a loaded checkpoint all work from these tables. */
#pragma once

#include "base/text.h"
#include "core/projection.h"
#include "core/value_type.h"

#include <wchar.h>

typedef struct AgentKind AgentKind;
typedef struct Arrival Arrival;

/* One agent in a state on the host. With no position function, its row is its cell. */
typedef struct {
    const void *state; /* the world's struct */
    uint64_t ticks;    /* how many have run */
    size_t grid_width;
    const AgentKind *kind;
    size_t kind_index, row;
    const int64_t *related; /* only in the inspector: the sums of the phases of ON_INSPECTION */
} Agent;

/* Where a value is stored: in each row of one of the world's arrays. */
typedef struct {
    ValueType type;
    size_t array;  /* the offset of the array's pointer in the world's struct */
    size_t stride; /* the size of a row, or 0 if the value is computed */
    size_t offset; /* within the row */
} Storage;

/* One end of a range. It is `number` itself, or that times a constant in the world's struct, or
 * that plus the ticks that have run. */
typedef struct {
    double number;
    ValueType type;
    size_t offset;
    bool adds_ticks;
} Limit;

/* clang-format off */
/* Initialisers for a Storage: one member of an array's rows, or the whole row. */
#define ROW_OF(Struct, array) (((Struct *)0)->array[0])
#define MEMBER(Struct, array, member)                                \
    {TYPE_OF(ROW_OF(Struct, array).member), offsetof(Struct, array), \
     sizeof ROW_OF(Struct, array), offsetof(__typeof__(ROW_OF(Struct, array)), member)}
#define ELEMENT(Struct, array) \
    {TYPE_OF(ROW_OF(Struct, array)), offsetof(Struct, array), sizeof ROW_OF(Struct, array)}

/* Initialisers for a Limit. */
#define CONSTANT(Struct, member, factor) \
    {factor, TYPE_OF(((Struct *)0)->member), offsetof(Struct, member)}
#define TICKS_PLUS(number) {number, .adds_ticks = true}

/* Both Limits of a running total. In this range it can keep growing without overflow. */
#define TOTAL_RANGE {0}, {0x1p62}

/* Initialisers for an Attribute. RANGE is a row of AgentTables.checks: a Storage and two Limits. */
#define RANGE(...) {NULL, CHECK, NULL, __VA_ARGS__}
#define COORDINATE(name, axis, type, help) \
    {name, DUMP | IMPORT | POSITION, help, {type}, .compute = agent_coordinate, axis}
/* clang-format on */

/* What an attribute is used for. */
enum {
    DUMP = 1,       /* a column of `ecotone dump`; kinds share a column by its name */
    SHOW = 2,       /* a row of the inspector */
    GAUGE = 4,      /* a row of the inspector, with a bar across its range */
    COLOUR = 8,     /* a trait that a view can colour by */
    CHECK = 16,     /* a checkpoint is refused if a stored value is out of range */
    INHERITED = 32, /* a column of `ecotone lineage`; it must be stored */
    BY_ID = 64,     /* the array is indexed by the agent's id, and not by its row */
    IMPORT = 128,   /* a file of agents can set it */
    GENE = INHERITED | DUMP | IMPORT | GAUGE | COLOUR | CHECK,

    /* What a file of agents may give for it. */
    POSITION = 256, /* x, y or z, within the world */
    POSITIVE = 512, /* at least 1 */
    TAG = 1024      /* x and 16 hexadecimal digits */
};

enum { MAX_INPUTS = 16, MAX_OUTPUTS = 8 };

/* A matrix of weights, such as a brain. Dump has a column OUTPUT_INPUT for each weight. */
typedef struct {
    const wchar_t *inputs;       /* a glyph for each */
    const char *ascii, *caption; /* the caption has two characters for each input */
    size_t output_count;
    const char *outputs[MAX_OUTPUTS];
    size_t bytes; /* of the stored matrix, which these two are given */
    int (*get)(const void *stored, int output, int input);
    void (*set)(void *stored, int output, int input, int weight);
    void (*activity)(Agent agent, uint32_t *inputs, uint32_t *outputs); /* as bits; may be NULL */
} WeightMatrix;

int weight_count(const WeightMatrix *matrix);
ShortText weight_name(const WeightMatrix *matrix, int weight);

/* An attribute is stored, perhaps as a `matrix`, or else has `compute` or `text`. */
typedef struct {
    const char *name;
    unsigned uses;
    const char *help; /* includes the unit; only the first attribute of a name needs it */
    Storage storage;  /* for a computed number, only the type is set */
    Limit low, high;
    double (*compute)(Agent agent, int part); /* NAN if the agent has no value now */
    int part;                                 /* tells apart the attributes that share a function */
    ShortText (*text)(Agent agent);
    const WeightMatrix *matrix;
    const char *mean; /* for a trait with no upper limit: the column that scales its colours */
    size_t length;    /* if not 0, this is so many stored numbers, which are shown in one row */
    const char *const *choices; /* the names of its values, if they have any */
} Attribute;

enum { MAX_ALIASES = 2 };

/* The row of an agent that replaces none. */
#define NEW_ROW SIZE_MAX

/* How the agents of a kind are made from the rows of a file; see core/agent_file.h. */
typedef struct {
    /* Gives the agent its usual starting values, and a row if it has NEW_ROW. It fails only if a
     * one-file world's code does. */
    bool (*create)(Agent *agent, const Arrival *arrival);
    /* Sets the computed attributes, after the stored ones. It may be NULL. */
    void (*finish)(Agent agent, const Arrival *arrival);
    /* Removes one of the usual agents at the start. If this is NULL, they stay. */
    void (*remove)(Agent agent, const Arrival *arrival);
    const char *count_param;          /* the parameter that fixes their number, or NULL */
    const char *aliases[MAX_ALIASES]; /* other names that a dump gives the kind */
} AgentMaker;

struct AgentKind {
    const char *name;
    int table; /* whose rows hold the agents */
    TABLE(Attribute) attributes;
    bool (*exists)(Agent agent);
    Position (*position)(Agent agent); /* NULL if each cell of a grid is a row */
    Storage id;                        /* all zero if the row is the id */
    bool dumps_all_rows;               /* including those where no agent exists */

    /* Only for a kind that can be picked and inspected. Viewers and the death watch know an agent
     * by `first_watch_id` plus its id. */
    uint64_t first_watch_id;
    ShortText (*title)(Agent agent);
    double (*sight)(Agent agent); /* the radius to draw around it; may be NULL */
    bool is_ground; /* these are cells that lie under the agents, and are picked after them */

    /* If its attributes read the 3x3 cells around it, this gives the row of the table that holds
     * each. Apart from those, the inspector reads only the agent's own rows and small arrays. */
    size_t (*row_around)(Agent agent, uint32_t direction);

    const AgentMaker *maker; /* NULL in a world that takes no agents from a file */

    /* Only for a kind that has ancestry, whose births and deaths go into the LifeLog. */
    bool (*lives)(Agent agent);
    bool is_egg;      /* it only passes its parents on to what hatches from it */
    bool reuses_ids;  /* each generation takes over the ids of the last, which dies of old age */
    bool has_tag_ids; /* a dump writes its ids as tags */
};

/* Whether each row of the kind is one cell of a grid. */
static inline bool kind_is_cells(const AgentKind *kind)
{
    return !kind->position || kind->is_ground;
}

typedef struct {
    TABLE(AgentKind) kinds;
    TABLE(Attribute) checks; /* stored values with a range that belong to no kind of agent */

    /* Makes the checks that ranges cannot express, as find_invalid_field does. It may be NULL. */
    const char *(*find_invalid)(const void *state, uint64_t ticks);

    /* Tells the phases of ON_INSPECTION which agent to count for. NULL if there are none. */
    void (*set_inspected)(void *state, Agent agent);
} AgentTables;

const char *storage_address(const Storage *storage, const void *state, size_t row);
double limit_value(const Limit *limit, const void *state, uint64_t ticks);

uint64_t agent_id(Agent agent);
uint64_t agent_watch_id(Agent agent);
Position agent_position(Agent agent);

/* Where a stored attribute is. */
const void *attribute_address(const Attribute *attribute, Agent agent);

/* These read a number that is stored or computed. The text is exact, and empty for NAN. */
double attribute_value(const Attribute *attribute, Agent agent);
ShortText attribute_format(const Attribute *attribute, Agent agent);
ShortText attribute_format_value(const Attribute *attribute, double value);

/* Functions for the attributes that most kinds have. */
ShortText agent_kind_name(Agent agent);
ShortText agent_id_text(Agent agent);
double agent_coordinate(Agent agent, int axis);
