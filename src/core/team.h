/* The CPU back end: runs one phase of a tick over many items, on several threads. */
#pragma once

#include "core/random.h"

typedef struct {
    int threads;
    bool vector;       /* use the vector loops; only if machine_has_vectors() */
    bool always_split; /* use every thread even where that is slower, to check that they agree */
} Team;

/* The most that one phase adds up. */
enum { MAX_SUMS = 64 };

/* What a phase works on. Only a tally or a frame needs the last two. */
typedef struct {
    const void *state;
    Tick tick;
    const void *in;
    void *out;
} Job;

typedef void Loop(const Job *job, uint32_t first, uint32_t end);

typedef struct {
    Loop *plain;
    Loop *vector; /* gives the same bits; may be NULL */
    double cost;  /* rough nanoseconds an item, which decides how many threads pay */
} Phase;

/* How many threads are worth waking for work that takes one of them so long. */
int team_threads_for(const Team *team, double nanoseconds);

/* Runs items 0 to count - 1, which must not depend on each other, in any order. */
void team_run(const Team *team, const Phase *phase, Job job, uint32_t count);

/* Marks a function that may use the vector instructions. FMA is left out on purpose: gcc 12 fuses
 * some vectorised patterns in spite of -ffp-contract=off. */
#ifdef __x86_64__
#define VECTOR_CODE __attribute__((target("avx2,popcnt")))
#else
#define VECTOR_CODE
#endif

/* Promises the vectoriser that no round of the next loop reads what another writes. */
#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#endif

/* Defines NAME_phase from NAME_loop, which is compiled once plain and once for vectors. */
#define PHASE_OF_LOOP(name, cost)                                                       \
    static void name##_plain(const Job *job, uint32_t first, uint32_t end)              \
    {                                                                                   \
        name##_loop(job, first, end);                                                   \
    }                                                                                   \
    VECTOR_CODE static void name##_vector(const Job *job, uint32_t first, uint32_t end) \
    {                                                                                   \
        name##_loop(job, first, end);                                                   \
    }                                                                                   \
    static const Phase name##_phase = {name##_plain, name##_vector, cost}

/* Defines RULE_phase from `void rule(const Struct *, Tick, size_t item)`. The copy of the struct
 * tells the compiler that stores into the arrays leave the struct alone. */
#define PHASE(Struct, rule, cost)                                       \
    RULE void rule##_loop(const Job *job, uint32_t first, uint32_t end) \
    {                                                                   \
        const Struct state = *(const Struct *)job->state;               \
        const Tick tick = job->tick;                                    \
        INDEPENDENT                                                     \
        for (size_t item = first; item < end; item++)                   \
            rule(&state, tick, item);                                   \
    }                                                                   \
    PHASE_OF_LOOP(rule, cost)

/* The same from `void rule(const Struct *, Tick, Sums *, size_t item)`, where Sums holds only
 * int64_t. The phase adds to the Sums at job.out. */
#define SUMMING_PHASE(Struct, Sums, rule, cost)                                     \
    RULE void rule##_loop(const Job *job, uint32_t first, uint32_t end)             \
    {                                                                               \
        const Struct state = *(const Struct *)job->state;                           \
        Sums sums = {0};                                                            \
        for (size_t item = first; item < end; item++)                               \
            rule(&state, job->tick, &sums, item);                                   \
        _Static_assert(sizeof sums <= MAX_SUMS * sizeof(int64_t), "too many sums"); \
        const Sums total = sums;                                                    \
        team_add_sums(job->out, &total, sizeof total);                              \
    }                                                                               \
    PHASE_OF_LOOP(rule, cost)

/* The same from `void rule(const Struct *, const View *, uint32_t *words, size_t item)`. The view
 * is at job.in, and its words at job.out. */
#define SAMPLE_PHASE(Struct, rule, cost)                                \
    RULE void rule##_loop(const Job *job, uint32_t first, uint32_t end) \
    {                                                                   \
        for (size_t item = first; item < end; item++)                   \
            rule(job->state, job->in, job->out, item);                  \
    }                                                                   \
    PHASE_OF_LOOP(rule, cost)

void team_add_sums(int64_t *total, const void *sums, size_t size);
