/* The phases of a world, and the engine that runs them on the CPU or on a GPU.
 *
 * A phase runs one rule for each of many items, in any order. A world lists its phases once, in
 * order, as the rows of a list macro. Each row is one of these:
 *
 *     PHASE(EACH, events, rule, items, cost)
 *         runs rule(world, tick, item).
 *     PHASE(SUM, events, rule, items, cost, Sums, total)
 *         runs rule(world, tick, sums, item), and adds the sums to `*total` in the state.
 *     PHASE(TALLY, events, rule, items, cost, Sums)
 *         is a SUM whose total goes to the host.
 *     PHASE(DRAW, events, rule, items, cost)
 *         runs rule(world, view, words, item).
 *     PHASE(SORT, events, name, items, hash, locate, cost, place, cost)
 *         sorts agents with two EACH rules, as core/spatial_hash.h describes.
 *     PHASE(SCAN, events, name, items, array)
 *         replaces each value with the sum of those before it.
 *
 * `events` says when the phase runs. `cost` is rough nanoseconds per item, from which the CPU
 * decides how many threads to use. The expressions may use `world` and `args`. They are evaluated
 * on the host, so they must not read an array that may be on a GPU. Sums hold only int64_t.
 *
 * core/cpu_phases.h and gpu/phases.cuh each turn the list into a PhaseList. */
#pragma once

#include "core/random.h"
#include "core/spatial_hash.h"
#include "core/view.h"

/* Bit flags. A world numbers any events of its own from FIRST_WORLD_EVENT. */
enum {
    ON_START = 1,
    ON_TICK = 2,
    ON_STATISTICS = 4,
    ON_PICTURE = 8,
    ON_INSPECTION = 16, /* counts the agents that are related to the one being inspected */
    FIRST_WORLD_EVENT = 32
};

/* The most int64_t that one phase adds up. */
enum { MAX_SUMS = 64 };

/* For an item count that is stored in an array. The host cannot read an array on a GPU, so there
 * the phase runs over an upper bound. */
#ifdef __cplusplus
#define EXACT_OR_BOUND(exact, bound) (bound)
#else
#define EXACT_OR_BOUND(exact, bound) (exact)
#endif

typedef struct {
    const void *state; /* the world's struct */
    Tick tick;         /* a GPU repeats a phase for later ticks, so only its rule may read this */
    const View *view;  /* only for ON_PICTURE */
    void *out;         /* where a phase adds its sums, or draws */
    uint32_t events;
    void *backend; /* the Cpu or the Gpu */
} PhaseArgs;

typedef struct {
    uint32_t events;
    void (*run)(const PhaseArgs *args);
} Phase;

/* An optimised replacement for one phase, or for several in a row, which must give the same bits.
 * It returns how many phases it has run. If that is 0, the plain phase runs. */
typedef size_t TunedPhase(const PhaseArgs *args);

/* Gives the hash shape that suits a back end's tuned searches. */
typedef SpatialShape HashShaper(void *backend, size_t agents, double reach);

typedef struct {
    const Phase *phase;
    size_t count;
    TunedPhase *const *tuned; /* NULL, or an entry for each phase, of which most are NULL */
    HashShaper *shape_hash;   /* NULL unless the world's own code asks for it */
} PhaseList;

/* A list macro turns its rows into one of these: indexes named PHASE_rule, or Phases. */
#define PHASE_INDEX(kind, events, name, ...) PHASE_##name,
#define PHASE_ROW(kind, events, name, ...) {events, run_##name},

/* Defines `phases`, the index PHASE_rule of each, and PHASE_COUNT. RUNNER defines run_rule. */
#define DEFINE_PHASES(Struct, LIST, RUNNER) \
    typedef Struct WorldStruct;             \
    enum { LIST(PHASE_INDEX) PHASE_COUNT }; \
    LIST(RUNNER)                            \
    static const Phase phases[] = {LIST(PHASE_ROW)}

/* Runs once, in order, the phases that belong to any of the events. */
C_LINKAGE void phase_list_run(const PhaseList *list, const PhaseArgs *args);

/* The ids of a table's rows. */
typedef struct {
    const char *first;
    size_t stride, rows;
    size_t bytes; /* of one id: 4 or 8 */
} IdColumn;

RULE uint64_t id_column_at(const IdColumn *ids, size_t row)
{
    const char *at = ids->first + row * ids->stride;
    return ids->bytes == sizeof(uint64_t) ? *(const uint64_t *)at : *(const uint32_t *)at;
}

/* A world's phases on one back end. A GPU only queues the work, so the host may read a result of
 * `observe` or `fetch` only after `wait`. */
typedef struct Engine Engine;
struct Engine {
    void *backend;
    const PhaseList *phases;
    bool is_gpu;

    /* Runs the events' phases once for each tick. Without ON_TICK, `ticks` must be 1. */
    void (*run)(const Engine *engine, const void *state, uint32_t events, Tick first,
                uint64_t ticks);

    /* Runs the phases of ON_STATISTICS or ON_INSPECTION, or with a view those of ON_PICTURE. `out`
     * is on the host, and starts at zero. */
    void (*observe)(const Engine *engine, const void *state, uint32_t event, const View *view,
                    void *out, size_t bytes);

    /* Copies from one of the state's arrays to the host. No rule may run before the next wait. */
    void (*fetch)(const Engine *engine, void *host, const void *array, size_t bytes);

    void (*wait)(const Engine *engine);

    /* Waits, and returns the first row that has the id, or else the number of rows. */
    size_t (*find)(const Engine *engine, const IdColumn *ids, uint64_t id);
};
