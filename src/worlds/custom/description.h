/* A one-file world's World, with the tables that it points to. They are all derived from its Model.
 */
#pragma once

#include "core/world.h"
#include "language/compiler.h"
#include "worlds/custom/state.h"

#include <pthread.h>

/* The State's table for the index of a grid's bins. Its other tables are those of the language. */
enum { GRID_BINS = ECO_TABLES };

/* The world's code, as built for one back end. */
typedef struct LoadedCode LoadedCode;
struct LoadedCode {
    const LoadedCode *next;
    int architecture; /* of a GPU, or 0 for the CPU */
    Module module;
};

/* What one brush does. */
typedef struct {
    uint32_t table;          /* a kind to add agents to, ECO_CELLS, or ECO_TABLES to erase */
    const ModelField *field; /* of the cells */
    double value;
} BrushAction;

struct CustomWorld {
    World world;
    Model model;
    char *file, *source;
    ShortText name;
    bool is_example;
    _Atomic bool is_trusted; /* the user has named its file to this process */

    pthread_mutex_t load_lock;
    const LoadedCode *_Atomic code;

    Field fields[MAX_FIELDS];
    Column columns[ECO_MAX_COLUMNS];
    Species species[MAX_SPECIES];
    wchar_t glyphs[MAX_SPECIES][2];
    char ascii[MAX_SPECIES][2];
    Chart charts[ECO_MAX_COLUMNS];
    Figure figures[ECO_MAX_COLUMNS];
    ShortText death_texts[MAX_DEATH_CAUSES];
    const char *death_causes[MAX_DEATH_CAUSES];
    Trial trials[2], workload;
    char edits_trial[1000];

    AgentTables agents;
    AgentKind kinds[MAX_KINDS];
    Attribute *attributes;
    ShortText *attribute_names;

    Brushes brushes;
    BrushAction brush_actions[MAX_BRUSHES];
};

/* The code must have been loaded for that architecture. */
static inline const Module *custom_module(const CustomWorld *world, int architecture)
{
    const LoadedCode *code = world->code;
    while (code->architecture != architecture)
        code = code->next;
    return &code->module;
}

/* Each of these fills in a part of the description, and is in the file of that name. */
void custom_describe_layout(CustomWorld *world);
void custom_describe_statistics(CustomWorld *world);
bool custom_describe_attributes(CustomWorld *world, Error *error);
void custom_describe_brushes(CustomWorld *world);
void custom_describe_running(CustomWorld *world);

/* In brushes.c. */
extern const AgentMaker custom_agent_maker, custom_cell_maker;
