/* The CPU back end: runs one phase of a tick over many items, on several threads. */
#pragma once

#include "base/machine.h"
#include "core/random.h"

typedef struct {
    int threads;
    Vectors vectors;   /* at most machine_vectors() */
    bool always_split; /* use every thread even where that is slower, to check that they agree */
} Cpu;

/* The most that one phase adds up. */
enum { MAX_SUMS = 64 };

/* What a phase works on. Only a tally or a frame needs the last two. */
typedef struct {
    const void *state;
    Tick tick;
    const void *in;
    void *out;
} PhaseArgs;

typedef void Loop(const PhaseArgs *job, uint32_t first, uint32_t end);

typedef struct {
    Loop *loop[VECTOR_KINDS]; /* all give the same bits; any but the plain one may be NULL */
    double cost;              /* rough nanoseconds an item, which decides how many threads pay */
} Phase;

/* How many threads are worth waking for work that takes one of them so long. */
int cpu_threads_for(const Cpu *cpu, double nanoseconds);

/* Ends this thread's helpers, before another thread takes over. While OpenMP has more threads than
 * cores, even idle ones, it sleeps between phases, and waking takes longer than a small tick. */
void cpu_release_threads(void);

/* Runs items 0 to count - 1, which must not depend on each other, in any order. */
void cpu_run(const Cpu *cpu, const Phase *phase, PhaseArgs job, uint32_t count);

/* Each marks a function that may use those instructions. AVX-512 brings fused multiply-add, which
 * gcc 12 uses for some vectorised patterns in spite of -ffp-contract=off. So few loops get it, and
 * a test looks for such an instruction in the program. */
#ifdef __x86_64__
#define AVX2_CODE __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define AVX512_FEATURES "avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt"
#define AVX512_CODE __attribute__((target(AVX512_FEATURES)))
#define VBMI2_CODE __attribute__((target(AVX512_FEATURES ",avx512vbmi2,avx512vnni")))
#define ON_X86(loop) loop
#else
#define AVX2_CODE
#define AVX512_CODE
#define ON_X86(loop) NULL
#endif

/* Promises the vectoriser that no round of the next loop reads what another writes. */
#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#endif

#define COMPILE_LOOP(name, kind, CODE)                                                 \
    CODE static void name##_##kind(const PhaseArgs *job, uint32_t first, uint32_t end) \
    {                                                                                  \
        name##_loop(job, first, end);                                                  \
    }

/* Defines NAME_phase from NAME_loop, which is compiled once plain and once for AVX2. */
#define PHASE_OF_LOOP(name, cost)       \
    COMPILE_LOOP(name, plain, )         \
    COMPILE_LOOP(name, avx2, AVX2_CODE) \
    static const Phase name##_phase = {{name##_plain, name##_avx2}, cost}

/* The same, and once for AVX-512. */
#define WIDE_PHASE_OF_LOOP(name, cost)      \
    COMPILE_LOOP(name, plain, )             \
    COMPILE_LOOP(name, avx2, AVX2_CODE)     \
    COMPILE_LOOP(name, avx512, AVX512_CODE) \
    static const Phase name##_phase = {{name##_plain, name##_avx2, name##_avx512}, cost}

/* Defines RULE_phase from `void rule(const Struct *, Tick, size_t item)`. The copy of the struct
 * tells the compiler that stores into the arrays leave the struct alone. */
#define PHASE(Struct, rule, cost)                                             \
    RULE void rule##_loop(const PhaseArgs *job, uint32_t first, uint32_t end) \
    {                                                                         \
        const Struct state = *(const Struct *)job->state;                     \
        const Tick tick = job->tick;                                          \
        INDEPENDENT                                                           \
        for (size_t item = first; item < end; item++)                         \
            rule(&state, tick, item);                                         \
    }                                                                         \
    PHASE_OF_LOOP(rule, cost)

/* The same from `void rule(const Struct *, Tick, Sums *, size_t item)`, where Sums holds only
 * int64_t. The phase adds to the Sums at job.out. */
#define SUMMING_PHASE(Struct, Sums, rule, cost)                                     \
    RULE void rule##_loop(const PhaseArgs *job, uint32_t first, uint32_t end)       \
    {                                                                               \
        const Struct state = *(const Struct *)job->state;                           \
        Sums sums = {0};                                                            \
        for (size_t item = first; item < end; item++)                               \
            rule(&state, job->tick, &sums, item);                                   \
        _Static_assert(sizeof sums <= MAX_SUMS * sizeof(int64_t), "too many sums"); \
        const Sums total = sums;                                                    \
        cpu_add_sums(job->out, &total, sizeof total);                               \
    }                                                                               \
    PHASE_OF_LOOP(rule, cost)

/* The same from `void rule(const Struct *, const View *, uint32_t *words, size_t item)`. The view
 * is at job.in, and its words at job.out. */
#define SAMPLE_PHASE(Struct, rule, cost)                                      \
    RULE void rule##_loop(const PhaseArgs *job, uint32_t first, uint32_t end) \
    {                                                                         \
        for (size_t item = first; item < end; item++)                         \
            rule(job->state, job->in, job->out, item);                        \
    }                                                                         \
    PHASE_OF_LOOP(rule, cost)

void cpu_add_sums(int64_t *total, const void *sums, size_t size);
