/* The state of a one-file world, as both the engine and the world's compiled code see it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <cuda_runtime.h>
#define ECO_INLINE static __device__ __forceinline__
#define ECO_CHECKED ECO_INLINE
#define ECO_LARGE static __device__ inline
#define ECO_HELPER static __device__ inline
#define ECO_CONSTANT static __device__
#define ECO_NUMBERS(...) constexpr int __VA_ARGS__;
#else
/* The compiler's checks for undefined behaviour apply to the world's code, and not to the runtime.
 */
#define ECO_CHECKED static inline __attribute__((always_inline))
#ifdef ECO_SHAPE
#define ECO_INLINE ECO_CHECKED __attribute__((no_sanitize("undefined", "float-cast-overflow")))
#else
#define ECO_INLINE ECO_CHECKED
#endif
/* Inlining these would slow the build more than it would speed the world. */
#define ECO_LARGE \
    static __attribute__((noinline, unused, no_sanitize("undefined", "float-cast-overflow")))
#define ECO_HELPER static inline
#define ECO_CONSTANT static
#define ECO_NUMBERS(...) enum { __VA_ARGS__ };
#endif

/* Tables 0 to ECO_MAX_KINDS - 1 hold agents. The globals are a table of one row. */
enum { ECO_MAX_KINDS = 4, ECO_CELLS = ECO_MAX_KINDS, ECO_GLOBALS, ECO_TABLES };
enum { ECO_MAX_PARAMS = 64, ECO_MAX_COLUMNS = 32, ECO_WATCHES = 8, ECO_BLOCK = 256 };
enum { ECO_GRID, ECO_PLANE, ECO_CUBE };

/* A row number leaves two bits free for the flags of a PAIR. */
enum { ECO_MAX_ROWS = (1 << 30) - 16 };
#define ECO_NOBODY UINT32_MAX

typedef struct {
    float x, y, z;
} Vec;

/* `whole` is used on a grid, and `real` elsewhere. */
typedef union {
    float real;
    int32_t whole;
} EcoCoordinate;

/* The start of an agent's row. The world's own fields follow. */
typedef struct {
    uint64_t id; /* 0 in a vacant row; the next sort removes such rows */
    uint64_t parent;
    EcoCoordinate at[3];
    uint32_t death; /* while a rule runs, 1 + the cause that it gave to die() */
} EcoAgent;

/* The start of a cell's row. */
typedef struct {
    uint16_t x, y;
} EcoCell;

/* The part of the state that is not in a table. */
typedef struct {
    uint64_t ticks, next_id;
    uint64_t last_death[ECO_MAX_KINDS];  /* the tick count after each kind's latest death */
    uint32_t used[ECO_TABLES];           /* rows, vacant ones included */
    uint32_t bins[ECO_MAX_KINDS][3];     /* along each axis, in each kind's latest sort */
    uint32_t rows_needed[ECO_MAX_KINDS]; /* by a tick that has halted for want of them; or 0 */
} EcoTotals;

/* Each sum has a whole part, and a fraction in units of 2^-32. */
typedef struct {
    int64_t count;
    int64_t sum[2], squares[2];
} EcoSums;

/* Working values that are not saved. */
typedef struct {
    uint64_t fault;  /* the first one, from eco_pack_fault; or 0 */
    uint32_t halted; /* passes do nothing while this is set */
    uint32_t halted_item;

    uint64_t next_round, pairs; /* of the PAIR in progress */
    uint32_t listed;            /* the length of its list of candidates */

    uint32_t extreme; /* of the terms of the measure in progress */
    EcoSums sums;
    double column[ECO_MAX_COLUMNS];
} EcoWork;

typedef struct {
    char *rows;
    char *snapshot;    /* a copy of the rows, for a sort or for a rule that reads what it changes */
    uint32_t *start;   /* the first row of each bin, after a sort */
    uint32_t *result;  /* what a pass found for each row: its bin, births, term or look */
    uint32_t *offset;  /* for prefix sums over the rows */
    uint32_t *list;    /* of row numbers */
    uint32_t *partner; /* in a PAIR */
    uint64_t *bid;     /* the highest for each row; zero outside a PAIR */
    uint8_t *taken;    /* zero outside a PAIR */
    uint32_t capacity, row_bytes;
} EcoTable;

/* This has the layout of the engine's DeathWatch. */
typedef struct {
    uint64_t id, ticks, cause;
} EcoDeath;

/* These have the layouts of the engine's LifeEvent and LifeLog. */
enum { ECO_BORN = 2, ECO_DIED };

typedef struct {
    uint32_t type, detail;
    uint64_t ticks, id, parent, mate, row;
} EcoEvent;

typedef struct {
    EcoEvent *event;
    uint64_t *count;
    uint64_t capacity;
} EcoLog;

typedef struct {
    struct {
        uint64_t id, since;
    } watch[ECO_WATCHES];
    EcoDeath *death;
    EcoLog log;
} EcoDeathWatch;

typedef struct {
    uint32_t params[ECO_MAX_PARAMS]; /* each is an int, a float or a bool */
    float side[3];
    int32_t cells[3]; /* along each axis: the side rounded up, and 1 for an unused axis */
    EcoTable table[ECO_TABLES];
    EcoTotals *totals;
    EcoWork *work;
    EcoDeathWatch death_watch;
} EcoWorld;

/* A pass runs one function of the world's file over the rows of a table. */
typedef enum {
    ECO_ACT,          /* runs a rule, or computes a measure's term or a look */
    ECO_COUNT_BIRTHS, /* runs a rule on copies, only to count its births */
    ECO_OFFER,        /* marks the candidates of a PAIR over the whole world */
    ECO_PROPOSE,
    ECO_SETTLE,
    ECO_LAST_ROUNDS, /* on a GPU, one block repeats the last two until the PAIR is done */
    ECO_ROLES
} EcoRole;

typedef struct {
    uint64_t seed;
    uint32_t round; /* of a PAIR */
} EcoPassArgs;

/* One world's operands for a kernel. This has the layout of the engine's Task. */
typedef struct {
    const EcoWorld *world;
    void *unused_out;
    uint64_t seed, unused_tick, round;
} EcoTask;

/* The term of a row that a measure leaves out. It is a NaN that no term has. */
#define ECO_NO_TERM UINT32_MAX

typedef enum {
    ECO_BAD_FIELD = 1, /* `detail` is 256 times the table, plus the field */
    ECO_BAD_POSITION,
    ECO_ENDLESS_LOOP,
    ECO_UNSTEADY_BIRTHS,
    ECO_TOO_MANY_AGENTS,
    ECO_CRASH,
    ECO_NULL_POINTER, /* from here on, `detail` is the line */
    ECO_BAD_INDEX,
    ECO_BAD_DIVISION,
    ECO_OVERFLOW
} EcoFault;

/* The loops of one agent's rule may go round this many times in all. */
enum { ECO_MAX_ITERATIONS = 100000000 };

/* An earlier rule in the file gives a larger number, so the maximum is the first fault. */
ECO_INLINE uint64_t eco_pack_fault(uint32_t rule, EcoFault fault, uint32_t detail)
{
    return (uint64_t)~rule << 32 | (uint32_t)fault << 16 | detail;
}

ECO_INLINE uint32_t eco_rows_to_run(const EcoWorld *world, uint32_t table)
{
    return world->work->halted ? 0 : world->totals->used[table];
}

/* The bins that one unit of length spans. The sort and the searches must both use this. */
ECO_INLINE float eco_bin_scale(const EcoWorld *world, uint32_t table, int axis)
{
    return (float)world->totals->bins[table][axis] / world->side[axis];
}
