/* All that the rest of the program knows of a world: its tables, and a few functions. */
#pragma once

#include "core/attribute.h"
#include "core/brush.h"
#include "core/death_watch.h"
#include "core/param.h"
#include "core/phase.h"
#include "core/state.h"

enum { MAX_STRAINS = 8 };
enum { MAX_COLUMNS = 32, MAX_SERIES = 4, MAX_TRAITS = 12, MAX_HEADLINES = 3, MAX_KINDS = 5 };

/* The largest that a world's struct may be. */
enum { MAX_STRUCT_BYTES = 2048 };

/* A statistic. It drives the CSV, the status pane and the charts. */
typedef struct {
    const char *name;
    enum ColumnType { COLUMN_COUNT, COLUMN_REAL } type;
    const char *help;
} Column;

enum { NO_COLUMN = -1 };

/* The significant digits of a COLUMN_REAL in the statistics. */
enum { COLUMN_DIGITS = 6 };

typedef struct {
    const char *name;
    int column; /* the column that counts it; NO_COLUMN for an event, which is only drawn */
    Hue hue;
    enum Layer { LAYER_GROUND, LAYER_NORMAL, LAYER_BOLD } layer; /* ground fills its whole cell */
    const wchar_t *glyphs; /* a sprite picks one; the first is in the legend; none for a total */
    const char *ascii;     /* the same glyphs for a terminal without UTF-8 */
} Species;

typedef struct {
    int column;
    Hue hue;
} Series;

typedef struct {
    const char *title;
    bool by_generation;
    int series_count;
    Series series[MAX_SERIES];
} Chart;

/* A plot for a paper. Columns are given by name; each curve has a band if its column has an _sd. */
typedef struct {
    const char *name; /* of its files */
    const char *x; /* NULL for time: the generation where there are any, and otherwise the tick */
    const char *label; /* of the y axis */
    const char *curves[MAX_SERIES];
} Figure;

/* Two coevolving species, as `ecotone duel` needs them described. */
typedef struct {
    const char *sides[2];
    const char *genes[2]; /* the field that holds each side's genes */
    const char *setting;  /* in --set form; makes both sides take part in the first generation */
    const char *score;    /* the column that says how the first side fared */
} DuelRules;

/* The statistics after some tick. */
typedef struct {
    uint64_t tick;
    double value[MAX_COLUMNS]; /* NAN for a mean of no agents, or if not measured yet */
    bool extinct[MAX_SPECIES]; /* none are left */
    uint64_t extinct_at[MAX_SPECIES];
    bool has_fault; /* World.check_fault would fail */
    bool ended;     /* no further tick can run; World.end_reason says why */
} Report;

/* How a set of parameters lays out space and time. */
typedef struct {
    double width, height; /* in the world's own units */
    size_t rows[MAX_TABLES];
    double agents;             /* about how many there are to draw, unless it is a grid */
    double tick_cost;          /* rough nanoseconds on one core, to choose the back end */
    uint64_t generation_ticks; /* 0 without generations, or if the only one never ends */
    uint64_t generations;      /* where a headless run stops, unless told otherwise */
    uint64_t milestone;        /* the tick of World.milestone; 0 if there is none */
    double trait_low[MAX_TRAITS], trait_high[MAX_TRAITS]; /* the ends of the colour scales */
} WorldPlan;

/* A short run that every back end must agree on. The tests and `ecotone verify` run them all. */
typedef struct {
    const char *name;
    uint64_t ticks;
    const char *settings; /* the lines of a preset that follow [params] */
    /* The tests run only the small ones. A huge one is compared only with a GPU. */
    enum TrialSize { TRIAL_SMALL, TRIAL_LARGE, TRIAL_HUGE } size;
} Trial;

typedef struct World World;
struct World {
    const char *name; /* as in worlds/list.h; for a one-file world, an example or FILE.c */
    const char *summary;
    const char *main_preset; /* the preset that is listed first */
    const char *end_reason;  /* why a run can end by itself, if it can */
    const char *milestone;   /* an event that plots mark, if it has one */
    enum Shape { SHAPE_GRID, SHAPE_PLANE, SHAPE_CUBE } shape;
    double default_speed; /* ticks a second that are easy to follow on screen */
    double default_zoom;  /* world units in the pane's height; on a grid, in one row of text */

    TABLE(Param) params;
    TABLE(Column) columns;
    TABLE(Species)
    species; /* in a built-in world that is not a grid, the first counts the agents */
    TABLE(Chart) charts;
    TABLE(Figure) figures;
    TABLE(Trial) trials;
    TABLE(Trial) workloads; /* for `ecotone bench` */
    const AgentTables *agents;
    const Brushes *brushes;
    const char *const *death_causes;      /* indexed by Death.cause */
    const char *const *death_names;       /* the same in a word each, if agents have ancestry */
    const DuelRules *duel_rules;          /* NULL if it has none; it needs a milestone */
    const char *headlines[MAX_HEADLINES]; /* the columns in a sweep's table */
    Layout layout;

    /* Sets the constants that follow from the parameters, whose own members are already set. */
    void (*derive)(const State *state, const Params *params);
    /* Reads a struct that has its constants and no arrays. The traits' ranges are added later. */
    WorldPlan (*plan)(const void *state);
    /* Returns how many ticks ran, which is fewer only if the world has ended. If this is NULL, each
     * tick runs the phases of ON_TICK. */
    uint64_t (*advance)(const Engine *engine, void *state, Tick first, uint64_t ticks);
    /* Only for a world that halts when it outgrows its arrays or has a fault, after which its ticks
     * do nothing. It waits, and returns the tick count, which is `expected` unless it has halted.
     */
    uint64_t (*count_ticks)(const Engine *engine, void *state, uint64_t expected);
    /* Only for a world with FIELD_TAG rows. `grow` reads the host's arrays of one row, and raises
     * the size of each tagged table that is too small for the next tick, or for `arrivals` more
     * agents. `resize` sets the size of any table that follows from those, and may be NULL. */
    void (*grow)(const void *state, size_t arrivals, size_t *rows);
    void (*resize)(size_t *rows);
    /* Fills in the report for its tick from the sums. It may not read the arrays. */
    void (*report)(const void *state, const int64_t *sums, Report *report);
    const PhaseList *cpu;

    /* Only for a copy that config/strains.h has made. The strains' columns are the last. */
    const World *base;
    size_t strain_count;
    const char *strain[MAX_STRAINS];

    /* Only a one-file world has the rest. */
    const char *source;
    /* Whether the sizes that follow from the parameters are in range. */
    bool (*check)(const World *world, const Params *params, Error *error);
    /* Builds and loads its code for a GPU's architecture, or for the CPU if that is 0. `origin`
     * names the file that the world came from. */
    bool (*load)(const World *world, const char *origin, int architecture, Error *error);
    /* Fails if a rule has gone wrong, which halts the run. */
    bool (*check_fault)(const Engine *engine, const void *state, uint64_t tick, Error *error);
    /* Adds to an error the rule whose births needed the arrays to grow. Returns false. */
    bool (*explain_growth)(const void *state, uint64_t tick, Error *error);
};

/* clang-format off */
/* A world.c begins with this, which declares the parts in its other files and defines `params`. */
#define BEGIN_WORLD(world, Struct, PARAMS) \
    extern const AgentTables world##_agents; \
    extern const Brushes world##_brushes; \
    extern const PhaseList world##_cpu; \
    typedef Struct WorldStruct; \
    enum { PARAMS(PARAM_INDEX) }; \
    static const Param params[] = {PARAMS(PARAM_ROW)}

/* Initialises the members that every World has, from the tables and functions of the same names. */
#define STANDARD_MEMBERS(world) \
    .name = #world, .params = ROWS(params), .columns = ROWS(columns), .species = ROWS(species), \
    .charts = ROWS(charts), .figures = ROWS(figures), .trials = ROWS(trials), \
    .workloads = ROWS(workloads), .death_causes = death_causes, .derive = derive, .plan = plan, \
    .report = report, .agents = &world##_agents, .brushes = &world##_brushes, .cpu = &world##_cpu, \
    .layout = {sizeof(WorldStruct), ROWS(fields), offsetof(WorldStruct, death_watch)}
/* clang-format on */

/* The world without any strains. Its layout and its functions must be reached through this. */
static inline const World *world_base(const World *world)
{
    return world->base ? world->base : world;
}

/* Whether any of its agents have parents that are recorded. */
static inline bool world_has_ancestry(const World *world)
{
    return world->agents->kinds.row[0].lives != NULL;
}

static inline Hue strain_hue(size_t strain)
{
    const Hue hues[] = {HUE_YELLOW, HUE_MAGENTA, HUE_GREEN, HUE_CYAN, HUE_RED, HUE_BLUE};
    return hues[strain % COUNT_OF(hues)];
}

/* Returns NULL if there is no such parameter. */
const Param *world_find_param(const World *world, const char *name, Error *error);

/* Sets the constants in a world's struct. Call it first, and when a parameter or size changes. */
void world_configure(const World *world, const State *state, const Params *params);

WorldPlan world_plan(const World *world, const Params *params);

/* Traits are the attributes that a view can colour by, numbered from 0 through all the kinds. */
size_t world_trait_count(const World *world);
const Attribute *world_trait(const World *world, size_t number);
TraitSource world_trait_source(const World *world, size_t number, const void *state);

/* A world's state on the host at one tick, for the code that reads agents. */
typedef struct {
    const World *world;
    const WorldPlan *plan;
    const State *state;
    uint64_t ticks;
} Population;

/* How many rows may hold an agent of a kind. */
size_t population_rows(const Population *population, size_t kind);
Agent population_agent(const Population *population, size_t kind, size_t row);

/* Sets the least and greatest value of a trait. With no agents, both are 0. */
void population_trait_range(const Population *population, size_t trait, double *low, double *high);

/* Returns -1 if there is no such column. */
int world_find_column(const World *world, const char *name);

/* Finds a column by a name that the user typed. */
bool world_parse_column(const World *world, const char *name, int *column, Error *error);

bool world_column_is_population(const World *world, size_t column);
int world_other_column_count(const World *world);

int world_brush_count(const World *world);

Params world_defaults(const World *world);

/* A parameter's range, narrowed by the others that bound it. */
void world_param_range(const World *world, const Params *params, const Param *param, double *min,
                       double *max);

/* Whether one value has its parameter's type and range. A message suggests a value that also goes
 * with the other parameters, if there is one. */
bool world_check_range(const World *world, const Params *params, const Param *param, Error *error);

/* Whether the values are in range and go together. If not, `culprit` is the parameter that the
 * message is about, or NULL if it is about several. */
bool world_check(const World *world, const Params *params, const Param **culprit, Error *error);
